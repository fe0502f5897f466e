package furlong.compare.change;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * Whether a change is larger than a runner's slow and fast days explain. The runs of one day share
 * that day's speed, so each day counts once, as the mean of its runs.
 *
 * @param difference between the two sides' means of days, in log time
 * @param error its standard error; 0 if all runs are of one day, and have no drift between them
 * @param days on both sides together
 */
record DayTest(double difference, double error, int days) {
  /**
   * A real runner's standard deviation between days. It is weighed with the series' own as if it
   * came from {@link #PRIOR_DAYS} days.
   */
  private static final double USUAL_DRIFT = 0.06;

  private static final int PRIOR_DAYS = 4;

  /**
   * A change must be this many standard errors. That is more than the usual two, because the best
   * of many places was searched for.
   */
  private static final double CLEAR = 4;

  /**
   * A run counts as at most this many times the noise from its side's median, so that one stall
   * does not move a day's mean far.
   */
  private static final double CLIP = 3;

  static DayTest of(int[] values, int[] days, int from, int at, int to) {
    if (Arrays.stream(days, from, to).allMatch(day -> day == days[from])) {
      return new DayTest(0, 0, 1);
    }
    Sides sides = Sides.of(values, from, at, to);
    Map<Integer, double[]> before = new HashMap<>();
    Map<Integer, double[]> after = new HashMap<>();
    double limit = CLIP * sides.noise();
    for (int run = from; run < to; run++) {
      double median = run < at ? sides.before() : sides.after();
      double[] sum = (run < at ? before : after).computeIfAbsent(days[run], day -> new double[2]);
      sum[0] += Math.max(median - limit, Math.min(median + limit, sides.logs()[run - from]));
      sum[1]++;
    }
    double[] then = means(before.values());
    double[] now = means(after.values());
    int count = then.length + now.length;
    double variance =
        (squares(then) + squares(now) + PRIOR_DAYS * USUAL_DRIFT * USUAL_DRIFT)
            / (count - 2 + PRIOR_DAYS);
    return new DayTest(
        mean(now) - mean(then),
        Math.sqrt(variance * (1.0 / then.length + 1.0 / now.length)),
        count);
  }

  boolean passes() {
    return Math.abs(difference) >= CLEAR * error;
  }

  /** The chance of so large a difference between any two of the days, by drift alone. */
  double p() {
    return error == 0
        ? 0
        : 2
            * (days - 1)
            * TDistribution.of(days - 2 + PRIOR_DAYS)
                .survivalProbability(Math.abs(difference) / error);
  }

  private static double[] means(Collection<double[]> sums) {
    return sums.stream().mapToDouble(sum -> sum[0] / sum[1]).toArray();
  }

  private static double mean(double[] values) {
    return Arrays.stream(values).average().orElseThrow();
  }

  private static double squares(double[] values) {
    double mean = mean(values);
    return Arrays.stream(values).map(value -> (value - mean) * (value - mean)).sum();
  }
}
