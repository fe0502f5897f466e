package furlong.bench;

import furlong.bench.analysis.GroupSummary;
import furlong.bench.analysis.GroupSummary.PhaseSummary;
import furlong.bench.analysis.LedgerSummary;
import furlong.model.CommandId;
import furlong.model.Filter;
import furlong.model.ProviderClass;
import furlong.model.Subject;
import furlong.output.Aliases;
import furlong.output.Projection;
import furlong.support.input.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What {@code --public} lets through of {@code bench report} and {@code bench check}. */
final class PublicBench {
  /** The words of crabbox and Furlong themselves, which say nothing of a user. */
  private static final String COMMON_NAMES =
      """
      run bench-run bench-record github-import unknown local aws hetzner ssh local-container e2b blacksmith-testbox
      provider.borrow provider.acquire provider.resolve provider.request provider.unattributed connect.provider connect.ssh
      bootstrap.readiness workspace.seed workspace.sync workspace.overlay command artifacts cleanup delegated.opaque unattributed
      mkdir manifest preflight reset fingerprint fingerprint_remote git_seed manifest_write prune rsync manifest_apply sanity
      git_hydrate finalize fingerprint_write archive upload extract
      """;

  private static final String ALLOWED_KEYS =
      """
      schemaVersion observationCount matchedCount groupCount passed reasons filters.since filters.minSamples
      policy.minSamples policy.requiredRunnerTotalSamples policy.maxFailures policy.maxP95RunnerTotal
      groups.source groups.provider groups.machineType groups.coldRun groups.n groups.observationCount groups.successfulSamples
      groups.failureCount groups.runnerTotalN groups.medianTotalMs groups.p95TotalMs groups.medianRunnerTotalMs
      groups.p95RunnerTotalMs groups.medianSyncMs groups.medianCommandMs groups.syncSkippedCount groups.insufficientEvidence
      groups.evidence groups.passed groups.reasons
      groups.runnerPhases.name groups.runnerPhases.opaque groups.runnerPhases.n groups.runnerPhases.medianMs groups.runnerPhases.p95Ms
      groups.syncPhases.name groups.syncPhases.n groups.syncPhases.medianMs groups.syncPhases.p95Ms groups.syncPhases.skippedCount
      """;

  private PublicBench() {}

  /**
   * The summary with neutral names for all but the bundled ones. Both the table and the JSON are
   * made from it.
   */
  static LedgerSummary anonymous(LedgerSummary summary, Set<String> bundled) {
    Set<String> known = new HashSet<>(bundled);
    known.addAll(words(COMMON_NAMES));
    known.add("");
    Aliases aliases = new Aliases(known);
    // No command or repository is public, whatever it is called.
    Aliases commands = new Aliases(Set.of(""));
    List<GroupSummary> groups = new ArrayList<>();
    for (GroupSummary group : summary.groups()) {
      String command = commands.of("command", group.command().fingerprint());
      groups.add(
          new GroupSummary(
              aliases.of("source", group.source()),
              aliases.of("provider", Subject.providerKey(group.provider())),
              ProviderClass.NONE,
              aliases.of("machine", group.machineType()),
              new CommandId(command, command),
              group.coldRun(),
              commands.of("repository", group.repository()),
              group.failures(),
              group.syncSkipped(),
              group.total(),
              group.runnerTotal(),
              group.sync(),
              group.commandTime(),
              renamed(group.runnerPhases(), aliases),
              renamed(group.syncPhases(), aliases)));
    }
    return new LedgerSummary(
        new Filter(summary.filter().since(), null, List.of(), ""),
        summary.observations(),
        summary.matched(),
        groups);
  }

  /** Writes only the listed keys of an anonymous summary's JSON. */
  static void project(String json, OutputStream out) throws IOException {
    Json.MAPPER.writeValue(out, Projection.keep(Json.MAPPER.readTree(json), words(ALLOWED_KEYS)));
    out.write('\n');
  }

  private static List<PhaseSummary> renamed(List<PhaseSummary> phases, Aliases aliases) {
    return phases.stream()
        .map(
            phase ->
                new PhaseSummary(
                    aliases.of("phase", phase.name()),
                    phase.opaque(),
                    phase.times(),
                    phase.skipped()))
        .toList();
  }

  private static Set<String> words(String text) {
    return Set.of(text.strip().split("\\s+"));
  }
}
