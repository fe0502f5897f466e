package furlong.compare.change;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.statistics.descriptive.Median;

/**
 * The log times of a stretch of runs, with their median to each side of a split.
 *
 * @param noise the standard deviation around those medians, by an estimate that stalls do not move
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and millions of runs must not be boxed.
record Sides(double[] logs, double before, double after, double noise) {
  /**
   * The least noise that is assumed. Equal times come from a coarse clock, and do not mean that
   * there is no noise.
   */
  private static final double LEAST_NOISE = 0.005;

  /** Turns a median absolute deviation into a standard deviation. */
  private static final double MAD_TO_SD = 1.4826;

  static Sides of(int[] values, int from, int at, int to) {
    double[] logs = Arrays.stream(values, from, to).mapToDouble(Math::log).toArray();
    int split = at - from;
    double before = median(Arrays.copyOfRange(logs, 0, split));
    double after = median(Arrays.copyOfRange(logs, split, logs.length));
    double[] deviations =
        IntStream.range(0, logs.length)
            .mapToDouble(i -> Math.abs(logs[i] - (i < split ? before : after)))
            .toArray();
    return new Sides(logs, before, after, Math.max(LEAST_NOISE, MAD_TO_SD * median(deviations)));
  }

  private static double median(double[] values) {
    return Median.withDefaults().evaluate(values);
  }
}
