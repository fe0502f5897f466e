package furlong.compare.report;

import static furlong.compare.report.Entries.attempt;
import static furlong.compare.report.Entries.compared;
import static furlong.compare.report.Entries.failures;
import static furlong.compare.report.Entries.find;
import static furlong.compare.report.Entries.join;
import static furlong.compare.report.Entries.passed;
import static java.util.Objects.requireNonNull;

import furlong.compare.analysis.ArmSummary;
import furlong.compare.analysis.CellResult;
import furlong.compare.analysis.Comparison;
import furlong.compare.analysis.Overview;
import furlong.compare.analysis.Standing;
import furlong.compare.analysis.StepDifference;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.output.Table;
import furlong.output.Table.Column;
import furlong.output.TableEntry;
import furlong.output.Units;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The tables of some cells. With one cell, its name goes in the caption and not in a column. */
final class Tables {
  static final List<Column> COMPARED =
      List.of(
          Column.text("Finding"),
          Column.number("Ratio"),
          Column.number("95% interval"),
          Column.number("Passed"));

  private final List<CellResult> cells;
  private final Wording words;

  Tables(List<CellResult> cells, Wording words) {
    this.cells = cells;
    this.words = words;
  }

  Table times() {
    List<String> metrics = cells.stream().map(cell -> cell.metric().key()).distinct().toList();
    // The rounds are worth a column only where they are not simply the attempts.
    boolean withRounds =
        cells.stream()
            .anyMatch(
                cell ->
                    cell.times().stream()
                        .anyMatch(
                            each ->
                                each.ratio() != null
                                    && cell.arms().stream()
                                        .anyMatch(arm -> arm.attempts() != each.rounds())));
    return byArm(
        cells.stream().flatMap(cell -> cell.times().stream()).anyMatch(Comparison::onMemory)
            ? "Memory"
            : "Time" + (metrics.size() == 1 ? " (" + metrics.get(0) + ")" : ""),
        join(
            COMPARED,
            List.of(
                Column.number("Median"),
                Column.number("p95"),
                Column.number("CPU"),
                Column.number("Peak memory"),
                Column.number("Rounds"),
                Column.text("Not passed"),
                Column.text("Metric"))),
        (cell, arm) ->
            join(
                compared(arm, cell.times()),
                List.of(
                    TableEntry.seconds(arm.median()),
                    TableEntry.seconds(arm.p95()),
                    TableEntry.seconds(arm.times().get(Measure.CPU)),
                    Entries.memory(arm),
                    withRounds
                        ? find(arm, cell.times())
                            .map(each -> TableEntry.count(each.rounds()))
                            .orElse(TableEntry.ABSENT)
                        : TableEntry.ABSENT,
                    failures(arm),
                    TableEntry.text(metrics.size() == 1 ? null : cell.metric().key()))));
  }

  /** The few figures of each arm that stand beside an answer about two commands. */
  Table brief(boolean onCost) {
    Table table =
        byArm(
            "",
            List.of(
                Column.text("Finding"),
                Column.number("Median"),
                Column.number("CPU"),
                Column.number("Peak memory"),
                Column.number("Cost"),
                Column.text("Not passed")),
            (cell, arm) ->
                List.of(
                    compared(arm, onCost ? cell.costs() : cell.times()).get(0),
                    TableEntry.seconds(arm.median()),
                    TableEntry.seconds(arm.times().get(Measure.CPU)),
                    Entries.memory(arm),
                    Entries.costOfEach(arm),
                    failures(arm)));
    return new Table("", table.columns(), table.rows());
  }

  Optional<Table> costs(boolean asked) {
    if (!asked
        && cells.stream()
            .flatMap(cell -> cell.arms().stream())
            .allMatch(arm -> arm.cost() == null)) {
      return Optional.empty();
    }
    return Optional.of(
        byArm(
            "Cost",
            join(
                COMPARED,
                List.of(Column.number("Each"), Column.number("Spent"), Column.text("Note"))),
            (cell, arm) -> {
              ArmSummary.Spending cost = arm.cost();
              return join(
                  compared(arm, cell.costs()),
                  List.of(
                      cost == null
                          ? TableEntry.text("unknown")
                          : TableEntry.money(cost.each(), cost.currency()),
                      cost == null
                          ? TableEntry.ABSENT
                          : TableEntry.money(cost.total(), cost.currency()),
                      TableEntry.text(cost == null ? null : cost.doubt())));
            }));
  }

  Optional<Table> phases() {
    List<Measure> phases = Arrays.stream(Measure.values()).filter(Measure::isPhase).toList();
    Table table =
        byArm(
            "Median phases",
            phases.stream().map(phase -> Column.number(phase.key())).toList(),
            (cell, arm) ->
                phases.stream().map(phase -> TableEntry.seconds(arm.times().get(phase))).toList());
    // A single phase only repeats the time.
    return Optional.of(table)
        .filter(made -> made.columns().stream().filter(Column::numeric).count() > 1);
  }

