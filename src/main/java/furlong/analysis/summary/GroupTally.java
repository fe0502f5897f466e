package furlong.analysis.summary;

import furlong.analysis.summary.GroupSummary.PhaseSummary;
import furlong.store.ledger.CommandId;
import furlong.store.ledger.ProviderClass;
import furlong.store.ledger.StoredPhase;
import furlong.store.ledger.Timing;
import furlong.store.ledger.TimingRecord;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The samples of one group, while they are being gathered. */
final class GroupTally {
  private final String source;
  private final String provider;
  private final ProviderClass providerClass;
  private final String machineType;
  private final CommandId command;
  private final @Nullable Boolean coldRun;
  private final Samples total = new Samples();
  private final Samples runnerTotal = new Samples();
  private final Samples sync = new Samples();
  private final Samples commandTime = new Samples();
  private final Map<String, PhaseTally> clearPhases = new HashMap<>(4);
  private final Map<String, PhaseTally> opaquePhases = new HashMap<>(2);
  private final Map<String, PhaseTally> syncPhases = new HashMap<>(4);
  private int failures;
  private int syncSkipped;

  GroupTally(TimingRecord first) {
    source = first.sourceName();
    provider = first.timing().provider();
    providerClass = first.benchmark().providerClass().completedFor(provider);
    machineType = first.timing().machineType();
    command = first.benchmark().command();
    coldRun = first.benchmark().coldRun();
  }

  void add(Timing timing) {
    if (!timing.succeeded()) {
      failures++;
      return;
    }
    total.add(timing.totalMs());
    sync.add(timing.syncMs());
    commandTime.add(timing.commandMs());
    syncSkipped += timing.syncSkipped() ? 1 : 0;
    if (timing.runnerTotalMs() > 0) {
      runnerTotal.add(timing.runnerTotalMs());
    }
    for (StoredPhase span : timing.runnerPhases()) {
      if (span.ms() > 0 && !span.name().isBlank()) {
        phase(span.opaque() ? opaquePhases : clearPhases, span).add(total.size(), span);
      }
    }
    for (StoredPhase span : timing.syncPhases()) {
      if (!span.name().isBlank()) {
        phase(syncPhases, span).add(total.size(), span);
      }
    }
  }

  GroupSummary summary() {
    List<PhaseSummary> runner = summaries(clearPhases, false);
    runner.addAll(summaries(opaquePhases, true));
    List<PhaseSummary> syncing = summaries(syncPhases, false);
    // The sort is stable, so of two phases with one name the opaque one stays second.
    Comparator<PhaseSummary> byName =
        (one, other) -> Summarizer.compareAsUtf8(one.name(), other.name());
    runner.sort(byName);
    syncing.sort(byName);
    return new GroupSummary(
        source,
        provider,
        providerClass,
        machineType,
        command,
        coldRun,
        failures,
        syncSkipped,
        total.spread(),
        runnerTotal.spread(),
        sync.spread(),
        commandTime.spread(),
        runner,
        syncing);
  }

  private static PhaseTally phase(Map<String, PhaseTally> phases, StoredPhase span) {
    String name = span.name().strip();
    PhaseTally phase = phases.get(name);
    if (phase == null) {
      phase = new PhaseTally();
      // Many groups share few names.
      phases.put(name.intern(), phase);
    }
    return phase;
  }

  private static List<PhaseSummary> summaries(Map<String, PhaseTally> phases, boolean opaque) {
    List<PhaseSummary> summaries = new ArrayList<>(phases.size());
    phases.forEach(
        (name, phase) ->
            summaries.add(new PhaseSummary(name, opaque, phase.times.spread(), phase.skipped)));
    return summaries;
  }

  /** A record gives a phase at most one sample and one skip, however many entries it has for it. */
  private static final class PhaseTally {
    private final Samples times = new Samples();
    private int skipped;
    private int lastTimed;
    private int lastSkipped;

    void add(int record, StoredPhase span) {
      if (span.skipped()) {
        skipped += lastSkipped == record ? 0 : 1;
        lastSkipped = record;
      } else if (span.ms() >= 0 && lastTimed == record) {
        times.addToLast(span.ms());
      } else if (span.ms() >= 0) {
        times.add(span.ms());
        lastTimed = record;
      }
    }
  }
}
