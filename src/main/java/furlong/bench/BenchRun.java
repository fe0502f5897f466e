package furlong.bench;

import furlong.batch.BatchOptions;
import furlong.batch.BatchRunner;
import furlong.ledger.StoreOption;
import furlong.machines.CommandRun;
import furlong.output.FormatOption;
import furlong.suite.SuiteOption;
import furlong.support.command.Action;
import furlong.support.process.Environment;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bench run}. */
@Command(
    name = "run",
    description =
        "Run a command on each provider, in interleaved rounds, and record every attempt.",
    preprocessor = BenchCommand.CommandLast.class,
    showEndOfOptionsDelimiterInUsageHelp = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  furlong bench run --repeats 5 -- pnpm test",
      "  furlong bench run --providers aws,hetzner --repeats auto --cold -- make"
    })
public final class BenchRun implements Action {
  @Mixin private StoreOption store = new StoreOption();
  @Mixin private WarmthOptions warmth = new WarmthOptions();
  @Mixin private BatchOptions options = new BatchOptions();
  @Mixin private SuiteOption suite = new SuiteOption();

  @Option(
      names = {"--provider", "--providers"},
      paramLabel = "A,B",
      description = "The arms. Default: local.")
  private List<String> providers = new ArrayList<>();

  @Mixin private FormatOption format = new FormatOption();

  @Parameters(
      paramLabel = "COMMAND",
      arity = "1..*",
      description = "The command. Its output passes through; it gets no input.")
  private List<String> words = new ArrayList<>();

  @Override
  public int run(Environment environment) throws IOException, InterruptedException {
    CommandRun run =
        new CommandRun(suite.location(environment), options.settings("1", null), environment);
    return BatchRunner.conclude(
        run.inRounds(words, providers, warmth.cold(), store.toWrite(environment)),
        format.output(),
        environment);
  }
}
