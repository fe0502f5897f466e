package furlong.compare.analysis;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What two arms' passed attempts show of their ratio. That is either the geometric mean of the
 * rounds' ratios, or the ratio of the totals, which is what a bill shows.
 *
 * @param byDay the rounds that the estimate uses or, unpaired, the smaller sample's attempts
 * @param zeros how many rounds or attempts were left out, because a value of 0 has no ratio
 * @param identical whether both arms gave the very same value every time
 * @param armMean with {@code baselineMean}, the mean value in the rounds that were used
 * @param ofTotals whether the estimate is the ratio of the totals
 */
record RatioEvidence(
    @Nullable LogRatio estimate,
    RoundsByDay byDay,
    NoiseModel noise,
    boolean paired,
    int zeros,
    boolean identical,
    double armMean,
    double baselineMean,
    boolean ofTotals) {
  static final RatioEvidence NONE = none(true, 0);

  /** An arm's value in one round, or in one attempt that has no round. */
  private record Value(long moment, double amount, int attempts) {
    /** The mean with one more attempt, since a file may hold a round twice. */
    Value and(Value other) {
      return new Value(moment, (amount * attempts + other.amount) / (attempts + 1), attempts + 1);
    }
  }

  /** Pairs by round, unless too few rounds pair and the arms also ran apart. */
  static RatioEvidence of(
      ArmMeasurements arm,
      ArmMeasurements baseline,
      Metric metric,
      boolean ofTotals,
      int fewestRounds) {
    RatioEvidence paired = paired(arm, baseline, metric, ofTotals);
    return paired.rounds() >= fewestRounds || !ranApart(arm, baseline)
        ? paired
        : unpaired(values(arm, metric), values(baseline, metric), ofTotals);
  }

  /**
   * Whether the totals tell another story than the typical round, as they do when one arm stalls
   * now and then. Their ratio then lies outside the interval, and on the other side of 1 or further
   * from the estimate than the margin.
   */
  boolean isBeliedByTotals(EvidenceThreshold threshold) {
    if (estimate == null || ofTotals) {
      return false;
    }
    double totals = Math.log(armMean / baselineMean);
    double gap = Math.abs(totals - estimate.mean());
    return gap > estimate.halfWidth(threshold)
        && (totals * estimate.mean() <= 0 || gap > Math.log1p(threshold.margin()));
  }

  int rounds() {
    return byDay.rounds();
  }

  /** Whether each arm has attempts that the other had no chance to be paired with. */
  private static boolean ranApart(ArmMeasurements arm, ArmMeasurements baseline) {
    return !batches(arm).equals(batches(baseline))
        || Stream.concat(arm.all().stream(), baseline.all().stream()).anyMatch(t -> !t.inRound());
  }

  private static Set<Integer> batches(ArmMeasurements arm) {
    return arm.all().stream().map(BatchMeasurement::batch).collect(Collectors.toSet());
  }

  private static RatioEvidence paired(
      ArmMeasurements arm, ArmMeasurements baseline, Metric metric, boolean ofTotals) {
    Map<Long, Value> tops = byRound(arm, metric);
    Map<Long, Value> bottoms = byRound(baseline, metric);
    tops.keySet().retainAll(bottoms.keySet());
    int common = tops.size();
    // A figure such as a count of allocations may well be 0 on both arms, which is no change.
    tops.replaceAll(
        (round, top) -> {
          if (metric.figure() == null
              || top.amount > 0
              || requireNonNull(bottoms.get(round)).amount > 0) {
            return top;
          }
          Value least = new Value(top.moment, Double.MIN_NORMAL, 1);
          bottoms.put(round, least);
          return least;
        });
    tops.entrySet().removeIf(top -> top.getValue().amount == 0);
    bottoms.values().removeIf(bottom -> bottom.amount == 0);
    tops.keySet().retainAll(bottoms.keySet());
    if (tops.isEmpty()) {
      return none(true, common);
    }
    List<Value> top = List.copyOf(tops.values());
    List<Value> bottom = tops.keySet().stream().map(bottoms::get).toList();
    double[] ratios = logs(top, ofTotals);
    double[] below = logs(bottom, ofTotals);
    Arrays.setAll(ratios, round -> ratios[round] - below[round]);
    NoiseModel noise = NoiseModel.of(List.of(arm, baseline));
    RoundsByDay byDay = byDay(bottom);
    return new RatioEvidence(
        LogRatio.meanOf(ratios, noise.floorSquared(), noise.dailyVariance() * byDay.share()),
        byDay,
        noise,
        true,
        common - top.size(),
        Arrays.stream(ratios).allMatch(ratio -> ratio == 0),
        mean(top),
        mean(bottom),
        ofTotals);
  }

  /**
   * Compares two samples that share no rounds. Arms that ran at different times drift apart even on
   * one machine, so they get the noise of different machines.
   */
  private static RatioEvidence unpaired(List<Value> arm, List<Value> baseline, boolean ofTotals) {
    List<Value> top = arm.stream().filter(value -> value.amount > 0).toList();
    List<Value> bottom = baseline.stream().filter(value -> value.amount > 0).toList();
    int zeros = Math.max(arm.size() - top.size(), baseline.size() - bottom.size());
    if (top.isEmpty() || bottom.isEmpty()) {
      return none(false, zeros);
    }
    return new RatioEvidence(
        alone(top, ofTotals).over(alone(bottom, ofTotals)),
        byDay(top.size() < bottom.size() ? top : bottom),
        NoiseModel.DIFFERENT_MACHINES,
        false,
        zeros,
        Stream.concat(top.stream(), bottom.stream()).allMatch(v -> v.amount == top.get(0).amount),
        mean(top),
        mean(bottom),
        ofTotals);
  }

  private static LogRatio alone(List<Value> values, boolean ofTotals) {
    return LogRatio.meanOf(
        logs(values, ofTotals),
        NoiseModel.DIFFERENT_MACHINES.floorSquared() / 2,
        NoiseModel.DIFFERENT_MACHINES.dailyVariance() / 2 * byDay(values).share());
  }

  private static Map<Long, Value> byRound(ArmMeasurements arm, Metric metric) {
    Map<Long, Value> rounds = new LinkedHashMap<>();
    for (BatchMeasurement measurement : arm.passed()) {
      Double value = metric.valueOf(measurement.run());
      if (value != null && measurement.inRound()) {
        rounds.merge(measurement.round(), new Value(measurement.moment(), value, 1), Value::and);
      }
    }
    return rounds;
  }

  private static List<Value> values(ArmMeasurements arm, Metric metric) {
    return arm.passed().stream()
        .<Value>mapMulti(
            (measurement, values) -> {
              Double value = metric.valueOf(measurement.run());
              if (value != null) {
                values.accept(new Value(measurement.moment(), value, 1));
              }
            })
        .toList();
  }

  /**
   * The values' logarithms. For totals, the logarithm's tangent at the mean takes its place (the
   * delta method), so that the results average to the logarithm of the mean.
   */
  private static double[] logs(List<Value> values, boolean ofTotals) {
    double mean = mean(values);
    double[] logs = new double[values.size()];
    for (int i = 0; i < logs.length; i++) {
      double amount = values.get(i).amount;
      logs[i] = ofTotals ? Math.log(mean) + amount / mean - 1 : Math.log(amount);
    }
    return logs;
  }

  private static double mean(List<Value> values) {
    double sum = 0;
    for (Value value : values) {
      sum += value.amount;
    }
    return sum / values.size();
  }

  private static RoundsByDay byDay(List<Value> values) {
    return RoundsByDay.of(values.stream().mapToLong(Value::moment).toArray());
  }

  private static RatioEvidence none(boolean paired, int zeros) {
    return new RatioEvidence(
        null, RoundsByDay.NONE, NoiseModel.DIFFERENT_MACHINES, paired, zeros, false, 0, 0, false);
  }
}
