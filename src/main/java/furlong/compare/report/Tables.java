package furlong.compare.report;

import furlong.compare.analysis.ArmAverages;
import furlong.compare.analysis.CellResult;
import furlong.compare.analysis.Comparison;
import furlong.compare.analysis.Overview;
import furlong.compare.analysis.StepDifference;
import furlong.compare.report.Entries.ArmRow;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.output.Table;
import furlong.output.TableEntry;
import furlong.output.Units;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of some cells. With one cell, its name goes in the caption and not in a column. */
final class Tables {
  private final List<CellResult> cells;
  private final Wording words;

  Tables(List<CellResult> cells, Wording words) {
    this.cells = cells;
    this.words = words;
  }

  Table times() {
    List<String> metrics = cells.stream().map(cell -> cell.metric().key()).distinct().toList();
    boolean withRounds = cells.stream().anyMatch(Tables::roundsDifferFromAttempts);
    String title =
        cells.stream().flatMap(cell -> cell.times().stream()).anyMatch(Comparison::onMemory)
            ? "Memory"
            : "Time" + (metrics.size() == 1 ? " (" + metrics.get(0) + ")" : "");
    return Entries.compared(byArm(), false)
        .seconds("Median", row -> row.arm().median())
        .seconds("Mean", row -> row.arm().mean())
        .number("Range", ArmRow::arm, Entries::range)
        .seconds("p95", row -> row.arm().p95())
        .seconds("CPU", row -> row.arm().times().get(Measure.CPU))
        .number("Peak memory", row -> row.arm().peakMemoryBytes(), Entries::memory)
        .number(
            "Rounds",
            row -> withRounds ? row.comparison(false) : null,
            each -> TableEntry.count(each.rounds()))
        .text("Not passed", row -> Entries.failures(row.arm()))
        .text("Metric", row -> metrics.size() == 1 ? null : row.cell().metric().key())
        .build(caption(title));
  }

  private static boolean roundsDifferFromAttempts(CellResult cell) {
    return cell.times().stream()
        .filter(each -> each.ratio() != null)
        .anyMatch(each -> cell.arms().stream().anyMatch(arm -> arm.attempts() != each.rounds()));
  }

  /** The few figures of each arm that stand beside an answer about one command or two. */
  Table brief(boolean onCost) {
    return byArm()
        .textEntry("Finding", row -> row.finding(onCost))
        .seconds("Mean", row -> row.arm().mean())
        .number("Range", ArmRow::arm, Entries::range)
        .seconds("CPU", row -> row.arm().times().get(Measure.CPU))
        .number("Peak memory", row -> row.arm().peakMemoryBytes(), Entries::memory)
        .number("Cost", ArmRow::arm, Entries::costOfEach)
        .text("Not passed", row -> Entries.failures(row.arm()))
        .build();
  }

  /** Absent if no arm has a price, unless the question is about cost. */
  Optional<Table> costs(boolean asked) {
    if (!asked && ArmRow.of(cells).stream().allMatch(row -> row.arm().cost() == null)) {
      return Optional.empty();
    }
    return Optional.of(
        Entries.compared(byArm(), true)
            .number(
                "Each",
                ArmRow::arm,
                arm -> arm.cost() == null ? TableEntry.text("unknown") : Entries.costOfEach(arm))
            .number(
                "Spent",
                row -> row.arm().cost(),
                cost -> TableEntry.money(cost.total(), cost.currency()))
            .text("Note", row -> row.arm().cost() == null ? null : row.arm().cost().doubt())
            .build(caption("Cost")));
  }

  Optional<Table> phases() {
    Table.Builder<ArmRow> table = byArm();
    Arrays.stream(Measure.values())
        .filter(Measure::isPhase)
        .forEach(phase -> table.seconds(phase.key(), row -> row.arm().times().get(phase)));
    // A single phase only repeats the time.
    return Optional.of(table.build(caption("Median phases")))
        .filter(made -> made.columns().stream().filter(Table.Column::numeric).count() > 1);
  }

