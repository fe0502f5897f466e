package furlong.analysis.comparison;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import org.apache.commons.statistics.distribution.TDistribution;
import org.jspecify.annotations.Nullable;

/**
 * An estimate of the logarithm of arm over baseline, with its sampling error.
 *
 * @param variance of the mean
 * @param freedom the degrees of freedom of that variance
 * @param allowance added to each side of an interval, for a bias that averaging does not shrink
 */
record LogRatio(double mean, double variance, double freedom, double allowance) {
  /**
   * Added to every sum of squared deviations. A few rounds can agree by chance, on a coarse clock
   * or between rare stalls, and an interval from their spread alone would be far too narrow.
   */
  static final double UNSEEN_SPREAD = 0.06 * 0.06;

  private static final int MOST_ROUNDS_FORESEEN = 1000;

  /** Three wild rounds at a strict level can reach past the largest double. */
  private static final double FINITE = 700;

  /** A quantile is found by a search, and the same few are asked for again and again. */
  private static final Map<Quantile, Double> QUANTILES = new ConcurrentHashMap<>();

  private record Quantile(int freedom, double level) {}

  /** From one log ratio for each round. */
  static LogRatio paired(double[] rounds) {
    return meanOf(rounds, UNSEEN_SPREAD);
  }

  /** Welch's estimate, from the logarithms of two samples that have no rounds in common. */
  static LogRatio unpaired(double[] arm, double[] baseline) {
    LogRatio top = meanOf(arm, UNSEEN_SPREAD / 2);
    LogRatio bottom = meanOf(baseline, UNSEEN_SPREAD / 2);
    return combine(top.mean - bottom.mean, List.of(top, bottom), 1, 0);
  }

  /**
   * The mean of several cells' estimates, each with the same weight.
   *
   * @param stoppedEarly cells that stop on a strong result overstate it slightly, all in the same
   *     direction; half of a typical cell's standard error covers that
   */
  static LogRatio average(List<LogRatio> cells, boolean stoppedEarly) {
    double mean = cells.stream().mapToDouble(LogRatio::mean).sum() / cells.size();
    double error = cells.stream().mapToDouble(c -> Math.sqrt(c.variance)).sum() / cells.size();
    double allowance = stoppedEarly ? error / 2 * (1 - 1.0 / cells.size()) : 0;
    return combine(mean, cells, 1.0 / cells.size(), allowance);
  }

  double ratio() {
    return Math.exp(mean);
  }

  double low(EvidenceThreshold standard) {
    return Math.exp(Math.max(-FINITE, mean - reach(standard)));
  }

  double high(EvidenceThreshold standard) {
    return Math.exp(Math.min(FINITE, mean + reach(standard)));
  }

  Finding finding(EvidenceThreshold standard) {
    double reach = reach(standard);
    if (Math.abs(mean) > reach) {
      return mean < 0 ? Finding.FASTER : Finding.SLOWER;
    }
    return reach <= roomInMargin(standard) ? Finding.EQUIVALENT : Finding.UNDECIDED;
  }

  /** How many more rounds would give a finding if the mean and the spread stay as they are. */
  @Nullable Integer moreRounds(int rounds, EvidenceThreshold standard) {
    double wanted = Math.max(Math.abs(mean), roomInMargin(standard));
    double spread = Math.max(0, variance * rounds - UNSEEN_SPREAD / (rounds - 1));
    IntPredicate enough =
        n ->
            new LogRatio(mean, (spread + UNSEEN_SPREAD / (n - 1)) / n, n - 1, 0).reach(standard)
                < wanted;
    int more = 1;
    while (more <= MOST_ROUNDS_FORESEEN && !enough.test(rounds + more)) {
      more += 1 + more / 8;
    }
    return more <= MOST_ROUNDS_FORESEEN ? more : null;
  }

  private double roomInMargin(EvidenceThreshold standard) {
    return Math.min(Math.log1p(standard.margin()) - mean, mean - Math.log1p(-standard.margin()));
  }

  private double reach(EvidenceThreshold standard) {
    Quantile quantile = new Quantile(Math.max(1, (int) (freedom + 1e-9)), standard.level());
    double t =
        QUANTILES.computeIfAbsent(
            quantile, q -> TDistribution.of(q.freedom).inverseSurvivalProbability(q.level / 2));
    return t * Math.sqrt(variance) + allowance;
  }

  private static LogRatio meanOf(double[] values, double unseen) {
    double sum = 0;
    for (double value : values) {
      sum += value;
    }
    int n = values.length;
    double squares = unseen;
    for (double value : values) {
      squares += (value - sum / n) * (value - sum / n);
    }
    return new LogRatio(sum / n, squares / n / Math.max(1, n - 1), Math.max(1, n - 1), 0);
  }

  /** Independent parts of equal weight, with Satterthwaite's degrees of freedom. */
  private static LogRatio combine(
      double mean, List<LogRatio> parts, double weight, double allowance) {
    double variance = parts.stream().mapToDouble(LogRatio::variance).sum();
    double doubt = parts.stream().mapToDouble(p -> p.variance * p.variance / p.freedom).sum();
    return new LogRatio(mean, variance * weight * weight, variance * variance / doubt, allowance);
  }
}
