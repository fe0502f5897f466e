package furlong.compare.report;

import furlong.compare.analysis.ArmSummary;
import furlong.compare.analysis.CellName;
import furlong.compare.analysis.CellResult;
import furlong.compare.report.Entries.ArmRow;
import furlong.output.Table;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A raced workflow's jobs in one table, with a row for each job and arm beside the baseline. */
final class JobsTable {
  private JobsTable() {}

  static Table of(List<CellResult> jobs, boolean onCost) {
    boolean oneWorkflow = jobs.stream().map(job -> job.name().fixture()).distinct().count() == 1;
    // A baseline that is compared with nothing keeps a row of its own.
    Function<ArmRow, Optional<ArmSummary>> baseline =
        row ->
            row.cell()
                .arm(row.cell().baseline())
                .filter(arm -> !row.cell().comparisons(onCost).isEmpty());
    Table.Builder<ArmRow> table =
        Table.of(
                ArmRow.of(jobs).stream()
                    .filter(row -> !baseline.apply(row).equals(Optional.of(row.arm())))
                    .toList())
            .text("Job", row -> name(row.cell().name(), oneWorkflow))
            .text("Arm", row -> Wording.name(row.arm().arm()));
    return Entries.compared(table, onCost)
        .seconds("Baseline", row -> baseline.apply(row).map(ArmSummary::median).orElse(null))
        .seconds("Median", row -> row.arm().median())
        .number("Baseline cost", row -> baseline.apply(row).orElse(null), Entries::costOfEach)
        .number("Cost", ArmRow::arm, Entries::costOfEach)
        .text("Baseline's failures", row -> baseline.apply(row).map(Entries::failures).orElse(null))
        .build("Each job's " + (onCost ? "cost" : "time"));
  }

  private static String name(CellName job, boolean oneWorkflow) {
    return Wording.name((oneWorkflow ? "" : job.fixture() + " / ") + job.scenario());
  }
}
