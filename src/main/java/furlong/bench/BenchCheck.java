package furlong.bench;

import furlong.bench.analysis.LedgerSummary;
import furlong.bench.analysis.Policy;
import furlong.support.command.Action;
import furlong.support.command.Arguments;
import furlong.support.process.Environment;
import furlong.support.time.Durations;
import java.io.IOException;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code bench check}. */
@Command(
    name = "check",
    description =
        "Hold every group of the ledger to one policy. Exits 1 if one fails it, or if none matches.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  furlong bench check --since 24h --max-p95-runner-total 5m",
      "  furlong bench check --max-failures 1 --max-p95-runner-total 8s"
    })
public final class BenchCheck implements Action {
  @Mixin private SummaryOptions options = new SummaryOptions();

  @Option(
      names = "--min-samples",
      paramLabel = "N",
      description = "Successes that each group needs. Default: 3.")
  private int minSamples = 3;

  @Option(
      names = "--max-failures",
      paramLabel = "N",
      description = "Failures that each group may have. Default: 0.")
  private int maxFailures;

  @Option(
      names = "--max-p95-runner-total",
      paramLabel = "DURATION",
      required = true,
      description = "The limit on each group's p95 runner total, such as 90s.")
  private String limit = "";

  @Override
  public int run(Environment environment) throws IOException, InterruptedException {
    Duration most = Durations.limit("--max-p95-runner-total", limit);
    Policy policy =
        new Policy(
            Arguments.atLeast(1, "--min-samples", minSamples),
            Arguments.atLeast(0, "--max-failures", maxFailures),
            most);
    LedgerSummary summary = options.summarize(true, environment).summary();
    options.print(BenchOutput.check(summary, policy), environment);
    return policy.passes(summary) ? 0 : FAILED;
  }
}
