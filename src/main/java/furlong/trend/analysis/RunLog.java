package furlong.trend.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.model.Breakdown;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.model.Samples;
import furlong.model.Span;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The successful runs of one series in the ledger's order, kept column by column since there may be
 * millions.
 */
final class RunLog {
  final Trends.Subject subject;
  int failures;

  /**
   * The dated runs that failed or timed out. Cancelled runs are left out, since they say nothing of
   * the code.
   */
  final List<Mark> failed = new ArrayList<>();

  private final Samples moments = new Samples();
  private final Samples times = new Samples();
  private final List<String> commits = new ArrayList<>();
  private final Samples firstParts = new Samples();
  private final List<String> partNames = new ArrayList<>();
  private final Samples partTimes = new Samples();
  private final Map<String, String> texts;

  /** When a run ended, and of which commit it was. */
  record Mark(long moment, String commit) {}

  /** {@code texts} is shared by all series, so that each name and commit is held once. */
  RunLog(Trends.Subject subject, Map<String, String> texts) {
    this.subject = subject;
    this.texts = texts;
  }

  void add(Instant at, long ms, Measurement run) {
    moments.add(at.toEpochMilli());
    times.add(Math.min(ms, Integer.MAX_VALUE));
    commits.add(shared(run.subject().repository().head()));
    firstParts.add(partNames.size());
    boolean stepped = !run.steps().isEmpty();
    for (Span step : run.steps()) {
      part(step.name(), step.skipped() ? Duration.ZERO : step.time());
    }
    Breakdown spent = requireNonNull(run.breakdown());
    for (Span phase : spent.runnerPhases()) {
      part(
          phase.name(),
          stepped && phase.name().equals(Breakdown.COMMAND) ? Duration.ZERO : phase.time());
    }
    if (spent.runnerPhases().isEmpty()) {
      part("workspace.sync", spent.sync());
      part(Breakdown.COMMAND, stepped ? Duration.ZERO : spent.command());
    }
  }

  void addFailure(Measurement run) {
    failures++;
    if (run.endedAt() != null && run.outcome() != Outcome.CANCELLED) {
      failed.add(new Mark(run.endedAt().toEpochMilli(), shared(run.subject().repository().head())));
    }
  }

  int size() {
    return times.size();
  }

  long moment(int run) {
    return moments.get(run);
  }

  int time(int run) {
    return (int) times.get(run);
  }

  String commit(int run) {
    return commits.get(run);
  }

  /** The run's time in each step or phase; empty if it has none. */
  Map<String, Long> parts(int run) {
    Map<String, Long> parts = new HashMap<>();
    long end = run + 1 < size() ? firstParts.get(run + 1) : partNames.size();
    for (int part = (int) firstParts.get(run); part < end; part++) {
      parts.merge(partNames.get(part), partTimes.get(part), Long::sum);
    }
    return parts;
  }

  /** The runs' numbers, in the order of their commits and then of their times. */
  int[] inOrderOf(CommitOrder commitOrder) {
    long[] places =
        IntStream.range(0, size())
            .mapToLong(run -> commitOrder.place(commit(run), moment(run)))
            .toArray();
    return IntStream.range(0, size())
        .boxed()
        .sorted(
            Comparator.<Integer>comparingLong(run -> places[run]).thenComparingLong(this::moment))
        .mapToInt(run -> run)
        .toArray();
  }

  /**
   * The moments of the runs in the given order. A late run of an old commit is dated back to its
   * place, so that the moments never go backwards.
   */
  long[] moments(int[] order) {
    long[] dated = Arrays.stream(order).mapToLong(this::moment).toArray();
    for (int run = dated.length - 2; run >= 0; run--) {
      dated[run] = Math.min(dated[run], dated[run + 1]);
    }
    return dated;
  }

  private void part(String name, Duration time) {
    long ms = time.toMillis();
    if (ms > 0 && !name.isBlank()) {
      partNames.add(shared(name.strip()));
      partTimes.add(Math.min(ms, Integer.MAX_VALUE));
    }
  }

  private String shared(String text) {
    return requireNonNullElse(texts.putIfAbsent(text, text), text);
  }
}
