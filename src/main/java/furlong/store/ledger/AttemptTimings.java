package furlong.store.ledger;

import static java.util.Objects.requireNonNullElse;

import furlong.model.Breakdown;
import furlong.model.Measurement;
import furlong.model.Span;
import java.util.ArrayList;
import java.util.List;

/** A measurement's times in the words of crabbox's TimingReport. */
public final class AttemptTimings {
  private AttemptTimings() {}

  public static Timing of(Measurement run, String key) {
    Timing.Builder timing = Timing.builder(run.arm()).ended(run.outcome(), run.exitCode());
    timing.runId = key;
    timing.actionsRunUrl = requireNonNullElse(run.url(), "");
    timing.machineType = run.machine() == null ? "" : requireNonNullElse(run.machine().type(), "");
    timing.commandPhases = spans(run.steps());
    Breakdown breakdown = run.breakdown();
    if (breakdown != null) {
      timing.leaseId = requireNonNullElse(breakdown.leaseId(), "");
      timing.runnerPhases =
          spans(breakdown.runnerPhases()).stream().filter(span -> span.ms() > 0).toList();
      timing.syncPhases = spans(breakdown.syncPhases());
      timing.syncSkipped = breakdown.syncSkipped();
    }
    for (StoredPhase phase : timing.runnerPhases) {
      timing.runnerTotalMs += phase.ms();
      timing.totalMs += obtainsMachine(phase) ? 0 : phase.ms();
      timing.syncMs += phase.name().startsWith("workspace.") ? phase.ms() : 0;
      timing.commandMs += phase.name().equals("command") ? phase.ms() : 0;
    }
    timing.endToEndMs = timing.runnerTotalMs;
    return timing.build();
  }

  private static boolean obtainsMachine(StoredPhase phase) {
    return phase.name().startsWith("provider.") || phase.name().startsWith("bootstrap.");
  }

  /**
   * It is each phase's end that is rounded, so that the milliseconds add up as the exact times do.
   */
  private static List<StoredPhase> spans(List<Span> phases) {
    List<StoredPhase> spans = new ArrayList<>();
    long endNanos = 0;
    long startMs = 0;
    for (Span phase : phases) {
      endNanos += Math.max(0, phase.time().toNanos());
      long endMs = (endNanos + 500_000) / 1_000_000;
      spans.add(new StoredPhase(phase.name(), endMs - startMs));
      startMs = endMs;
    }
    return spans;
  }
}