  /** For each arm, the few steps that differ most from the baseline's. */
  Optional<Table> steps() {
    record Row(CellResult cell, StepDifference step) {}
    List<Row> rows = new ArrayList<>();
    for (CellResult cell : cells) {
      cell.steps().stream()
          .collect(
              Collectors.groupingBy(StepDifference::arm, LinkedHashMap::new, Collectors.toList()))
          .forEach(
              (arm, steps) ->
                  StepDifference.largest(steps).forEach(step -> rows.add(new Row(cell, step))));
    }
    return named(rows, Row::cell, row -> row.step().arm())
        .text("Step", row -> Wording.name(row.step().step()))
        .seconds("Baseline", row -> row.step().baselineSeconds())
        .seconds("This arm", row -> row.step().armSeconds())
        .number("Difference", row -> row.step().difference(), Tables::signed)
        .build(caption("Where the difference comes from, by means"))
        .ifAnyRows();
  }

  private static TableEntry signed(double seconds) {
    return TableEntry.number((seconds > 0 ? "+" : "") + Units.seconds(seconds), seconds);
  }

  /** A row for each attempt that {@code wanted} accepts, up to a limit. */
  Optional<Table> attempts(String title, Predicate<Measurement> wanted, int most) {
    record Row(CellResult cell, Measurement run, @Nullable Double seconds) {}
    List<Row> all =
        cells.stream()
            .flatMap(
                cell ->
                    cell.attempts().stream().map(each -> new Row(cell, each.run(), each.seconds())))
            .filter(row -> wanted.test(row.run()))
            .toList();
    String part =
        all.size() > most ? " (the first " + most + " of " + Units.count(all.size()) + ")" : "";
    return named(all.stream().limit(most).toList(), Row::cell, row -> row.run().arm())
        .count("Round", row -> row.run().repeat() > 0 ? row.run().repeat() : null)
        .textEntry("Outcome", row -> Entries.outcome(row.run()))
        .seconds("Time", Row::seconds)
        .text("Note", row -> row.run().note())
        .build(caption(title + part))
        .ifAnyRows();
  }

  /** Why each undecided comparison is so. An arm without a price needs no such line. */
  List<String> reasons(boolean onCost) {
    List<String> reasons = new ArrayList<>();
    for (CellResult cell : cells) {
      String where = cells.size() == 1 ? "" : " on " + words.cell(cell.name());
      Stream.concat(cell.times().stream(), cell.costs().stream())
          .filter(each -> each.reason() != null && (each.onCost() == onCost || each.low() != null))
          .map(
              each ->
                  "%s of %s%s is undecided: %s."
                      .formatted(
                          Wording.subject(each.metric()),
                          Wording.name(each.arm()),
                          where,
                          Wording.reason(each)))
          .forEach(reasons::add);
    }
    return reasons;
  }

  /** Each arm's ratios across the cells. */
  static Table overall(Overview overview, Wording words) {
    List<String> baselines =
        overview.times().stream().map(Comparison::baseline).distinct().toList();
    List<Comparison> rows =
        Stream.concat(
                overview.times().stream(),
                overview.costs().stream().filter(each -> each.ratio() != null))
            .toList();
    Table.Builder<Comparison> table =
        Table.of(rows)
            .text("Arm", each -> Wording.name(each.arm()))
            .text("Metric", Comparison::metric);
    return Entries.compared(
            table, Entries::finding, each -> each, each -> passed(overview.arm(each.arm())))
        .count("Cells", Comparison::cells)
        .text("Against", each -> baselines.size() == 1 ? null : Wording.name(each.baseline()))
        .build("Across cells, against " + Wording.list(baselines) + words.in(overview));
  }

  private static TableEntry passed(ArmAverages arm) {
    return Entries.passed(arm.passed(), arm.attempts());
  }

  private Table.Builder<ArmRow> byArm() {
    return named(ArmRow.of(cells), ArmRow::cell, row -> row.arm().arm());
  }

  /** Begins a table with the columns that name each row's cell and arm. */
  private <R> Table.Builder<R> named(
      List<R> rows, Function<R, CellResult> cell, Function<R, String> arm) {
    Table.Builder<R> table = Table.of(rows);
    if (cells.size() != 1) {
      table.text("Cell", row -> words.workload(cell.apply(row)));
    }
    return table.text("Arm", arm.andThen(Wording::name));
  }

  private String caption(String title) {
    return cells.size() == 1 ? words.workload(cells.get(0)) + ": " + title : title;
  }
}
