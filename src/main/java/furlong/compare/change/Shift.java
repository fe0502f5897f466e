package furlong.compare.change;

import java.util.Arrays;

/**
 * The size of a change: the time after it over the time before, by the Hodges-Lehmann estimate,
 * with the 95% interval that goes with Wilcoxon's test.
 */
public record Shift(double ratio, double low, double high) {
  static Shift between(int[] values, int from, int at, int to) {
    double[] before = sortedLogs(values, from, at);
    double[] after = sortedLogs(values, at, to);
    long pairs = (long) before.length * after.length;
    long outer =
        Math.max(1, (long) (pairs / 2.0 - 1.96 * Math.sqrt(pairs * (to - from + 1) / 12.0)));
    double middle =
        (difference(before, after, (pairs + 1) / 2) + difference(before, after, pairs / 2 + 1)) / 2;
    return new Shift(
        ratio(middle),
        ratio(difference(before, after, outer)),
        ratio(difference(before, after, pairs + 1 - outer)));
  }

  /**
   * Widens the interval to hold that of another place. The likeliest place is the one that makes
   * the shift look largest, so its own interval is too narrow.
   */
  Shift spanning(Shift other) {
    return new Shift(ratio, Math.min(low, other.low), Math.max(high, other.high));
  }

  /** Whether there is a shift, and one of at least this share. */
  boolean exceeds(double margin) {
    return (low > 1 && ratio >= 1 + margin) || (high < 1 && ratio <= 1 - margin);
  }

  /** The rank-th smallest of all differences, found by halving so that they need not be listed. */
  private static double difference(double[] before, double[] after, long rank) {
    double low = after[0] - before[before.length - 1];
    double high = after[after.length - 1] - before[0];
    while (high - low > 1e-10) {
      double middle = (low + high) / 2;
      long atMost = 0;
      int below = 0;
      for (double value : before) {
        while (below < after.length && after[below] - value <= middle) {
          below++;
        }
        atMost += below;
      }
      if (atMost >= rank) {
        high = middle;
      } else {
        low = middle;
      }
    }
    return high;
  }

  /** The ratio for a logarithm. It is rounded, so that no shift at all gives exactly 1. */
  private static double ratio(double logarithm) {
    return Math.rint(Math.exp(logarithm) * 1e8) / 1e8;
  }

  private static double[] sortedLogs(int[] values, int from, int to) {
    return Arrays.stream(values, from, to).mapToDouble(Math::log).sorted().toArray();
  }
}
