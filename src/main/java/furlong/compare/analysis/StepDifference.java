package furlong.compare.analysis;

import furlong.model.Measure;
import furlong.model.Measurement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How much of the difference between an arm and the baseline one step accounts for. These are means
 * of the passed attempts, in seconds, because means add up and medians do not. With the queue and
 * the rest, an arm's steps add up to the whole difference.
 *
 * @param armSeconds absent if the arm has no such step
 */
public record StepDifference(
    String arm,
    String step,
    @Nullable Double armSeconds,
    @Nullable Double baselineSeconds,
    double difference) {
  private static final String QUEUE = "(queue)";
  private static final String REST = "(the rest)";
  private static final int MOST_NAMED = 5;

  /** A step that differs by less than this share of the one that differs most explains little. */
  private static final double LEAST_SHARE = 0.05;

  /**
   * The steps of two arms, with the largest difference first and the rest last. A phase has no
   * steps of its own, so a comparison of phases is explained by the steps of the total.
   */
  static List<StepDifference> between(ArmMeasurements arm, ArmMeasurements baseline, Metric time) {
    Metric whole = time.needsOneClock() ? time : Metric.of(Measure.TOTAL);
    Map<String, Double> own = means(arm, whole);
    Map<String, Double> base = means(baseline, whole);
    if (own.isEmpty() || base.isEmpty()) {
      return List.of();
    }
    return Stream.concat(base.keySet().stream(), own.keySet().stream())
        .distinct()
        .map(step -> of(arm.name(), step, own.get(step), base.get(step)))
        .filter(step -> !step.step.equals(REST) || Math.abs(step.difference) > 1e-6)
        .sorted(
            Comparator.comparing((StepDifference step) -> step.step.equals(REST))
                .thenComparingDouble(step -> -Math.abs(step.difference)))
        .toList();
  }

  /** One arm's few steps that differ most, with all others in the rest, and then their sum. */
  public static List<StepDifference> largest(List<StepDifference> steps) {
    List<StepDifference> shown = new ArrayList<>();
    double least = Math.abs(steps.get(0).difference) * LEAST_SHARE;
    double whole = 0;
    double rest = 0;
    for (StepDifference step : steps) {
      whole += step.difference;
      if (!step.step.equals(REST)
          && Math.abs(step.difference) > least
          && shown.size() < MOST_NAMED) {
        shown.add(step);
      } else {
        rest += step.difference;
      }
    }
    String arm = steps.get(0).arm;
    if (Math.abs(rest) > 1e-6) {
      shown.add(new StepDifference(arm, REST, null, null, rest));
    }
    if (shown.size() > 1) {
      shown.add(new StepDifference(arm, "(in all)", null, null, whole));
    }
    return shown;
  }

  private static StepDifference of(
      String arm, String step, @Nullable Double own, @Nullable Double base) {
    double difference = (own == null ? 0 : own) - (base == null ? 0 : base);
    // Steps can outlast the verdict, which leaves a rest below zero that is no time of its own.
    return step.equals(REST)
        ? new StepDifference(arm, step, null, null, difference)
        : new StepDifference(arm, step, own, base, difference);
  }

  private static Map<String, Double> means(ArmMeasurements arm, Metric whole) {
    Map<String, Double> sums = new LinkedHashMap<>();
    int attempts = 0;
    for (BatchMeasurement measurement : arm.passed()) {
      Measurement run = measurement.run();
      if (run.steps().isEmpty()) {
        continue;
      }
      attempts++;
      Map<String, Double> parts = new LinkedHashMap<>();
      Duration queue = run.time(Measure.QUEUE);
      if (queue != null) {
        parts.put(QUEUE, Metric.seconds(queue));
      }
      run.steps()
          .forEach(step -> parts.merge(step.name(), Metric.seconds(step.time()), Double::sum));
      Double time = whole.valueOf(run);
      if (time != null) {
        parts.put(REST, time - parts.values().stream().mapToDouble(part -> part).sum());
      }
      parts.forEach((step, seconds) -> sums.merge(step, seconds, Double::sum));
    }
    int count = attempts;
    sums.replaceAll((step, sum) -> sum / count);
    return sums;
  }
}
