package furlong.trend;

import furlong.ledger.FilterOptions;
import furlong.ledger.StoreOption;
import furlong.output.ReportOptions;
import furlong.support.command.Action;
import furlong.support.command.Arguments;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.support.time.Since;
import furlong.trend.analysis.TrendFinder;
import furlong.trend.analysis.TrendQuestion;
import furlong.trend.analysis.Trends;
import java.io.IOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Finds lasting changes in the ledger. */
@Command(
    name = "trend",
    description =
        "Find when each series of the ledger got lastingly slower or faster, and what moved.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  furlong trend",
      "  furlong trend --since 90d --out trend.html",
      "  furlong trend --fail-if slower --recent 7d"
    })
public final class TrendCommand implements Action {
  private static final int RECENT_RUNS = 60;

  @Mixin private StoreOption store = new StoreOption();
  @Mixin private FilterOptions filters = new FilterOptions();
  @Mixin private ReportOptions report = new ReportOptions();

  @Option(
      names = "--metric",
      paramLabel = "TIME",
      description = "total, runner (with the wait for a machine) or command. Default: total.")
  private TrendQuestion.Time time = TrendQuestion.Time.TOTAL;

  @Option(
      names = "--branch",
      paramLabel = "NAME",
      description = "The branch of imported jobs. Default: the repository's default branch.")
  private @Nullable String branch;

  @Option(
      names = "--margin",
      paramLabel = "PERCENT",
      description = "The smallest change to report. Default: 5%%.")
  private String margin = "5%";

  @Option(
      names = "--fail-if",
      paramLabel = "slower",
      description =
          "Exit 1 on a recent slowdown that still stands, on a series that stopped passing, or if there is nothing to judge.")
  private @Nullable String failIf;

  @Option(
      names = "--recent",
      paramLabel = "RUNS|DURATION",
      description = "What counts as recent, such as 100 or 7d. Default: each series' last 60 runs.")
  private String recent = String.valueOf(RECENT_RUNS);

  @Override
  public int run(Environment environment) throws IOException, InterruptedException {
    if (failIf != null && !failIf.strip().equalsIgnoreCase("slower")) {
      throw new BadInputException(
          "--fail-if is \"" + failIf + "\", but the only condition is slower");
    }
    Instant now = environment.pacer().now();
    boolean inRuns = recent.strip().matches("\\d{1,9}");
    TrendQuestion question =
        new TrendQuestion(
            filters.filter(now),
            now,
            time,
            branch,
            Arguments.margin(margin),
            inRuns
                ? Arguments.atLeast(
                    Trends.FEWEST_RUNS / 2, "--recent", Integer.parseInt(recent.strip()))
                : 0,
            inRuns ? null : Since.parse("--recent", recent, now));
    report.check(environment);
    TrendFinder finder = new TrendFinder(question);
    store.toRead(environment).readTimings(question.filter(), failIf != null, finder);
    Trends trends = finder.finish();
    report.write(new TrendReport(trends, failIf != null), environment);
    return failIf == null || trends.passesGate() ? 0 : FAILED;
  }
}
