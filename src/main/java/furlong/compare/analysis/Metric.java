package furlong.compare.analysis;

import com.fasterxml.jackson.annotation.JsonValue;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.Quantity;
import furlong.support.input.BadInputException;
import furlong.support.input.Names;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What arms are compared on: a time, the sum of several phases, memory, or else the cost. */
public record Metric(List<Measure> measures, boolean isMemory) {
  static final Metric COST = new Metric(List.of(), false);
  static final Metric MEMORY = new Metric(List.of(), true);

  public Metric {
    measures = List.copyOf(measures);
  }

  /** The metric that a user named. */
  public static Metric named(String name) {
    List<Metric> known =
        Stream.concat(Arrays.stream(Measure.values()).map(Metric::of), Stream.of(MEMORY, COST))
            .toList();
    return known.stream()
        .filter(metric -> metric.key().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                new BadInputException(
                    Names.unknown("metric", name, known.stream().map(Metric::key).toList())));
  }

  /** The metric that an option names, where the wall time goes by its everyday names too. */
  public static Metric typed(String name) {
    return named(name.matches("(?i)wall|time") ? Measure.VERDICT.key() : name);
  }

  static Metric of(Measure measure) {
    return new Metric(List.of(measure), false);
  }

  /** The spelling in files, such as {@code verdict}, {@code install+test} or {@code cost}. */
  @JsonValue
  public String key() {
    return isCost()
        ? "cost"
        : isMemory
            ? "memory"
            : measures.stream().map(Measure::key).collect(Collectors.joining("+"));
  }

  boolean isCost() {
    return !isTime() && !isMemory;
  }

  boolean isTime() {
    return !measures.isEmpty();
  }

  /**
   * Whether the metric counts from an attempt's beginning, which each clock puts in a different
   * place.
   */
  boolean needsOneClock() {
    return isTime() && measures.get(0).isMark();
  }

  /** An attempt's value in seconds, bytes or money; absent if it was not measured. */
  @Nullable Double valueOf(Measurement run) {
    if (isCost()) {
      return run.cost() == null ? null : run.cost().amount().doubleValue();
    } else if (isMemory) {
      Long bytes = run.quantity(Quantity.PEAK_MEMORY);
      return bytes == null ? null : Double.valueOf(bytes.doubleValue());
    }
    double sum = 0;
    for (Measure measure : measures) {
      Duration time = run.time(measure);
      if (time == null) {
        return null;
      }
      sum += seconds(time);
    }
    return sum;
  }

  static double seconds(Duration time) {
    return time.getSeconds() + time.getNano() / 1e9;
  }
}
