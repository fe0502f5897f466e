package furlong.compare.analysis;

import java.time.Duration;
import java.util.Arrays;

/**
 * How rounds are spread over days.
 *
 * @param latest the rounds of the last day
 * @param squares the sum of the squares of each day's rounds
 */
record RoundsByDay(int days, int rounds, int latest, double squares) {
  static final RoundsByDay NONE = new RoundsByDay(0, 0, 0, 0);

  private static final long DAY = Duration.ofDays(1).toSeconds();

  /**
   * A new day begins no sooner than this after the last began, since a batch that runs past
   * midnight has not seen another day's load.
   */
  private static final long LEAST_APART = Duration.ofHours(6).toSeconds();

  /** Counts the rounds by UTC's days, from the moment of each in seconds since the epoch. */
  static RoundsByDay of(long[] moments) {
    Arrays.sort(moments);
    RoundsByDay byDay = NONE;
    long began = 0;
    for (long moment : moments) {
      if (byDay.days == 0
          || (Math.floorDiv(moment, DAY) != Math.floorDiv(began, DAY)
              && moment - began >= LEAST_APART)) {
        began = moment;
        byDay = new RoundsByDay(byDay.days + 1, byDay.rounds, 0, byDay.squares);
      }
      byDay = byDay.plus(1);
    }
    return byDay;
  }

  /** These rounds with further ones on the last day. */
  RoundsByDay plus(int more) {
    return new RoundsByDay(
        days, rounds + more, latest + more, squares + (2.0 * latest + more) * more);
  }

  /**
   * The share of one day's variance that is left in the mean. It is 1 for one day, and a third for
   * three days with equally many rounds.
   */
  double share() {
    return squares / rounds / rounds;
  }
}