  /** For each arm, the few steps that differ most from the baseline's. */
  Optional<Table> steps() {
    List<List<TableEntry>> rows = new ArrayList<>();
    for (CellResult cell : cells) {
      Map<String, List<StepDifference>> byArm =
          cell.steps().stream()
              .collect(
                  Collectors.groupingBy(
                      StepDifference::arm, LinkedHashMap::new, Collectors.toList()));
      for (List<StepDifference> steps : byArm.values()) {
        for (StepDifference step : StepDifference.largest(steps)) {
          String change = (step.difference() > 0 ? "+" : "") + Units.seconds(step.difference());
          rows.add(
              row(
                  cell,
                  step.arm(),
                  List.of(
                      TableEntry.text(Wording.name(step.step())),
                      TableEntry.seconds(step.baselineSeconds()),
                      TableEntry.seconds(step.armSeconds()),
                      TableEntry.number(change, step.difference()))));
        }
      }
    }
    List<Column> columns =
        List.of(
            Column.text("Step"),
            Column.number("Baseline"),
            Column.number("This arm"),
            Column.number("Difference"));
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(table("Where the difference comes from, by means", columns, rows));
  }

  /** A row for each attempt that {@code wanted} accepts, up to a limit. */
  Optional<Table> attempts(String title, Predicate<Measurement> wanted, int most) {
    long all =
        cells.stream()
            .flatMap(cell -> cell.attempts().stream())
            .map(CellResult.Timed::run)
            .filter(wanted)
            .count();
    List<List<TableEntry>> rows =
        cells.stream()
            .flatMap(
                cell ->
                    cell.attempts().stream()
                        .filter(a -> wanted.test(a.run()))
                        .map(a -> row(cell, a.run().arm(), attempt(a))))
            .limit(most)
            .toList();
    List<Column> columns =
        List.of(
            Column.number("Round"),
            Column.text("Outcome"),
            Column.number("Time"),
            Column.text("Note"));
    String caption =
        title + (all > most ? " (the first " + most + " of " + Units.count(all) + ")" : "");
    return rows.isEmpty() ? Optional.empty() : Optional.of(table(caption, columns, rows));
  }

  /** Why each undecided comparison is so. An arm without a price needs no such line. */
  List<String> reasons(boolean onCost) {
    List<String> reasons = new ArrayList<>();
    for (CellResult cell : cells) {
      for (Comparison each : join(cell.times(), cell.costs())) {
        if (each.reason() != null && (each.onCost() == onCost || each.low() != null)) {
          String where = cells.size() == 1 ? "" : " on " + words.cell(cell.name());
          reasons.add(
              Wording.subject(each)
                  + " of "
                  + Wording.name(each.arm())
                  + where
                  + " is undecided: "
                  + Wording.reason(each)
                  + ".");
        }
      }
    }
    return reasons;
  }

  /** Each arm's ratios across the cells. */
  static Table overall(Overview overview, Wording words) {
    List<String> baselines =
        overview.times().stream().map(Comparison::baseline).distinct().toList();
    Map<String, Standing> arms =
        overview.arms().stream().collect(Collectors.toMap(Standing::arm, arm -> arm));
    List<List<TableEntry>> rows = new ArrayList<>();
    for (Comparison each : join(overview.times(), overview.costs())) {
      Standing arm = requireNonNull(arms.get(each.arm()));
      if (!each.onCost() || each.ratio() != null) {
        rows.add(
            join(
                List.of(TableEntry.text(Wording.name(each.arm())), TableEntry.text(each.metric())),
                compared(each),
                List.of(
                    passed(arm.passed(), arm.attempts()),
                    TableEntry.count(each.cells()),
                    TableEntry.text(
                        baselines.size() == 1 ? null : Wording.name(each.baseline())))));
      }
    }
    return new Table(
            "Across cells, against " + Wording.list(baselines) + words.in(overview),
            join(
                List.of(Column.text("Arm"), Column.text("Metric")),
                COMPARED,
                List.of(Column.number("Cells"), Column.text("Against"))),
            rows)
        .withoutEmptyColumns();
  }

  private Table byArm(
      String title,
      List<Column> columns,
      BiFunction<CellResult, ArmSummary, List<TableEntry>> values) {
    return table(
        title,
        columns,
        cells.stream()
            .flatMap(
                cell ->
                    cell.arms().stream().map(arm -> row(cell, arm.arm(), values.apply(cell, arm))))
            .toList());
  }

  private Table table(String title, List<Column> columns, List<List<TableEntry>> rows) {
    boolean one = cells.size() == 1;
    List<Column> names =
        one ? List.of(Column.text("Arm")) : List.of(Column.text("Cell"), Column.text("Arm"));
    return new Table(
            one ? words.cell(cells.get(0).name()) + ": " + title : title,
            join(names, columns),
            rows)
        .withoutEmptyColumns();
  }

  private List<TableEntry> row(CellResult cell, String arm, List<TableEntry> values) {
    List<TableEntry> name = List.of(TableEntry.text(Wording.name(arm)));
    return cells.size() == 1
        ? join(name, values)
        : join(List.of(TableEntry.text(words.cell(cell.name()))), name, values);
  }
}
