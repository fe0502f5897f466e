package furlong.bench;

import furlong.bench.analysis.GroupSummary;
import furlong.bench.analysis.LedgerSummary;
import furlong.bench.analysis.Policy;
import furlong.model.Subject;
import furlong.output.Sheet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code bench report} and {@code bench check} for spreadsheets: one group a row. */
final class BenchSheets {
  private static final List<String> GROUP =
      List.of(
          "source",
          "provider",
          "machine_type",
          "command",
          "state",
          "n",
          "failures",
          "runner_total_n",
          "p95_runner_total_ms");

  private BenchSheets() {}

  static Sheet report(LedgerSummary summary, int minSamples) {
    return sheet(
        summary,
        List.of(
            "median_runner_total_ms",
            "median_total_ms",
            "p95_total_ms",
            "median_sync_ms",
            "median_command_ms",
            "evidence"),
        group ->
            Sheet.row(
                group.runnerTotal().medianMs(),
                group.total().medianMs(),
                group.total().p95Ms(),
                group.sync().medianMs(),
                group.commandTime().medianMs(),
                group.evidence(minSamples)));
  }

  static Sheet check(LedgerSummary summary, Policy policy) {
    boolean split = summary.groups().stream().anyMatch(group -> !group.repository().isEmpty());
    int columns = split ? 3 : 2;
    return sheet(
        summary,
        List.of("passed", "reasons", "repository").subList(0, columns),
        group ->
            Sheet.row(
                    policy.reasons(group).isEmpty(),
                    String.join(" ", policy.reasons(group)),
                    group.repository())
                .subList(0, columns));
  }

  private static Sheet sheet(
      LedgerSummary summary,
      List<String> more,
      Function<GroupSummary, List<@Nullable Object>> figures) {
    return new Sheet(
        Stream.concat(GROUP.stream(), more.stream()).toList(),
        summary.groups().stream()
            .map(
                group -> {
                  List<@Nullable Object> row =
                      new ArrayList<>(
                          Sheet.row(
                              group.source(),
                              group.provider(),
                              group.machineType(),
                              group.command().display(),
                              Subject.warmth(group.coldRun()),
                              group.successes(),
                              group.failures(),
                              group.runnerTotal().n(),
                              group.runnerTotal().p95Ms()));
                  row.addAll(figures.apply(group));
                  return row;
                }));
  }
}
