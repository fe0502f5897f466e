package furlong.analysis.comparison;

import furlong.model.Span;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How much of the difference between an arm and the baseline one step accounts for. These are means
 * of the passed attempts, in seconds, because means add up and medians do not.
 *
 * @param armSeconds absent if the arm has no such step
 */
public record StepDifference(
    String arm,
    String step,
    @Nullable Double armSeconds,
    @Nullable Double baselineSeconds,
    double difference) {

  /** The largest difference first. */
  static List<StepDifference> between(ArmMeasurements arm, ArmMeasurements baseline) {
    Map<String, Double> own = means(arm);
    Map<String, Double> base = means(baseline);
    if (own.isEmpty() || base.isEmpty()) {
      return List.of();
    }
    return Stream.concat(base.keySet().stream(), own.keySet().stream())
        .distinct()
        .map(
            step ->
                new StepDifference(
                    arm.name(),
                    step,
                    own.get(step),
                    base.get(step),
                    own.getOrDefault(step, 0.0) - base.getOrDefault(step, 0.0)))
        .sorted(Comparator.comparingDouble(step -> -Math.abs(step.difference())))
        .toList();
  }

  private static Map<String, Double> means(ArmMeasurements arm) {
    List<List<Span>> attempts =
        arm.passed().stream()
            .map(trial -> trial.run().steps())
            .filter(steps -> !steps.isEmpty())
            .toList();
    Map<String, Double> sums = new LinkedHashMap<>();
    for (List<Span> steps : attempts) {
      steps.forEach(step -> sums.merge(step.name(), Metric.seconds(step.time()), Double::sum));
    }
    sums.replaceAll((step, sum) -> sum / attempts.size());
    return sums;
  }
}
