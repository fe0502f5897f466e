package furlong.compare.report;

import furlong.compare.analysis.Analysis;
import furlong.compare.analysis.ArmSummary;
import furlong.compare.analysis.CellName;
import furlong.compare.analysis.CellResult;
import furlong.compare.analysis.Comparison;
import furlong.model.Cost;
import furlong.model.Hardware;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.Quantity;
import furlong.output.Sheet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A comparison as tidy data. */
final class Sheets {
  private static final List<String> NAMES = List.of("repo", "fixture", "scenario", "arm");

  private static final Set<Measure> FIRST_TIMES = EnumSet.range(Measure.QUEUE, Measure.TOTAL);

  /** These come last, so that no column of a script moves. */
  private static final Set<Measure> LATER_TIMES = EnumSet.complementOf(EnumSet.copyOf(FIRST_TIMES));

  private Sheets() {}

  /** One row for each comparison of the metric asked about. */
  static Sheet comparisons(Analysis analysis) {
    List<String> header = new ArrayList<>(NAMES);
    header.addAll(
        List.of(
            "baseline",
            "metric",
            "rounds",
            "ratio",
            "low",
            "high",
            "finding",
            "paired",
            "reason",
            "more_rounds",
            "attempts",
            "passed",
            "median_s",
            "p95_s",
            "cost",
            "currency",
            "baseline_attempts",
            "baseline_passed",
            "baseline_median_s",
            "baseline_p95_s",
            "baseline_cost",
            "baseline_currency",
            "too_small",
            "days",
            "period_low",
            "period_high",
            "period_finding",
            "pick"));
    return new Sheet(
        header,
        analysis.cells().stream()
            .flatMap(
                cell ->
                    (analysis.onCost() ? cell.costs() : cell.times())
                        .stream().map(each -> comparison(cell, each))));
  }

  /** One row for each attempt that the analysis used. */
  static Sheet measurements(Analysis analysis) {
    List<String> header = new ArrayList<>(NAMES);
    header.addAll(List.of("round", "outcome", "started_at", "clock"));
    FIRST_TIMES.forEach(measure -> header.add(measure.key() + "_s"));
    header.addAll(List.of("cost", "currency", "vcpus", "cores", "cpu_model", "url", "note"));
    LATER_TIMES.forEach(measure -> header.add(measure.key() + "_s"));
    Arrays.stream(Quantity.values()).forEach(quantity -> header.add(quantity.key()));
    return new Sheet(
        header,
        analysis.cells().stream()
            .flatMap(
                cell ->
                    cell.attempts().stream()
                        .map(attempt -> measurement(cell.name(), attempt.run()))));
  }

  private static List<@Nullable Object> comparison(CellResult cell, Comparison each) {
    List<@Nullable Object> row = names(cell.name(), each.arm());
    row.addAll(
        Sheet.row(
            each.baseline(),
            each.metric(),
            each.rounds(),
            each.ratio(),
            each.low(),
            each.high(),
            each.finding().key(),
            each.paired(),
            each.reason(),
            each.moreRounds()));
    for (String name : List.of(each.arm(), each.baseline())) {
      row.addAll(
          cell.arms().stream()
              .filter(arm -> arm.arm().equals(name))
              .findFirst()
              .map(Sheets::summary)
              .orElseGet(() -> Sheet.row(0, 0, null, null, null, null)));
    }
    Comparison.Period period = each.period();
    row.addAll(Sheet.row(each.tooSmall(), each.days()));
    row.addAll(
        period == null
            ? Sheet.row(null, null, null)
            : Sheet.row(period.low(), period.high(), period.finding().key()));
    row.add(cell.pick() == null ? null : cell.pick().arm());
    return row;
  }

  private static List<@Nullable Object> summary(ArmSummary arm) {
    ArmSummary.Spending cost = arm.cost();
    return Sheet.row(
        arm.attempts(),
        arm.passed(),
        arm.median(),
        arm.p95(),
        cost == null ? null : cost.each(),
        cost == null ? null : cost.currency());
  }

  private static List<@Nullable Object> measurement(CellName cell, Measurement run) {
    List<@Nullable Object> row = names(cell, run.arm());
    row.addAll(
        Sheet.row(
            run.repeat() > 0 ? run.repeat() : null,
            run.outcome().key(),
            run.startedAt(),
            run.clock()));
    FIRST_TIMES.forEach(measure -> row.add(run.time(measure)));
    Cost cost = run.cost();
    Hardware machine = run.hardware();
    row.addAll(
        Sheet.row(
            cost == null ? null : cost.amount(),
            cost == null ? null : cost.currency(),
            run.vcpus() > 0 ? run.vcpus() : null,
            machine == null ? null : machine.cores(),
            machine == null ? null : machine.cpuModel(),
            run.url(),
            run.note()));
    LATER_TIMES.forEach(measure -> row.add(run.time(measure)));
    Arrays.stream(Quantity.values()).forEach(quantity -> row.add(run.quantity(quantity)));
    return row;
  }

  private static List<@Nullable Object> names(CellName cell, String arm) {
    return new ArrayList<>(Sheet.row(cell.repo(), cell.fixture(), cell.scenario(), arm));
  }
}
