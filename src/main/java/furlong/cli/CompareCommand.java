package furlong.cli;

import furlong.analysis.comparison.Analysis;
import furlong.analysis.comparison.Gate;
import furlong.analysis.comparison.Metric;
import furlong.analysis.comparison.Question;
import furlong.model.Results;
import furlong.report.BundledNames;
import furlong.report.Format;
import furlong.report.Text;
import furlong.report.comparison.ComparisonReport;
import furlong.report.comparison.Publication;
import furlong.store.results.ResultFile;
import furlong.support.input.BadInputException;
import furlong.support.input.Names;
import furlong.support.input.Problems;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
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
final class CompareCommand implements Action {
  /** What {@code --fail-if} can fail on. */
  enum Condition {
    SLOWER
  }

  @Parameters(paramLabel = "FILE", description = "ci-bench/1 result files; each is one batch.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--store",
      paramLabel = "default|PATH",
      description = "Compare the records of a ledger.")
  private @Nullable String store;

  @Option(
      names = "--baseline",
      paramLabel = "ARM",
      description = "The arm to compare with. Default: the batch's own, else the first.")
  private @Nullable String baseline;

  @Option(
      names = "--metric",
      paramLabel = "M",
      description =
          "cost, or a time: verdict (the default), total, start, first_step or a phase such as test.")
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

  @Option(
      names = "--fail-if",
      paramLabel = "slower",
      description =
          "Exit 1 if an arm is shown slower by more than the margin, or fails where the baseline passes; 2 if nothing compares.")
  private @Nullable Condition failIf;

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
    Metric asked = metric == null ? null : Metric.named(metric);
    Double within = margin == null ? null : BatchOptions.margin(margin);
    List<Results> batches = read(environment);
    String against = baseline == null ? null : arm(baseline, Analysis.arms(batches));
    if (published) {
      Publication publication = new Publication(BundledNames.of(environment));
      batches = batches.stream().map(publication::of).toList();
      against = against == null ? null : publication.arm(against);
    }
    Analysis analysis =
        Analysis.of(batches, new Question(against, asked, within, replay, maxRepeats));
    ComparisonReport report = new ComparisonReport(analysis, failIf != null, raw, published);
    (raw ? output.as(Format.CSV) : output).write(report, environment);
    return failIf == null ? 0 : gate(report, environment);
  }

  private static String arm(String typed, List<String> arms) {
    return Stream.concat(
            arms.stream().filter(typed::equals), arms.stream().filter(typed::equalsIgnoreCase))
        .findFirst()
        .orElseThrow(
            () -> new BadInputException("--baseline: " + Names.unknown("arm", typed, arms)));
  }

  private void checkOptions() {
    if (files.isEmpty() && store == null) {
      throw new BadInputException(
          "nothing to compare; name a result file, or a ledger with --store");
    } else if (maxRepeats != null && (!replay || maxRepeats < Analysis.FIRST_LOOK)) {
      throw new BadInputException(
          "--max-repeats goes with --replay, and must be at least " + Analysis.FIRST_LOOK);
    } else if (raw && output.format() != Format.CSV && output.format() != Format.TABLE) {
      throw new BadInputException("--raw writes CSV; drop it, or use --format csv");
    }
  }

  private List<Results> read(Environment environment) throws IOException, InterruptedException {
    List<Results> batches = new ArrayList<>();
    Problems problems = new Problems();
    for (Path file : files) {
      try {
        Results batch = ResultFile.read(environment.resolve(file), file.toString());
        if (batches.contains(batch)) {
          // Counted twice, the same rounds would pass for twice the evidence.
          environment
              .err()
              .println("furlong: " + file + " repeats an earlier file, and counts once");
        } else {
          batches.add(batch);
        }
      } catch (BadInputException | IOException e) {
        problems.add(Errors.describe(e));
      }
    }
    problems.throwIfAny();
    if (store != null) {
      batches.addAll(LedgerWiring.results(environment, store));
    }
    return batches;
  }

  private static int gate(ComparisonReport report, Environment environment) {
    Gate gate = report.analysis().gate();
    if (gate.breaches().isEmpty() && gate.compared() > 0) {
      return 0;
    }
    environment.err().println(report.gateVerdict());
    report.breaches().forEach(breach -> environment.err().println(Text.printable(breach)));
    return gate.breaches().isEmpty() ? BAD_INPUT : FAILED;
  }
}
