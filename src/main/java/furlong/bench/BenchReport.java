package furlong.bench;

import furlong.support.command.Action;
import furlong.support.command.Arguments;
import furlong.support.process.Environment;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code bench report}. */
@Command(
    name = "report",
    description = "Sum up the ledger by source, provider, machine, command and warmth.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  furlong bench report",
      "  furlong bench report --since 7d --providers aws,hetzner --json"
    })
public final class BenchReport implements Action {
  @Mixin private SummaryOptions options = new SummaryOptions();

  @Option(
      names = "--min-samples",
      paramLabel = "N",
      description = "Successes that count as sufficient evidence. Default: 2.")
  private int minSamples = 2;

  @Override
  public int run(Environment environment) throws IOException, InterruptedException {
    Arguments.atLeast(1, "--min-samples", minSamples);
    SummaryOptions.Summarized read = options.summarize(false, environment);
    options.print(
        BenchOutput.report(read.summary(), minSamples, read.storePath(), read.at()), environment);
    return 0;
  }
}
