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
import furlong.output.Table.Column;
import furlong.output.TableEntry;
import furlong.output.Units;
import furlong.support.time.Durations;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code bench report} and {@code bench check} for people. */
final class BenchTables {
  private static final List<Column> TIMES =
      List.of(
          Column.text("Provider"),
          Column.text("Source"),
          Column.text("State"),
          Column.number("n"),
          Column.number("Failed"),
          Column.number("Median"),
          Column.number("p95"),
          Column.number("Sync"),
          Column.number("Command"),
          Column.number("Runner"),
          Column.number("Runner p95"),
          Column.text("Evidence"));
  private static final List<Column> PHASES =
      List.of(
          Column.text("Provider"),
          Column.text("Source"),
          Column.text("State"),
          Column.text("Phase"),
          Column.number("n"),
          Column.number("Median"),
          Column.number("p95"),
          Column.number("Skipped"));
  private static final List<Column> CHECKS =
      List.of(
          Column.text("Provider"),
          Column.text("Source"),
          Column.text("State"),
          Column.text("Repository"),
          Column.text("Command"),
          Column.number("n"),
          Column.number("Failed"),
          Column.number("Runner n"),
          Column.number("Runner p95"),
          Column.text("Result"),
          Column.text("Reasons"));

  private BenchTables() {}

  /** One section for each command, since only its groups can be compared with each other. */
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
            "These are local observations, not a ranking of providers. For a finding with its interval, use: furlong compare --store"));
  }

  static Document check(LedgerSummary summary, Policy policy) {
    List<List<TableEntry>> rows = new ArrayList<>();
    for (GroupSummary group : summary.groups()) {
      List<String> reasons = policy.reasons(group);
      rows.add(
          row(
              group,
              TableEntry.optional(group.repository()),
              TableEntry.optional(group.command().display()),
              TableEntry.count(group.successes()),
              TableEntry.count(group.failures()),
              TableEntry.count(group.runnerTotal().n()),
              TableEntry.millis(group.runnerTotal().p95Ms()),
              reasons.isEmpty()
                  ? TableEntry.text("passed").toned(TableEntry.Tone.GOOD)
                  : TableEntry.text("failed").toned(TableEntry.Tone.BAD),
              TableEntry.optional(String.join(", ", reasons))));
    }
    String groups = Units.count(summary.groups().size(), "group");
    String headline =
        policy.passes(summary)
            ? "Check passed: " + groups + " within the policy."
            : "Check failed: "
                + (rows.isEmpty()
                    ? Policy.NO_MATCH
                    : policy.failing(summary) + " of " + groups + " outside the policy.");
    List<Block> blocks = new ArrayList<>();
    if (!rows.isEmpty()) {
      blocks.add(new Table("", CHECKS, rows).withoutEmptyColumns());
    }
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
    return new Document("Timing check", headline, blocks, List.of());
  }

  private static void section(List<GroupSummary> groups, int minSamples, List<Block> blocks) {
    List<List<TableEntry>> times = new ArrayList<>();
    List<List<TableEntry>> phases = new ArrayList<>();
    for (GroupSummary group : groups) {
      TableEntry evidence = TableEntry.text(group.evidence(minSamples));
      times.add(
          row(
              group,
              TableEntry.count(group.successes()),
              TableEntry.count(group.failures()),
              TableEntry.millis(group.total().medianMs()),
              TableEntry.millis(group.total().p95Ms()),
              TableEntry.millis(group.sync().medianMs()),
              TableEntry.millis(group.commandTime().medianMs()),
              TableEntry.millis(group.runnerTotal().medianMs()),
              TableEntry.millis(group.runnerTotal().p95Ms()),
              group.successes() < minSamples ? evidence.toned(TableEntry.Tone.BAD) : evidence));
      for (PhaseSummary phase : group.runnerPhases()) {
        phases.add(
            phaseRow(
                group,
                phase.name() + (phase.opaque() ? " (opaque)" : ""),
                phase.times(),
                phase.skipped()));
      }
      for (PhaseSummary phase : group.syncPhases()) {
        phases.add(phaseRow(group, "sync: " + phase.name(), phase.times(), phase.skipped()));
      }
      if (group.syncSkipped() > 0) {
        phases.add(phaseRow(group, "sync (whole)", group.sync(), group.syncSkipped()));
      }
    }
    CommandId command = groups.get(0).command();
    blocks.add(
        new Block.Heading(command.display().isEmpty() ? "(no command text)" : command.display()));
    if (command.fingerprint().startsWith("sha256:")) {
      blocks.add(new Block.Code("--command-fingerprint " + command.fingerprint()));
    }
    blocks.add(new Table("", TIMES, times).withoutEmptyColumns());
    if (!phases.isEmpty()) {
      blocks.add(new Table("", PHASES, phases).withoutEmptyColumns());
    }
  }

  private static List<TableEntry> phaseRow(
      GroupSummary group, String name, Spread times, int skipped) {
    return row(
        group,
        TableEntry.text(name),
        TableEntry.count(times.n()),
        TableEntry.millis(times.medianMs()),
        TableEntry.millis(times.p95Ms()),
        skipped == 0 ? TableEntry.ABSENT : TableEntry.count(skipped));
  }

  private static List<TableEntry> row(GroupSummary group, TableEntry... figures) {
    List<TableEntry> row = new ArrayList<>(figures.length + 3);
    row.add(
        TableEntry.optional(
            group.machineType().isEmpty()
                ? group.provider()
                : group.provider() + " " + group.machineType()));
    row.add(TableEntry.text(group.source()));
    row.add(TableEntry.optional(Subject.warmth(group.coldRun())));
    Collections.addAll(row, figures);
    return row;
  }
}
