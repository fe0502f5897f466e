package furlong.compare.change;

import java.util.Arrays;

/**
 * The ranks of a stretch of runs, and the best place to split it: where Wilcoxon's rank-sum
 * statistic is largest (Lausen and Schumacher, "Maximally selected rank statistics", 1992). An
 * outlier has only the highest rank, however far out it lies.
 */
public final class RankScan {
  /** A level must hold for this many runs to count as lasting. */
  public static final int SHORTEST = 8;

  private final int origin;
  private final double[] sums;
  private final double[] squares;

  /**
   * The first run after a change, and the chance of so clear a split anywhere in a steady stretch.
   */
  record Split(int at, double p) {}

  /** Ranks the values from {@code from} up to {@code to}. Equal values share their mean rank. */
  RankScan(int[] values, int from, int to) {
    int count = to - from;
    long[] order = new long[count];
    for (int i = 0; i < count; i++) {
      order[i] = (long) values[from + i] << 32 | i;
    }
    Arrays.sort(order);
    origin = from;
    sums = new double[count + 1];
    squares = new double[count + 1];
    for (int first = 0, next = 0; first < count; first = next) {
      while (next < count && order[next] >> 32 == order[first] >> 32) {
        next++;
      }
      for (int i = first; i < next; i++) {
        sums[(int) order[i] + 1] = (first + next - count) / 2.0;
      }
    }
    for (int i = 1; i <= count; i++) {
      squares[i] = squares[i - 1] + sums[i] * sums[i];
      sums[i] += sums[i - 1];
    }
  }

  /** The best split of a window of the stretch, which must hold twice {@link #SHORTEST} runs. */
  Split best(int from, int to) {
    int best = from + SHORTEST;
    double most = 0;
    for (int at = from + SHORTEST; at <= to - SHORTEST; at++) {
      double score = score(from, at, to);
      if (score > most) {
        most = score;
        best = at;
      }
    }
    double z = Math.sqrt(most * scale(from, to));
    return new Split(best, chance(z, to - from));
  }

  private double score(int from, int at, int to) {
    double excess = sum(sums, from, at) * (to - from) - sum(sums, from, to) * (at - from);
    return excess * excess / ((double) (at - from) * (to - at));
  }

  /**
   * The factor that turns a score into a squared standard normal deviate, if every order of the
   * window's runs is equally likely.
   */
  private double scale(int from, int to) {
    double count = to - from;
    double total = sum(sums, from, to);
    double spread = sum(squares, from, to) - total * total / count;
    return spread < 0.1 ? 0 : (count - 1) / (count * spread);
  }

  private double sum(double[] running, int from, int to) {
    return running[to - origin] - running[from - origin];
  }

  /**
   * The chance that a steady stretch has a split this clear anywhere, by Miller and Siegmund's
   * (1982) approximation. It errs on the safe side for a finite series.
   */
  private static double chance(double z, int count) {
    if (z < 2) {
      return 1;
    }
    double density = Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI);
    double span = 2 * Math.log((double) (count - SHORTEST) / SHORTEST);
    return Math.min(1, density * ((z - 1 / z) * span + 4 / z));
  }
}
