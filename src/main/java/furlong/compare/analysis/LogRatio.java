package furlong.compare.analysis;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * An estimate of the logarithm of arm over baseline, with its errors.
 *
 * @param variance of the mean, from the spread of the rounds
 * @param freedom the degrees of freedom of that variance
 * @param allowance added to each side of an interval, for a bias that averaging does not shrink
 * @param drift the variance that comes from having seen only some days
 */
record LogRatio(double mean, double variance, double freedom, double allowance, double drift) {
  /**
   * The largest exponent of an interval's end. Three wild rounds at a strict level could otherwise
   * reach past the largest double.
   */
  private static final double FINITE = 700;

  private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);

  /** A quantile is found by a search, and the same few are asked for again and again. */
  private static final Map<Quantile, Double> QUANTILES = new ConcurrentHashMap<>();

  private record Quantile(int freedom, double level) {}

  /** The mean of logarithms. {@code floorSquared} is added to their squared deviations. */
  static LogRatio meanOf(double[] values, double floorSquared, double drift) {
    double sum = 0;
    for (double value : values) {
      sum += value;
    }
    int n = values.length;
    double squares = floorSquared;
    for (double value : values) {
      squares += (value - sum / n) * (value - sum / n);
    }
    return of(sum / n, squares, n, drift);
  }

  static LogRatio of(double mean, double squares, int rounds, double drift) {
    int freedom = Math.max(1, rounds - 1);
    return new LogRatio(mean, squares / rounds / freedom, freedom, 0, drift);
  }

  /** Welch's estimate, from two samples that have no rounds in common. */
  LogRatio over(LogRatio bottom) {
    return combine(
        mean - bottom.mean, List.of(this, bottom), new double[] {1, 1}, 0, drift + bottom.drift);
  }

  /**
   * The errors of several cells, around the figure that they give together. A runner's slow day
   * shows in all its work, so more cells do not shrink the drift.
   *
   * @param stoppedEarly whether cells could stop on a strong result. Such cells overstate it
   *     slightly, all in the same direction, and half of a typical cell's standard error covers
   *     that.
   */
  static LogRatio across(
      double mean, List<LogRatio> cells, double[] weights, boolean stoppedEarly) {
    double error = 0;
    double drift = 0;
    for (int i = 0; i < weights.length; i++) {
      error += weights[i] * Math.sqrt(cells.get(i).variance);
      drift = Math.max(drift, cells.get(i).drift);
    }
    double allowance = stoppedEarly ? error / 2 * (1 - 1.0 / cells.size()) : 0;
    return combine(mean, cells, weights, allowance, drift);
  }

  /** This estimate without drift, which then describes only the period that was measured. */
  LogRatio period() {
    return new LogRatio(mean, variance, freedom, allowance, 0);
  }

  double ratio() {
    return Math.exp(mean);
  }

  double low(EvidenceThreshold threshold) {
    return Math.exp(Math.max(-FINITE, mean - halfWidth(threshold)));
  }

  double high(EvidenceThreshold threshold) {
    return Math.exp(Math.min(FINITE, mean + halfWidth(threshold)));
  }

  Finding finding(EvidenceThreshold threshold) {
    if (Math.abs(mean) > halfWidth(threshold)) {
      return mean < 0 ? Finding.FASTER : Finding.SLOWER;
    }
    return insideMargin(threshold) ? Finding.EQUIVALENT : Finding.UNDECIDED;
  }

  /** Whether a slowdown beyond the margin is neither shown nor ruled out. */
  boolean straddlesMargin(EvidenceThreshold threshold) {
    return !beyondMargin(threshold) && high(threshold.forOneEnd()) > 1 + threshold.margin();
  }

  /**
   * Whether the arm is shown slower, and by more than the margin. Only a slowdown can pass the
   * margin, so that second test is one-sided.
   */
  boolean beyondMargin(EvidenceThreshold threshold) {
    return low(threshold) > 1 && low(threshold.forOneEnd()) > 1 + threshold.margin();
  }

  LogRatio movedBy(double move) {
    return new LogRatio(mean + move, variance, freedom, allowance, drift);
  }

  boolean insideMargin(EvidenceThreshold threshold) {
    return halfWidth(threshold)
        <= Math.min(Math.log1p(threshold.margin()) - mean, mean - Math.log1p(-threshold.margin()));
  }

  /** Half the width of the interval. */
  double halfWidth(EvidenceThreshold threshold) {
    int whole = Math.max(1, (int) (freedom + 1e-9));
    double t =
        QUANTILES.computeIfAbsent(
            new Quantile(whole, threshold.level(whole + 1)),
            q -> TDistribution.of(q.freedom).inverseSurvivalProbability(q.level / 2));
    double period = t * Math.sqrt(variance) + allowance;
    if (drift == 0) {
      return period;
    }
    double z = NORMAL.inverseSurvivalProbability(threshold.driftLevel() / 2);
    return Math.sqrt(period * period + z * z * drift);
  }

  /** The weighted sum of independent estimates, with Satterthwaite's degrees of freedom. */
  private static LogRatio combine(
      double mean, List<LogRatio> parts, double[] weights, double allowance, double drift) {
    double variance = 0;
    double squaresOverFreedom = 0;
    for (int i = 0; i < weights.length; i++) {
      double part = parts.get(i).variance * weights[i] * weights[i];
      variance += part;
      squaresOverFreedom += part * part / parts.get(i).freedom;
    }
    return new LogRatio(mean, variance, variance * variance / squaresOverFreedom, allowance, drift);
  }
}
