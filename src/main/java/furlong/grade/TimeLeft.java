package furlong.grade;

import furlong.support.time.Pacer;
import java.time.Duration;
import java.time.Instant;

/** Estimates what remains of grading a repository, from how long its steps have taken. */
final class TimeLeft {
  private final Pacer pacer;
  private final Instant start;
  private Duration preparation = Duration.ZERO;
  private Duration changes = Duration.ZERO;
  private int changesDone;

  TimeLeft(Pacer pacer) {
    this.pacer = pacer;
    this.start = pacer.now();
  }

  private Duration elapsed() {
    return Duration.between(start, pacer.now());
  }

  /**
   * Gives the time so far. That covers two installs and a run of each command, and so is also the
   * estimate for replaying a commit.
   */
  Duration afterPreparation() {
    preparation = elapsed();
    return preparation;
  }

  void afterChange() {
    changes = elapsed().minus(preparation);
    changesDone++;
  }

  /** The end of a line of progress, such as {@code (about 3 min left)}. */
  String with(int changesLeft, int commitsLeft) {
    Duration left =
        changes
            .dividedBy(Math.max(1, changesDone))
            .multipliedBy(changesLeft)
            .plus(preparation.multipliedBy(commitsLeft));
    long seconds = (long) Math.ceil(left.toMillis() / 1000.0);
    return seconds == 0
        ? ""
        : " (about "
            + (seconds < 100 ? seconds + " s" : Math.round(seconds / 60.0) + " min")
            + " left)";
  }
}
