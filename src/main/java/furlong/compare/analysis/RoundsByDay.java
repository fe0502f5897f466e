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

  /** A batch that runs past midnight has not seen another day's load. */
  private static final long LEAST_APART = Duration.ofHours(6).toSeconds();

  /** From the moment of each round, in seconds since the epoch. Days are UTC's. */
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

  /** With further rounds on the last day. */
  RoundsByDay plus(int more) {
    return new RoundsByDay(
        days, rounds + more, latest + more, squares + (2.0 * latest + more) * more);
  }

  /** What is left of one day's variance in the mean: 1 over the days, if they are even. */
  double share() {
    return squares / rounds / rounds;
  }
}
