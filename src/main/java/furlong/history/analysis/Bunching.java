package furlong.history.analysis;

import java.time.Duration;
import java.util.Arrays;

/** Tells a history that lacks its older runs from one that was quiet, where no fact does. */
public final class Bunching {
  private static final double UNLIKELY = 0.005;
  private static final long DAY_SECONDS = 86_400;

  /**
   * One day's runs come in bursts, so that only this many of them are as much evidence as another
   * day.
   */
  private static final int RUNS_LIKE_A_DAY = 20;

  private static final int MOST_DAYS_FROM_RUNS = 5;

  private Bunching() {}

  /**
   * Whether runs that came at random over a whole time would hardly all have come in its last part.
   *
   * @param times of the runs, in seconds since the epoch
   */
  public static boolean isBeyondChance(long[] times, Duration part, Duration whole) {
    long days =
        Math.max(
            Arrays.stream(times).map(time -> time / DAY_SECONDS).distinct().count(),
            Math.min(MOST_DAYS_FROM_RUNS, times.length / RUNS_LIKE_A_DAY));
    return days > 1
        && Math.pow((double) part.toSeconds() / Math.max(1, whole.toSeconds()), (double) days)
            < UNLIKELY;
  }
}
