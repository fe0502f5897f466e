package furlong.compare.report;

import furlong.compare.analysis.Analysis;
import furlong.compare.analysis.ArmSummary;
import furlong.compare.analysis.CellName;
import furlong.compare.analysis.CellResult;
import furlong.compare.analysis.Comparison;
import furlong.compare.analysis.Pick;
import furlong.model.Cost;
import furlong.model.Hardware;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.Quantity;
import furlong.output.Sheet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A comparison as tidy data. */
final class Sheets {
  private static final Set<Measure> FIRST_TIMES = EnumSet.range(Measure.QUEUE, Measure.TOTAL);

  /** The measures that were added later come last, so that no column of a user's script moves. */
  private static final Set<Measure> LATER_TIMES = EnumSet.complementOf(EnumSet.copyOf(FIRST_TIMES));

  private record Compared(CellResult cell, Comparison comparison) {}

  private record Attempt(CellResult cell, Measurement run) {}

  private Sheets() {}

  /** One row for each comparison of the metric asked about. */
  static Sheet comparisons(Analysis analysis) {
    Stream<Compared> rows =
        analysis.cells().stream()
            .flatMap(
                cell ->
                    cell.comparisons(analysis.onCost()).stream()
                        .map(each -> new Compared(cell, each)));
    Sheet.Builder<Compared> sheet =
        named(rows, row -> row.cell().name())
            .column("arm", row -> row.comparison().arm())
            .column("baseline", row -> row.comparison().baseline())
            .column("metric", row -> row.comparison().metric())
            .column("rounds", row -> row.comparison().rounds())
            .column("ratio", row -> row.comparison().ratio())
            .column("low", row -> row.comparison().low())
            .column("high", row -> row.comparison().high())
            .column("finding", row -> row.comparison().finding().key())
            .column("paired", row -> row.comparison().paired())
            .column("reason", row -> row.comparison().reason())
            .column("more_rounds", row -> row.comparison().moreRounds());
    addArm(sheet, "", row -> row.cell().arm(row.comparison().arm()));
    addArm(sheet, "baseline_", row -> row.cell().arm(row.comparison().baseline()));
    return sheet
        .column("too_small", row -> row.comparison().tooSmall())
        .column("days", row -> row.comparison().days())
        .column("period_low", row -> row.comparison().period(), Comparison.Period::low)
        .column("period_high", row -> row.comparison().period(), Comparison.Period::high)
        .column(
            "period_finding", row -> row.comparison().period(), period -> period.finding().key())
        .column("pick", row -> row.cell().pick(), Pick::arm)
        .column("total_ratio", row -> row.comparison().totalRatio())
        .column("figure", row -> figure(row, row.comparison().arm()), ArmSummary.Printed::mean)
        .column(
            "baseline_figure",
            row -> figure(row, row.comparison().baseline()),
            ArmSummary.Printed::mean)
        .build();
  }

  /** One row for each attempt that the analysis used. */
  static Sheet measurements(Analysis analysis) {
    // Only the first of a command's figures holds its attempts, but each figure gets their rows.
    Map<List<String>, List<CellResult.Timed>> ofCommand = new HashMap<>();
    Stream<Attempt> rows =
        analysis.cells().stream()
            .flatMap(
                cell ->
                    (cell.isFigure()
                            ? ofCommand.computeIfAbsent(
                                List.of(cell.name().repo(), cell.name().fixture()),
                                first -> cell.attempts())
                            : cell.attempts())
                        .stream().map(each -> new Attempt(cell, each.run())));
    Sheet.Builder<Attempt> sheet =
        named(rows, row -> row.cell().name())
            .column("arm", row -> row.run().arm())
            .column("round", row -> row.run().repeat() > 0 ? row.run().repeat() : null)
            .column("outcome", row -> row.run().outcome().key())
            .column("started_at", row -> row.run().startedAt())
            .column("clock", row -> row.run().clock());
    FIRST_TIMES.forEach(time -> sheet.column(time.key() + "_s", row -> row.run().time(time)));
    sheet
        .column("cost", row -> row.run().cost(), Cost::amount)
        .column("currency", row -> row.run().cost(), Cost::currency)
        .column("vcpus", row -> row.run().vcpus() > 0 ? row.run().vcpus() : null)
        .column("cores", row -> row.run().hardware(), Hardware::cores)
        .column("cpu_model", row -> row.run().hardware(), Hardware::cpuModel)
        .column("url", row -> row.run().url())
        .column("note", row -> row.run().note());
    LATER_TIMES.forEach(time -> sheet.column(time.key() + "_s", row -> row.run().time(time)));
    for (Quantity quantity : Quantity.values()) {
      sheet.column(quantity.key(), row -> row.run().quantity(quantity));
    }
    return sheet
        .column(
            "figure",
            row -> row.cell().isFigure() ? row.cell().judged().printedBy(row.run()) : null)
        .build();
  }

  private static ArmSummary.@Nullable Printed figure(Compared row, String arm) {
    return row.cell().arm(arm).map(ArmSummary::figure).orElse(null);
  }

  private static <R> Sheet.Builder<R> named(Stream<R> rows, Function<R, CellName> cell) {
    return Sheet.of(rows)
        .column("repo", cell, CellName::repo)
        .column("fixture", cell, CellName::fixture)
        .column("scenario", cell, CellName::scenario);
  }

  /** Adds one arm's figures. A baseline that did not run the cell has 0 attempts. */
  private static void addArm(
      Sheet.Builder<Compared> sheet, String prefix, Function<Compared, Optional<ArmSummary>> arm) {
    Function<Compared, ArmSummary.@Nullable Spending> cost =
        row -> arm.apply(row).map(ArmSummary::cost).orElse(null);
    sheet
        .column(prefix + "attempts", row -> arm.apply(row).map(ArmSummary::attempts).orElse(0))
        .column(prefix + "passed", row -> arm.apply(row).map(ArmSummary::passed).orElse(0))
        .column(prefix + "median_s", row -> arm.apply(row).map(ArmSummary::median).orElse(null))
        .column(prefix + "p95_s", row -> arm.apply(row).map(ArmSummary::p95).orElse(null))
        .column(prefix + "cost", cost, ArmSummary.Spending::each)
        .column(prefix + "currency", cost, ArmSummary.Spending::currency);
  }
}
