package furlong.bench;

import furlong.bench.analysis.GroupSummary;
import furlong.bench.analysis.LedgerSummary;
import furlong.bench.analysis.Policy;
import furlong.model.Subject;
import furlong.output.Sheet;

/** {@code bench report} and {@code bench check} for spreadsheets: one group a row. */
final class BenchSheets {
  private BenchSheets() {}

  static Sheet report(LedgerSummary summary, int minSamples) {
    return groups(summary)
        .column("median_runner_total_ms", group -> group.runnerTotal().medianMs())
        .column("median_total_ms", group -> group.total().medianMs())
        .column("p95_total_ms", group -> group.total().p95Ms())
        .column("median_sync_ms", group -> group.sync().medianMs())
        .column("median_command_ms", group -> group.commandTime().medianMs())
        .column("evidence", group -> group.evidence(minSamples))
        .build();
  }

  static Sheet check(LedgerSummary summary, Policy policy) {
    Sheet.Builder<GroupSummary> sheet =
        groups(summary)
            .column("passed", group -> policy.reasons(group).isEmpty())
            .column("reasons", group -> String.join(" ", policy.reasons(group)));
    if (summary.groups().stream().anyMatch(group -> !group.repository().isEmpty())) {
      sheet.column("repository", GroupSummary::repository);
    }
    return sheet.build();
  }

  private static Sheet.Builder<GroupSummary> groups(LedgerSummary summary) {
    return Sheet.of(summary.groups().stream())
        .column("source", GroupSummary::source)
        .column("provider", GroupSummary::provider)
        .column("machine_type", GroupSummary::machineType)
        .column("command", group -> group.command().display())
        .column("state", group -> Subject.warmth(group.coldRun()))
        .column("n", GroupSummary::successes)
        .column("failures", GroupSummary::failures)
        .column("runner_total_n", group -> group.runnerTotal().n())
        .column("p95_runner_total_ms", group -> group.runnerTotal().p95Ms());
  }
}
