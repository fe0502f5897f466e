package furlong.upkeep;

import furlong.batch.BatchRunner;
import furlong.batch.CostOptions;
import furlong.output.FormatOption;
import furlong.support.command.Action;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Finishes a batch that was stopped or killed. */
@Command(
    name = "resume",
    description = "Finish an interrupted batch. No finished attempt is repeated.",
    footerHeading = "%nExamples:%n",
    footer = {"  furlong resume", "  furlong resume 20270101-120000-3fa9c1 --max-usd 20"})
public final class ResumeCommand implements Action {
  @Parameters(
      arity = "0..1",
      paramLabel = "BATCH",
      description = "The batch's id. Default: the latest unfinished one.")
  private @Nullable String id;

  @Option(names = "--out", paramLabel = "FILE", description = "Write the result file here instead.")
  private @Nullable Path out;

  @Mixin private CostOptions cost;

  @Mixin private FormatOption format = new FormatOption();

  @Override
  public int run(Environment environment) throws IOException, InterruptedException {
    return BatchRunner.conclude(
        new Resumption(id, out, cost.limit()).run(environment), format.output(), environment);
  }
}
