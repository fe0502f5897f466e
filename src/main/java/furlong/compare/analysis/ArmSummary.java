package furlong.compare.analysis;

import furlong.model.Cost;
import furlong.model.Figure;
import furlong.model.Measure;
import furlong.model.Outcome;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.statistics.descriptive.Mean;
import org.apache.commons.statistics.descriptive.Median;
import org.jspecify.annotations.Nullable;

/**
 * One arm's figures in one cell. Times are in seconds, and only passed attempts give them.
 *
 * @param failures how many attempts ended in each other way
 * @param p95 by nearest rank, from three attempts on
 * @param figure present in a cell that is a figure
 * @param times the median of each measure
 * @param peakMemoryBytes the median
 * @param cost absent without a price, or with prices in several currencies
 */
public record ArmSummary(
    String arm,
    int attempts,
    int passed,
    Map<Outcome, Integer> failures,
    @Nullable Double median,
    @Nullable Double p95,
    @Nullable Double mean,
    @Nullable Double min,
    @Nullable Double max,
    @Nullable Printed figure,
    Map<Measure, Double> times,
    @Nullable Long peakMemoryBytes,
    @Nullable Spending cost) {

  /**
   * List prices.
   *
   * @param each the mean of the passed attempts
   * @param total of all attempts, the failed ones too
   * @param doubt why the price may not be that of the machine that ran
   */
  public record Spending(
      String currency, @Nullable BigDecimal each, BigDecimal total, @Nullable String doubt) {}

  /** A figure as the passed attempts printed it. */
  public record Printed(
      String unit, boolean moreIsBetter, double median, double mean, double min, double max) {}

  static ArmSummary of(ArmMeasurements arm, CellMeasurements cell) {
    Map<Outcome, Integer> failures = new EnumMap<>(Outcome.class);
    arm.all().forEach(measurement -> failures.merge(measurement.run().outcome(), 1, Integer::sum));
    failures.remove(Outcome.SUCCESS);
    Map<Measure, Double> times = new EnumMap<>(Measure.class);
    for (Measure measure : Measure.values()) {
      double[] values = arm.values(Metric.of(measure));
      if (values.length > 0) {
        times.put(measure, Median.withDefaults().evaluate(values));
      }
    }
    double[] values = arm.values(cell.time());
    Arrays.sort(values);
    double[] memory = arm.values(cell.memory());
    return new ArmSummary(
        arm.name(),
        arm.all().size(),
        arm.passed().size(),
        failures,
        values.length == 0 ? null : Median.withDefaults().withCopy(true).evaluate(values),
        values.length < 3 ? null : values[(int) ((values.length * 95L + 99) / 100) - 1],
        values.length == 0 ? null : Mean.of(values).getAsDouble(),
        values.length == 0 ? null : values[0],
        values.length == 0 ? null : values[values.length - 1],
        printed(arm, cell.judged()),
        times,
        memory.length == 0
            ? null
            : Long.valueOf(Math.round(Median.withDefaults().evaluate(memory))),
        spending(arm));
  }

  static BigDecimal mean(List<BigDecimal> amounts) {
    return sum(amounts.stream()).divide(BigDecimal.valueOf(amounts.size()), MathContext.DECIMAL64);
  }

  private static @Nullable Printed printed(ArmMeasurements arm, Metric metric) {
    Figure figure = metric.figure();
    if (figure == null) {
      return null;
    }
    double[] values =
        arm.passed().stream()
            .map(each -> metric.printedBy(each.run()))
            .filter(Objects::nonNull)
            .mapToDouble(value -> value)
            .sorted()
            .toArray();
    return values.length == 0
        ? null
        : new Printed(
            figure.unit(),
            figure.moreIsBetter(),
            Median.withDefaults().withCopy(true).evaluate(values),
            Mean.of(values).getAsDouble(),
            values[0],
            values[values.length - 1]);
  }

  private static @Nullable Spending spending(ArmMeasurements arm) {
    List<String> currencies = arm.costs().map(Cost::currency).distinct().toList();
    if (currencies.size() != 1) {
      return null;
    }
    List<BigDecimal> passed =
        ArmMeasurements.of(arm.name(), arm.passed()).costs().map(Cost::amount).toList();
    return new Spending(
        currencies.get(0),
        passed.isEmpty() ? null : mean(passed),
        sum(arm.costs().map(Cost::amount)),
        arm.mispriced().map(Caveats::sizes).orElse(null));
  }

  private static BigDecimal sum(Stream<BigDecimal> amounts) {
    return amounts.reduce(BigDecimal.ZERO, BigDecimal::add);
  }
}
