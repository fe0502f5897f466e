package furlong.compare.change;

import java.util.stream.IntStream;

/**
 * Which run a change began with, and the range in which that lies with about 95% confidence. Ranks
 * tell that there is a change, but not how far apart the levels are, so they can misplace even a
 * glaring change by a run. The place is therefore chosen by the likelihood of the times themselves.
 */
record ChangeLocation(int at, int earliest, int latest) {
  /**
   * Places whose log likelihood is this close to the best form a 97.5% set if the levels and the
   * noise are known (Siegmund, 1988). Half of the 5% is left for their being estimates.
   */
  private static final double PLAUSIBLE = 4.37;

  static ChangeLocation near(int[] values, int from, int rough, int to) {
    Sides sides = Sides.of(values, from, rough, to);
    double[] logs = sides.logs();
    double before = sides.before();
    double after = sides.after();
    double noise = sides.noise();
    // A stall counts for no more than an ordinary slow run does.
    double limit = Math.abs(after - before) / 2 + 2 * noise;
    double[] likelihood = new double[logs.length];
    for (int i = 1; i < logs.length; i++) {
      double offset = Math.max(-limit, Math.min(limit, logs[i - 1] - (before + after) / 2));
      likelihood[i] = likelihood[i - 1] + offset * (before - after) / (noise * noise);
    }
    int best = Math.max(RankScan.SHORTEST, Math.min(logs.length - RankScan.SHORTEST, rough - from));
    for (int i = RankScan.SHORTEST; i <= logs.length - RankScan.SHORTEST; i++) {
      best = likelihood[i] > likelihood[best] ? i : best;
    }
    double least = likelihood[best] - PLAUSIBLE;
    int[] plausible = IntStream.range(1, logs.length).filter(i -> likelihood[i] >= least).toArray();
    return new ChangeLocation(
        from + best, from + plausible[0], from + plausible[plausible.length - 1]);
  }
}
