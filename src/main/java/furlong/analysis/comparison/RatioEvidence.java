package furlong.analysis.comparison;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What two arms' passed attempts show of their ratio.
 *
 * @param rounds those that the estimate uses; unpaired, the size of the smaller sample
 * @param zeros the rounds or attempts left out because a value of 0 has no ratio
 * @param identical whether both arms gave the very same value every time
 */
record RatioEvidence(
    @Nullable LogRatio estimate, int rounds, boolean paired, int zeros, boolean identical) {
  static final RatioEvidence NONE = new RatioEvidence(null, 0, true, 0, false);

  /** Pairs by round, unless too few rounds pair and the arms also ran apart. */
  static RatioEvidence of(
      ArmMeasurements arm, ArmMeasurements baseline, Metric metric, int fewestRounds) {
    RatioEvidence paired = paired(byRound(arm, metric), byRound(baseline, metric));
    return paired.rounds >= fewestRounds || !ranApart(arm, baseline)
        ? paired
        : unpaired(arm.values(metric), baseline.values(metric));
  }

  /** Whether each arm has attempts that the other had no chance to be paired with. */
  private static boolean ranApart(ArmMeasurements arm, ArmMeasurements baseline) {
    return !batches(arm).equals(batches(baseline))
        || Stream.concat(arm.all().stream(), baseline.all().stream()).anyMatch(t -> !t.inRound());
  }

  private static Set<Integer> batches(ArmMeasurements arm) {
    return arm.all().stream().map(BatchMeasurement::batch).collect(Collectors.toSet());
  }

  /** The sum and the count of each round's logarithms: a file may hold a round twice. */
  private static Map<Long, double[]> byRound(ArmMeasurements arm, Metric metric) {
    Map<Long, double[]> rounds = new LinkedHashMap<>();
    for (BatchMeasurement trial : arm.passed()) {
      Double value = metric.valueOf(trial.run());
      if (value != null && trial.inRound()) {
        double[] logs = rounds.computeIfAbsent(trial.round(), round -> new double[2]);
        logs[0] += Math.log(value);
        logs[1]++;
      }
    }
    return rounds;
  }

  private static RatioEvidence paired(Map<Long, double[]> arm, Map<Long, double[]> baseline) {
    double[] ratios = new double[arm.size()];
    int rounds = 0;
    int zeros = 0;
    boolean identical = true;
    for (Map.Entry<Long, double[]> round : arm.entrySet()) {
      double[] top = round.getValue();
      double[] bottom = baseline.get(round.getKey());
      if (bottom != null) {
        double ratio = top[0] / top[1] - bottom[0] / bottom[1];
        if (Double.isFinite(ratio)) {
          ratios[rounds++] = ratio;
          identical &= ratio == 0;
        } else {
          zeros++;
        }
      }
    }
    LogRatio estimate = rounds == 0 ? null : LogRatio.paired(Arrays.copyOf(ratios, rounds));
    return new RatioEvidence(estimate, rounds, true, zeros, identical);
  }

  private static RatioEvidence unpaired(double[] arm, double[] baseline) {
    double[] top = logs(arm);
    double[] bottom = logs(baseline);
    int size = Math.min(top.length, bottom.length);
    return new RatioEvidence(
        size == 0 ? null : LogRatio.unpaired(top, bottom),
        size,
        false,
        Math.max(arm.length - top.length, baseline.length - bottom.length),
        Stream.of(top, bottom)
            .flatMapToDouble(Arrays::stream)
            .allMatch(log -> size > 0 && log == top[0]));
  }

  private static double[] logs(double[] values) {
    return Arrays.stream(values).map(Math::log).filter(Double::isFinite).toArray();
  }
}
