package furlong.analysis.summary;

import static java.util.Objects.requireNonNull;

import furlong.analysis.summary.GroupSummary.PhaseSummary;
import furlong.model.Breakdown;
import furlong.model.CommandId;
import furlong.model.Measurement;
import furlong.model.ProviderClass;
import furlong.model.Span;
import furlong.model.Subject;
import furlong.support.time.Durations;
import java.time.Duration;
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

  GroupTally(Subject first) {
    source = first.source();
    provider = first.provider();
    providerClass = first.providerClass().completedFor(provider);
    machineType = first.machineType();
    command = first.command();
    coldRun = first.coldRun();
  }

  void add(Measurement run) {
    if (!run.succeeded()) {
      failures++;
      return;
    }
    Breakdown timing = requireNonNull(run.breakdown());
    total.add(timing.onMachine().toMillis());
    sync.add(timing.sync().toMillis());
    commandTime.add(timing.command().toMillis());
    syncSkipped += timing.syncSkipped() ? 1 : 0;
    Duration endToEnd = run.endToEnd();
    if (endToEnd != null) {
      runnerTotal.add(Durations.millis(endToEnd));
    }
    for (Span span : timing.runnerPhases()) {
      if (span.time().toMillis() > 0 && !span.name().isBlank()) {
        phase(span.opaque() ? opaquePhases : clearPhases, span).add(total.size(), span);
      }
    }
    for (Span span : timing.syncPhases()) {
      if (!span.name().isBlank()) {
        phase(syncPhases, span).add(total.size(), span);
      }
    }
  }

  /** Takes in another's samples. No record may be added after that. */
  GroupTally merge(GroupTally other) {
    total.addAll(other.total);
    runnerTotal.addAll(other.runnerTotal);
    sync.addAll(other.sync);
    commandTime.addAll(other.commandTime);
    failures += other.failures;
    syncSkipped += other.syncSkipped;
    other.clearPhases.forEach((name, phase) -> clearPhases.merge(name, phase, PhaseTally::merge));
    other.opaquePhases.forEach((name, phase) -> opaquePhases.merge(name, phase, PhaseTally::merge));
    other.syncPhases.forEach((name, phase) -> syncPhases.merge(name, phase, PhaseTally::merge));
    return this;
  }

  GroupSummary summary(String repository) {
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
        repository,
        failures,
        syncSkipped,
        total.spread(),
        runnerTotal.spread(),
        sync.spread(),
        commandTime.spread(),
        runner,
        syncing);
  }

  private static PhaseTally phase(Map<String, PhaseTally> phases, Span span) {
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

    PhaseTally merge(PhaseTally other) {
      times.addAll(other.times);
      skipped += other.skipped;
      return this;
    }

    void add(int record, Span span) {
      if (span.skipped()) {
        skipped += lastSkipped == record ? 0 : 1;
        lastSkipped = record;
      } else if (span.time().toMillis() >= 0 && lastTimed == record) {
        times.addToLast(span.time().toMillis());
      } else if (span.time().toMillis() >= 0) {
        times.add(span.time().toMillis());
        lastTimed = record;
      }
    }
  }
}
