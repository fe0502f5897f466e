package furlong.analysis.trend;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.statistics.descriptive.Median;

/**
 * Which run a change began with, and the range in which it lies with about 95% confidence. Ranks
 * tell that there is a change, but not how far apart the levels are, so they can miss even a
 * glaring one by a run. This goes by the times themselves.
 */
record ChangeLocation(int at, int earliest, int latest) {
  /**
   * Places whose log likelihood is this close to the best form a 97.5% set if the levels and the
   * noise are known (Siegmund, 1988). Half of the 5% is left for their being estimates.
   */
  private static final double PLAUSIBLE = 4.37;

  /** Equal times come from a coarse clock, and do not mean that there is no noise. */
  private static final double LEAST_NOISE = 0.005;

  /** Turns a median absolute deviation into a standard deviation. */
  private static final double MAD_TO_SD = 1.4826;

  static ChangeLocation near(int[] values, int from, int rough, int to) {
    double[] logs = Arrays.stream(values, from, to).mapToDouble(Math::log).toArray();
    int split = rough - from;
    double before = median(Arrays.copyOfRange(logs, 0, split));
    double after = median(Arrays.copyOfRange(logs, split, logs.length));
    double noise =
        Math.max(
            LEAST_NOISE,
            MAD_TO_SD
                * median(
                    IntStream.range(0, logs.length)
                        .mapToDouble(i -> Math.abs(logs[i] - (i < split ? before : after)))
                        .toArray()));
    // A stall counts for no more than an ordinary slow run does.
    double limit = Math.abs(after - before) / 2 + 2 * noise;
    double[] likelihood = new double[logs.length];
    for (int i = 1; i < logs.length; i++) {
      double offset = Math.max(-limit, Math.min(limit, logs[i - 1] - (before + after) / 2));
      likelihood[i] = likelihood[i - 1] + offset * (before - after) / (noise * noise);
    }
    int best = split;
    for (int i = RankScan.SHORTEST; i <= logs.length - RankScan.SHORTEST; i++) {
      best = likelihood[i] > likelihood[best] ? i : best;
    }
    double least = likelihood[best] - PLAUSIBLE;
    int[] plausible = IntStream.range(1, logs.length).filter(i -> likelihood[i] >= least).toArray();
    return new ChangeLocation(
        from + best, from + plausible[0], from + plausible[plausible.length - 1]);
  }

  private static double median(double[] values) {
    return Median.withDefaults().evaluate(values);
  }
}
