package furlong.compare.report;

import static furlong.compare.report.Entries.join;

import furlong.compare.analysis.ArmSummary;
import furlong.compare.analysis.CellResult;
import furlong.compare.analysis.Comparison;
import furlong.output.Table;
import furlong.output.Table.Column;
import furlong.output.TableEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A raced workflow's jobs in one table, with a row for each job and arm beside the baseline. */
final class JobsTable {
  private JobsTable() {}

  static Table of(List<CellResult> jobs, boolean onCost) {
    boolean oneWorkflow = jobs.stream().map(job -> job.name().fixture()).distinct().count() == 1;
    List<List<TableEntry>> rows = new ArrayList<>();
    for (CellResult job : jobs) {
      String name = (oneWorkflow ? "" : job.name().fixture() + " / ") + job.name().scenario();
      List<Comparison> comparisons = onCost ? job.costs() : job.times();
      Optional<ArmSummary> base =
          job.arms().stream()
              .filter(arm -> arm.arm().equals(job.baseline()) && !comparisons.isEmpty())
              .findFirst();
      for (ArmSummary arm : job.arms()) {
        if (!base.equals(Optional.of(arm))) {
          rows.add(
              join(
                  List.of(
                      TableEntry.text(Wording.name(name)),
                      TableEntry.text(Wording.name(arm.arm()))),
                  Entries.compared(arm, comparisons),
                  List.of(
                      TableEntry.seconds(base.map(ArmSummary::median).orElse(null)),
                      TableEntry.seconds(arm.median()),
                      base.map(Entries::costOfEach).orElse(TableEntry.ABSENT),
                      Entries.costOfEach(arm),
                      base.map(Entries::failures).orElse(TableEntry.ABSENT))));
        }
      }
    }
    List<Column> columns =
        join(
            List.of(Column.text("Job"), Column.text("Arm")),
            Tables.COMPARED,
            List.of(
                Column.number("Baseline"),
                Column.number("Median"),
                Column.number("Baseline cost"),
                Column.number("Cost"),
                Column.text("Baseline's failures")));
    return new Table("Each job's " + (onCost ? "cost" : "time"), columns, rows)
        .withoutEmptyColumns();
  }
}
