package furlong.trend.analysis;

import furlong.compare.change.RankScan;
import furlong.model.CommandId;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Everything that {@code trend} found.
 *
 * @param series first those that stopped passing, then those that are still slower, by the time
 *     that this adds in a month
 * @param otherBranches how many imported jobs were left out for their branch
 * @param branchGuessed whether a branch was taken for the default by its name
 * @param withoutRuns the jobs that came without their runs, and so may be a fork's
 * @param unusable how many successful records had no date, or not the time that is followed
 * @param futureDated how many records are dated in the future
 */
public record Trends(
    TrendQuestion question,
    List<Series> series,
    long otherBranches,
    boolean branchGuessed,
    long withoutRuns,
    long unusable,
    long futureDated) {
  /** The fewest successful runs in which a change can be found. */
  public static final int FEWEST_RUNS = 2 * RankScan.SHORTEST;

  static final double GATE_ERROR_RATE = 0.05;

  /** What a series is of. A text that does not apply is empty. */
  public record Subject(
      String source,
      String repository,
      CommandId command,
      String provider,
      String machineType,
      @Nullable Boolean coldRun) {}

  /** One successful run. */
  public record Run(int index, Instant at, long ms, String commit) {}

  /** The median of the runs between two changes. */
  public record Level(Run first, Run last, long medianMs) {}

  /** A step or phase, with its median to each side of a change. */
  public record Part(String name, long beforeMs, long afterMs) {}

  /**
   * A lasting change, best placed between the runs {@code before} and {@code after}.
   *
   * @param notBefore with {@code notAfter}, the runs between which it lies with about 95%
   *     confidence
   * @param ratio after over before, so above 1 is slower
   * @param now the level at the end of the series, over that before the change
   * @param p the chance of so clear a change anywhere in a steady stretch of this length
   * @param stands whether the series has stayed beyond the margin ever since, on that side of its
   *     earlier level
   * @param moved the parts that account for it, the largest first
   */
  public record Change(
      Run before,
      Run after,
      Run notBefore,
      Run notAfter,
      int runsBefore,
      int runsAfter,
      long beforeMs,
      long afterMs,
      double ratio,
      double low,
      double high,
      double now,
      double p,
      boolean recent,
      boolean stands,
      List<Part> moved) {
    public boolean slower() {
      return ratio > 1;
    }

    boolean alarming() {
      return slower() && recent && stands;
    }
  }

  /**
   * A series' last runs, all of which failed or timed out.
   *
   * @param commitBefore that of its last success; empty if there is none, or it is not known
   * @param p the chance of so many in a row, at its earlier rate of failure
   */
  public record Stopped(
      int runs, Instant since, String commitBefore, String commitAfter, double p, boolean recent) {}

  /**
   * One workload on one provider.
   *
   * @param retired whether it has long been silent, so that its slowdowns cost nothing now
   * @param outline the medians of equal stretches of its runs, for a sparkline
   * @param sample evenly spaced runs for a chart; all of them in a short series
   */
  public record Series(
      Subject subject,
      int runs,
      int failures,
      boolean retired,
      @Nullable Stopped stopped,
      List<Level> levels,
      List<Change> changes,
      List<Long> outline,
      List<Run> sample) {
    public boolean longEnough() {
      return runs >= FEWEST_RUNS;
    }

    /**
     * The time that its slowdown adds in 30 days, at the rate at which it has run; 0 without one.
     */
    public double monthlyAddedMs() {
      return slowdown()
          .map(
              change ->
                  change.beforeMs()
                      * (change.now() - 1)
                      * runs
                      * Duration.ofDays(30).toMillis()
                      / Math.max(
                          Duration.ofDays(1).toMillis(),
                          Duration.between(
                                  levels.get(0).first().at(),
                                  levels.get(levels.size() - 1).last().at())
                              .toMillis()))
          .orElse(0.0);
    }

    /** Of the slowdowns that stand, the one since which the series has slowed the most. */
    public Optional<Change> slowdown() {
      return changes.stream()
          .filter(change -> !retired && change.slower() && change.stands())
          .max(Comparator.comparingDouble(Change::now));
    }

    /**
     * Whether the series fails the gate. A streak of failures that is as long as a level always
     * does, however many series share the error rate.
     */
    private boolean breaches(double level) {
      return (stopped != null
              && stopped.recent
              && (stopped.p <= level || stopped.runs >= RankScan.SHORTEST))
          || changes.stream().anyMatch(change -> change.alarming() && change.p() <= level);
    }
  }

  public long judged() {
    return series.stream().filter(Series::longEnough).count();
  }

  /** The largest {@code p} that fails the gate, whose error rate all series share. */
  public double gateLevel() {
    return GATE_ERROR_RATE / Math.max(1, judged());
  }

  /** The series that recently stopped passing or got slower, clearly enough to fail the gate. */
  public List<Series> breaches() {
    double level = gateLevel();
    return series.stream().filter(one -> one.breaches(level)).toList();
  }

  /** A gate with nothing to judge must not look like one that passed. */
  public boolean passesGate() {
    return judged() > 0 && breaches().isEmpty();
  }
}
