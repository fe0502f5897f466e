package furlong.bench;

import furlong.bench.analysis.GroupSummary;
import furlong.bench.analysis.GroupSummary.PhaseSummary;
import furlong.bench.analysis.LedgerSummary;
import furlong.bench.analysis.Policy;
import furlong.model.CommandId;
import furlong.model.Spread;
import furlong.model.Subject;
import furlong.output.Block;
import furlong.output.Document;
import furlong.output.Table;
import furlong.output.TableEntry;
import furlong.output.Units;
import furlong.support.time.Durations;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** {@code bench report} and {@code bench check} for people. */
final class BenchTables {
  private record PhaseRow(GroupSummary group, String name, Spread times, int skipped) {}

  private BenchTables() {}

  /**
   * The report has one section for each command, since only the groups of one command can be
   * compared with each other.
   */
  static Document report(LedgerSummary summary, int minSamples) {
    if (summary.matched() == 0) {
      String remedy =
          summary.observations() == 0
              ? "Record some with: furlong bench run -- COMMAND"
              : "The store has "
                  + Units.count(summary.observations(), "record")
                  + "; try a longer --since, or fewer filters.";
      return new Document(
          "Timings",
          summary.warnings(minSamples).get(0),
          List.of(new Block.Paragraph(remedy)),
          List.of());
    }
    Map<String, List<GroupSummary>> commands = new LinkedHashMap<>();
    for (GroupSummary group : summary.groups()) {
      commands.computeIfAbsent(group.command().fingerprint(), key -> new ArrayList<>()).add(group);
    }
    List<Block> blocks = new ArrayList<>();
    for (List<GroupSummary> groups : commands.values()) {
      section(groups, minSamples, blocks);
    }
    source(summary).ifPresent(blocks::add);
    return new Document(
        "Timings",
        Units.count(summary.matched())
            + " of "
            + Units.count(summary.observations(), "record")
            + ", in "
            + Units.count(summary.groups().size(), "group")
            + ".",
        blocks,
        List.of(
            "n counts successes, and only they give times. Sync, Command and Runner are medians; Runner includes obtaining the machine.",
            "These are local observations, not a ranking of providers. For a finding with its interval, give this ledger to the --store option of compare."));
  }

  static Document check(LedgerSummary summary, Policy policy) {
    String groups = Units.count(summary.groups().size(), "group");
    String headline =
        policy.passes(summary)
            ? "Check passed: " + groups + " within the policy."
            : "Check failed: "
                + (summary.groups().isEmpty()
                    ? Policy.NO_MATCH
                    : policy.failing(summary) + " of " + groups + " outside the policy.");
    List<Block> blocks = new ArrayList<>();
    checks(summary, policy).ifAnyRows().ifPresent(blocks::add);
    blocks.add(
        new Block.Paragraph(
            "Policy: at least "
                + policy.minSamples()
                + " successful, "
                + policy.requiredRunnerTotalSamples()
                + " with a runner total; at most "
                + policy.maxFailures()
                + " failed; p95 of the runner total at most "
                + Durations.format(policy.maxP95RunnerTotal())
                + "."));
    source(summary).ifPresent(blocks::add);
    return new Document("Timing check", headline, blocks, List.of());
  }

  private static Optional<Block> source(LedgerSummary summary) {
    return summary.first().isAfter(summary.last())
        ? Optional.empty()
        : Optional.of(
            new Block.Paragraph(
                "Recorded "
                    + (summary.repositories().isEmpty()
                        ? ""
                        : "in " + Units.firstFew(summary.repositories(), 3) + " ")
                    + Units.period(summary.first(), summary.last())
                    + "."));
  }

  private static Table checks(LedgerSummary summary, Policy policy) {
    return named(summary.groups(), group -> group)
        .text("Repository", GroupSummary::repository)
        .text("Command", group -> group.command().display())
        .count("n", GroupSummary::successes)
        .count("Failed", GroupSummary::failures)
        .count("Runner n", group -> group.runnerTotal().n())
        .millis("Runner p95", group -> group.runnerTotal().p95Ms())
        .millis(
            "Newest commit's",
            group ->
                policy.isExceededByNewestCommit(group) ? group.newestRunnerTotal().p95Ms() : null)
        .textEntry(
            "Result",
            group ->
                policy.reasons(group).isEmpty()
                    ? TableEntry.text("passed").toned(TableEntry.Tone.GOOD)
                    : TableEntry.text("failed").toned(TableEntry.Tone.BAD))
        .text("Reasons", group -> String.join(", ", policy.reasons(group)))
        .build();
  }

  private static void section(List<GroupSummary> groups, int minSamples, List<Block> blocks) {
    CommandId command = groups.get(0).command();
    blocks.add(
        new Block.Heading(command.display().isEmpty() ? "(no command text)" : command.display()));
    if (command.fingerprint().startsWith("sha256:")) {
      blocks.add(new Block.Code("--command-fingerprint " + command.fingerprint()));
    }
    blocks.add(times(groups, minSamples));
    phases(groups).ifAnyRows().ifPresent(blocks::add);
  }

  private static Table times(List<GroupSummary> groups, int minSamples) {
    return named(groups, group -> group)
        .count("n", GroupSummary::successes)
        .count("Failed", GroupSummary::failures)
        .millis("Median", group -> group.total().medianMs())
        .millis("p95", group -> group.total().p95Ms())
        .millis("Sync", group -> group.sync().medianMs())
        .millis("Command", group -> group.commandTime().medianMs())
        .millis("Runner", group -> group.runnerTotal().medianMs())
        .millis("Runner p95", group -> group.runnerTotal().p95Ms())
        .textEntry(
            "Evidence",
            group ->
                TableEntry.text(group.evidence(minSamples))
                    .toned(
                        group.successes() < minSamples
                            ? TableEntry.Tone.BAD
                            : TableEntry.Tone.PLAIN))
        .build();
  }

  private static Table phases(List<GroupSummary> groups) {
    List<PhaseRow> rows = new ArrayList<>();
    for (GroupSummary group : groups) {
      for (PhaseSummary phase : group.runnerPhases()) {
        String name = phase.name() + (phase.opaque() ? " (opaque)" : "");
        rows.add(new PhaseRow(group, name, phase.times(), phase.skipped()));
      }
      for (PhaseSummary phase : group.syncPhases()) {
        rows.add(new PhaseRow(group, "sync: " + phase.name(), phase.times(), phase.skipped()));
      }
      if (group.syncSkipped() > 0) {
        rows.add(new PhaseRow(group, "sync (whole)", group.sync(), group.syncSkipped()));
      }
    }
    return named(rows, PhaseRow::group)
        .text("Phase", PhaseRow::name)
        .count("n", row -> row.times().n())
        .millis("Median", row -> row.times().medianMs())
        .millis("p95", row -> row.times().p95Ms())
        .count("Skipped", row -> row.skipped() == 0 ? null : row.skipped())
        .build();
  }

  /** Begins a table with the columns that name each row's group. */
  private static <R> Table.Builder<R> named(List<R> rows, Function<R, GroupSummary> group) {
    return Table.of(rows)
        .text("Provider", group.andThen(BenchTables::machine))
        .text("Source", group.andThen(GroupSummary::source))
        .text("State", row -> Subject.warmth(group.apply(row).coldRun()));
  }

  private static String machine(GroupSummary group) {
    return group.provider() + (group.machineType().isEmpty() ? "" : " " + group.machineType());
  }
}
