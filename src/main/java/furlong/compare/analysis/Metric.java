package furlong.compare.analysis;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonValue;
import furlong.model.Figure;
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

/**
 * What arms are compared on.
 *
 * @param measures of a time: one, or several phases that are added up
 * @param figure any one reading of the figure that is meant
 */
public record Metric(Kind kind, List<Measure> measures, @Nullable Figure figure) {
  static final Metric COST = new Metric(Kind.COST, List.of(), null);
  static final Metric MEMORY = new Metric(Kind.MEMORY, List.of(), null);
  static final Metric LARGEST_PROCESS = new Metric(Kind.LARGEST_PROCESS, List.of(), null);

  enum Kind {
    TIME,
    COST,
    MEMORY,
    /** What stands in for memory where the processes of a command were not measured together. */
    LARGEST_PROCESS,
    FIGURE
  }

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
    return sumOf(List.of(measure));
  }

  static Metric of(Figure figure) {
    return new Metric(Kind.FIGURE, List.of(), figure);
  }

  static Metric sumOf(List<Measure> phases) {
    return new Metric(Kind.TIME, phases, null);
  }

  /** The spelling in files, such as {@code verdict}, {@code install+test} or {@code cost}. */
  @JsonValue
  public String key() {
    return switch (kind) {
      case TIME -> measures.stream().map(Measure::key).collect(Collectors.joining("+"));
      case COST -> "cost";
      case MEMORY, LARGEST_PROCESS -> "memory";
      case FIGURE ->
          requireNonNull(figure).unit().equals(Figure.NANOSECONDS) ? Figure.NANOSECONDS : "figure";
    };
  }

  boolean isCost() {
    return kind == Kind.COST;
  }

  boolean isTime() {
    return kind == Kind.TIME;
  }

  public boolean moreIsBetter() {
    return figure != null && figure.moreIsBetter();
  }

  /**
   * Whether the metric counts from an attempt's beginning, which each clock puts in a different
   * place.
   */
  boolean needsOneClock() {
    return isTime() && measures.get(0).isMark();
  }

  /**
   * An attempt's value, of which less is always better; absent if it was not measured. A figure of
   * which more is better is inverted, which turns a rate into the time that one unit takes.
   */
  @Nullable Double valueOf(Measurement run) {
    return switch (kind) {
      case TIME -> time(run);
      case COST -> run.cost() == null ? null : Double.valueOf(run.cost().amount().doubleValue());
      case MEMORY -> bytes(run, Quantity.PEAK_TREE_MEMORY);
      case LARGEST_PROCESS -> bytes(run, Quantity.PEAK_MEMORY);
      case FIGURE -> {
        Double value = printedBy(run);
        yield value != null && value > 0 && moreIsBetter() ? Double.valueOf(1 / value) : value;
      }
    };
  }

  /** The figure as the attempt printed it. */
  public @Nullable Double printedBy(Measurement run) {
    String name = requireNonNull(figure).name();
    for (Figure each : run.figures()) {
      if (each.name().equals(name)) {
        return each.value();
      }
    }
    return null;
  }

  static double seconds(Duration time) {
    return time.getSeconds() + time.getNano() / 1e9;
  }

  private @Nullable Double time(Measurement run) {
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

  private static @Nullable Double bytes(Measurement run, Quantity quantity) {
    Long bytes = run.quantity(quantity);
    return bytes == null ? null : Double.valueOf(bytes.doubleValue());
  }
}
