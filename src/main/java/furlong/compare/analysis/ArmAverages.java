package furlong.compare.analysis;

import static java.util.Objects.requireNonNull;

import furlong.model.Measure;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One arm's figures across a repository's cells. They are means over the {@link SharedCells}, so
 * that all arms are measured on the same work. An arm that lacks one of those has none.
 *
 * @param seconds the baseline's mean of those cells' medians, times this arm's ratio, so that arms
 *     come in the order of their findings; without a ratio, the arm's own mean
 * @param phases the means of the cells' medians
 * @param cost the cost of an attempt, scaled from the baseline's in the same way
 * @param unbeaten whether the arm is on the Pareto front: no other arm in its currency is better on
 *     time or cost and as good on the other. An arm that fails too often, or whose price is missing
 *     or in doubt, is never on the front and keeps no other arm off it.
 */
public record ArmAverages(
    String arm,
    int attempts,
    int passed,
    int cells,
    @Nullable Double seconds,
    Map<Measure, Double> phases,
    @Nullable BigDecimal cost,
    @Nullable String currency,
    boolean unbeaten) {

  /** A scaled cost keeps fewer digits than a double has, so that equal costs stay equal. */
  private static final MathContext DIGITS = new MathContext(12);

  /** An arm's summaries in the cells that all arms share, and the means that it measured there. */
  private record Measured(List<ArmSummary> cells) {
    @Nullable Double seconds() {
      return cells.isEmpty()
          ? null
          : cells.stream().mapToDouble(cell -> requireNonNull(cell.median())).sum() / cells.size();
    }

    Map<Measure, Double> phases() {
      Map<Measure, Double> phases = new EnumMap<>(Measure.class);
      for (ArmSummary cell : cells) {
        cell.times()
            .forEach((measure, time) -> phases.merge(measure, time / cells.size(), Double::sum));
      }
      phases.keySet().removeIf(measure -> !measure.isPhase());
      return phases;
    }

    /** The currency is absent unless every cell has a cost, and all are in the same one. */
    @Nullable String currency() {
      List<String> currencies = costs().map(ArmSummary.Spending::currency).toList();
      return currencies.size() == cells.size() && Set.copyOf(currencies).size() == 1
          ? currencies.get(0)
          : null;
    }

    @Nullable BigDecimal cost() {
      return currency() == null
          ? null
          : ArmSummary.mean(costs().map(cost -> requireNonNull(cost.each())).toList());
    }

    boolean hasSurePrice() {
      return currency() != null && costs().allMatch(cost -> cost.doubt() == null);
    }

    private Stream<ArmSummary.Spending> costs() {
      return cells.stream()
          .map(ArmSummary::cost)
          .filter(cost -> cost != null && cost.each() != null);
    }
  }

  /** An arm's place on the chart of time against cost. */
  private record Point(
      @Nullable Double seconds, @Nullable BigDecimal cost, @Nullable String currency) {
    boolean dominates(Point other) {
      if (seconds == null || cost == null || other.seconds == null || other.cost == null) {
        return false;
      }
      int time = seconds.compareTo(other.seconds);
      int money = cost.compareTo(other.cost);
      return Objects.equals(currency, other.currency)
          && time <= 0
          && money <= 0
          && time + money < 0;
    }
  }

  static List<ArmAverages> of(
      List<CellResult> cells, List<CellResult> sharedCells, Ranking time, Ranking money) {
    Map<String, List<ArmSummary>> everywhere = byArm(cells);
    Map<String, List<ArmSummary>> shared = byArm(sharedCells);
    shared.values().removeIf(arm -> timed(arm).size() < sharedCells.size());
    Function<String, Measured> measured = arm -> new Measured(shared.getOrDefault(arm, List.of()));
    boolean onTime = cells.stream().allMatch(cell -> cell.judged().isTime());
    Map<String, List<ArmSummary>> counted =
        byArm(cells.stream().filter(cell -> !cell.attempts().isEmpty()).toList());
    Map<String, Point> points = new HashMap<>();
    for (String arm : everywhere.keySet()) {
      points.put(arm, scaled(arm, measured, onTime ? time : null, money));
    }
    List<String> eligible =
        time.contenders().stream().filter(arm -> measured.apply(arm).hasSurePrice()).toList();
    List<ArmAverages> averages = new ArrayList<>();
    counted.forEach(
        (arm, summaries) -> {
          Measured own = measured.apply(arm);
          Point point = requireNonNull(points.get(arm));
          boolean dominated =
              eligible.stream()
                  .anyMatch(other -> requireNonNull(points.get(other)).dominates(point));
          averages.add(
              new ArmAverages(
                  arm,
                  summaries.stream().mapToInt(ArmSummary::attempts).sum(),
                  summaries.stream().mapToInt(ArmSummary::passed).sum(),
                  own.cells().size(),
                  point.seconds(),
                  own.phases(),
                  point.cost(),
                  point.currency(),
                  eligible.contains(arm) && !dominated));
        });
    return averages;
  }

  /**
   * The reference arm's means times this arm's ratios, or the arm's own means where it has no
   * ratio.
   *
   * @param time absent if the arms were compared on memory or a figure, whose ratios cannot scale a
   *     time
   */
  private static Point scaled(
      String arm, Function<String, Measured> measured, @Nullable Ranking time, Ranking money) {
    Measured own = measured.apply(arm);
    Double timeRatio = time == null ? null : time.scale(arm);
    Double baseSeconds =
        time == null || timeRatio == null
            ? null
            : measured.apply(requireNonNull(time.reference())).seconds();
    Double costRatio = own.currency() == null ? null : money.scale(arm);
    BigDecimal baseCost =
        costRatio == null ? null : measured.apply(requireNonNull(money.reference())).cost();
    return new Point(
        timeRatio == null || baseSeconds == null
            ? own.seconds()
            : Double.valueOf(baseSeconds * timeRatio),
        costRatio == null || baseCost == null
            ? own.cost()
            : baseCost.multiply(BigDecimal.valueOf(costRatio), DIGITS).stripTrailingZeros(),
        own.currency());
  }

  private static List<ArmSummary> timed(List<ArmSummary> summaries) {
    return summaries.stream().filter(summary -> summary.median() != null).toList();
  }

  private static Map<String, List<ArmSummary>> byArm(List<CellResult> cells) {
    return cells.stream()
        .flatMap(cell -> cell.arms().stream())
        .collect(Collectors.groupingBy(ArmSummary::arm, LinkedHashMap::new, Collectors.toList()));
  }
}
