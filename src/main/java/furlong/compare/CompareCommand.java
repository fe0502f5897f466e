package furlong.compare;

import furlong.compare.analysis.Analysis;
import furlong.compare.analysis.Metric;
import furlong.compare.analysis.Question;
import furlong.compare.report.ComparisonReport;
import furlong.output.Format;
import furlong.output.ReportOptions;
import furlong.support.command.Action;
import furlong.support.command.Arguments;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code furlong compare}. */
@Command(
    name = "compare",
    description = "Says which arm is faster and cheaper, from result files or a ledger.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  furlong compare results.json",
      "  furlong compare monday.json tuesday.json --baseline ubuntu-24.04 --metric cost",
      "  furlong compare results.json --public --format html --out report.html",
      "  furlong compare results.json --fail-if slower --margin 10%% --format markdown",
      "  furlong compare --store default"
    })
public final class CompareCommand implements Action {

  @Parameters(paramLabel = "FILE", description = "ci-bench/1 result files; each is one batch.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--store",
      paramLabel = "default|PATH",
      description = "Compare the records of a ledger.")
  private @Nullable String store;

  @Option(
      names = "--commit",
      paramLabel = "SHA|all",
      description =
          "The commit of the ledger's records; all pools them. Default: each command's newest.")
  private @Nullable String commit;

  @Option(
      names = "--baseline",
      paramLabel = "ARM",
      description = "The arm to compare with. Default: the batch's own, else the first.")
  private @Nullable String baseline;

  @Option(
      names = "--metric",
      paramLabel = "M",
      description =
          "cost, memory, or a time: verdict (the default), total, cpu, start, first_step or a phase such as test.")
  private @Nullable String metric;

  @Option(
      names = "--margin",
      paramLabel = "PERCENT",
      description = "Within which arms are equivalent. Default: the batch's own, else 5%%.")
  private @Nullable String margin;

  @Option(
      names = "--replay",
      description = "Use only the rounds that --repeats auto would have run.")
  private boolean replay;

  @Option(
      names = "--max-repeats",
      paramLabel = "N",
      description = "The most rounds of a replay. Default: the batch's own, else 20.")
  private @Nullable Integer maxRepeats;

  @Mixin private GateOption gate = new GateOption();

  @Option(
      names = "--public",
      description = "Leave out or replace everything that could identify you.")
  private boolean published;

  @Option(
      names = "--raw",
      description = "Write CSV with a row for each attempt, not for each comparison.")
  private boolean raw;

  @Mixin private ReportOptions output = new ReportOptions();

  @Override
  public int run(Environment environment) throws IOException, InterruptedException {
    checkOptions();
    output.check(environment);
    Metric asked = metric == null ? null : Metric.typed(metric);
    Double within = margin == null ? null : Arguments.margin(margin);
    Analysis analysis =
        new StoredComparison(files, store, commit, published)
            .answer(new Question(baseline, asked, within, replay, maxRepeats), environment);
    ComparisonReport report = new ComparisonReport(analysis, gate.isOn(), raw, published);
    (raw ? output.as(Format.CSV) : output).write(report, environment);
    return GateOption.verdict(report, environment);
  }

  private void checkOptions() {
    if (files.isEmpty() && store == null) {
      throw new BadInputException(
          "nothing to compare; name a result file, or a ledger with --store");
    } else if (commit != null && (store == null || commit.isBlank())) {
      throw new BadInputException("--commit goes with --store, and takes a commit's id or all");
    } else if (maxRepeats != null && (!replay || maxRepeats < Analysis.FIRST_LOOK)) {
      throw new BadInputException(
          "--max-repeats goes with --replay, and must be at least " + Analysis.FIRST_LOOK);
    } else if (raw && output.format() != Format.CSV && output.format() != Format.TABLE) {
      throw new BadInputException("--raw writes CSV; drop it, or use --format csv");
    }
  }
}
