package furlong.ledger;

import static java.util.Objects.requireNonNullElse;

import furlong.observation.Breakdown;
import furlong.observation.Observation;
import furlong.observation.Phase;
import java.util.ArrayList;
import java.util.List;

/** An observation's times in the words of crabbox's TimingReport. */
public final class AttemptTimings {
  private AttemptTimings() {}

  public static Timing of(Observation run, String key) {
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
    for (Span phase : timing.runnerPhases) {
      timing.runnerTotalMs += phase.ms();
      timing.totalMs += obtainsMachine(phase) ? 0 : phase.ms();
      timing.syncMs += phase.name().startsWith("workspace.") ? phase.ms() : 0;
      timing.commandMs += phase.name().equals("command") ? phase.ms() : 0;
    }
    timing.endToEndMs = timing.runnerTotalMs;
    return timing.build();
  }

  private static boolean obtainsMachine(Span phase) {
    return phase.name().startsWith("provider.") || phase.name().startsWith("bootstrap.");
  }

  /**
   * It is each phase's end that is rounded, so that the milliseconds add up as the exact times do.
   */
  private static List<Span> spans(List<Phase> phases) {
    List<Span> spans = new ArrayList<>();
    long endNanos = 0;
    long startMs = 0;
    for (Phase phase : phases) {
      endNanos += Math.max(0, phase.time().toNanos());
      long endMs = (endNanos + 500_000) / 1_000_000;
      spans.add(new Span(phase.name(), endMs - startMs));
      startMs = endMs;
    }
    return spans;
  }
}
