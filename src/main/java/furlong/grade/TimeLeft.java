package furlong.grade;

import furlong.support.time.Pacer;
import java.time.Duration;
import java.time.Instant;

/** Estimates what remains of grading a repository, from how long its steps have taken. */
final class TimeLeft {
  /** With bisecting and confirming, about this many full runs are spent on each green. */
  private static final double FULL_RUNS_PER_GREEN = 0.7;

  private final Pacer pacer;
  private final Instant start;
  private Instant stepStart;
  private double fullRunSeconds;
  private double selectorSeconds;
  private double commitSeconds;
  private int commitsLeft;

  TimeLeft(Pacer pacer) {
    this.pacer = pacer;
    this.start = pacer.now();
    this.stepStart = start;
  }

  void beginStep() {
    stepStart = pacer.now();
  }

  void afterFullRun() {
    fullRunSeconds = endStep();
  }

  /**
   * Gives the time so far. That covers two installs and a run of each command, and so is also the
   * estimate for replaying a commit.
   */
  Duration afterPreparation(int commits) {
    beginStep();
    Duration preparation = Duration.between(start, stepStart);
    commitSeconds = preparation.toMillis() / 1000.0;
    commitsLeft = commits;
    return preparation;
  }

  /**
   * The end of a line of progress, such as {@code (about 3 min left)}. The next two methods give
   * the same for the later stages.
   */
  String afterSelector(int done, int cases, int greens) {
    selectorSeconds += endStep();
    return left(selectorSeconds / done * (cases - done), (double) greens / done * cases);
  }

  String withUndecided(int greens) {
    return left(0, greens);
  }

  String afterCommit() {
    commitSeconds = endStep();
    commitsLeft--;
    return left(0, 0);
  }

  private double endStep() {
    Instant began = stepStart;
    beginStep();
    return Duration.between(began, stepStart).toMillis() / 1000.0;
  }

  private String left(double forSelector, double greens) {
    long seconds =
        (long)
            Math.ceil(
                forSelector
                    + greens * FULL_RUNS_PER_GREEN * fullRunSeconds
                    + commitsLeft * commitSeconds);
    return seconds == 0
        ? ""
        : " (about "
            + (seconds < 100 ? seconds + " s" : Math.round(seconds / 60.0) + " min")
            + " left)";
  }
}
