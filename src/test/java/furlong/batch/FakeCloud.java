package furlong.batch;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.model.Arm;
import furlong.model.Measure;
import furlong.model.Outcome;
import furlong.support.time.Pacer;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

/**
 * A provider that outlives the process that uses it, works in virtual time, and can kill that
 * process at any call.
 */
final class FakeCloud implements Driver {
  /** Passes through the scheduler as a kill would: nothing catches it. */
  static final class Kill extends Error {
    private static final long serialVersionUID = 1L;
  }

  /** One attempt that was started. */
  record Run(Attempt attempt, Duration from, Duration until) {}

  final Map<String, Run> runs = new LinkedHashMap<>();
  final Set<String> held = new HashSet<>();
  int mostHeld;
  double killChance;
  double lossChance;

  private final Set<String> cancelled = new HashSet<>();
  private final Random random;
  private final Pacer pacer;
  private final int limit;

  FakeCloud(long seed, Pacer pacer, int limit) {
    this.random = new Random(seed);
    this.pacer = pacer;
    this.limit = limit;
  }

  private void perhapsKill() {
    if (random.nextDouble() < killChance) {
      throw new Kill();
    }
  }

  @Override
  public Optional<String> check(List<Arm> arms) {
    return Optional.empty();
  }

  @Override
  public List<Capacity> needs(Arm arm) {
    return List.of(new Capacity("account", limit));
  }

  @Override
  public void start(Attempt attempt) {
    perhapsKill();
    assertThat(runs).as("a key starts one thing").doesNotContainKey(attempt.key());
    if (random.nextDouble() >= lossChance) {
      runs.put(
          attempt.key(),
          new Run(attempt, pacer.ticks(), pacer.ticks().plusSeconds(70 + random.nextInt(40))));
      held.add(attempt.key());
      mostHeld = Math.max(mostHeld, held.size());
    }
    perhapsKill();
  }

  @Override
  public boolean find(Attempt attempt) {
    perhapsKill();
    return runs.containsKey(attempt.key());
  }

  @Override
  public Status poll(Attempt attempt) {
    perhapsKill();
    Run run = runs.get(attempt.key());
    if (run == null) {
      return new Status.Lost("no run showed");
    }
    boolean stopped = cancelled.contains(attempt.key());
    if (!stopped && pacer.ticks().compareTo(run.until()) < 0) {
      return new Status.Running(run.until().minus(pacer.ticks()));
    }
    Duration time = run.until().minus(run.from());
    return new Status.Finished(
        attempt
            .measurement()
            .outcome(stopped ? Outcome.CANCELLED : Outcome.SUCCESS)
            .addTimes(Measure.TOTAL, time)
            .cost(attempt.arm().price().bill(time))
            .note(attempt.key())
            .build());
  }

  @Override
  public void cancel(Attempt attempt) {
    Run run = runs.get(attempt.key());
    if (run != null && pacer.ticks().compareTo(run.until()) < 0) {
      cancelled.add(attempt.key());
      runs.put(attempt.key(), new Run(attempt, run.from(), pacer.ticks()));
    }
  }

  @Override
  public void release(Attempt attempt) {
    perhapsKill();
    held.remove(attempt.key());
    perhapsKill();
  }

  @Override
  public void close() {}
}
