package furlong.compare.analysis;

import static java.util.Objects.requireNonNull;

import furlong.model.Measure;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One arm across a repository's cells. Its figures are means over the cells that every arm with any
 * success passed, so that all are on the same work.
 *
 * @param seconds the baseline's mean of those cells' medians, times this arm's ratio, so that arms
 *     stand in the order of their findings; without a ratio, its own mean
 * @param phases the means of the cells' medians
 * @param cost of an attempt, scaled from the baseline's in the same way
 * @param unbeaten whether no other arm in its currency is better on time or cost and as good on the
 *     other; an arm that fails too often, or whose price is in doubt, takes no part
 */
public record Standing(
    String arm,
    int attempts,
    int passed,
    int cells,
    @Nullable Double seconds,
    Map<Measure, Double> phases,
    @Nullable BigDecimal cost,
    @Nullable String currency,
    boolean unbeaten) {
  /** Fewer than a double has, so that equal costs stay equal. */
  private static final MathContext DIGITS = new MathContext(12);

  static List<Standing> of(List<CellResult> cells, Ranking time, Ranking money) {
    Map<String, List<ArmSummary>> all = byArm(cells);
    long passing = all.values().stream().filter(arm -> timed(arm) > 0).count();
    Map<String, List<ArmSummary>> common =
        byArm(cells.stream().filter(cell -> timed(cell.arms()) == passing).toList());
    Map<String, Standing> own = new LinkedHashMap<>();
    all.forEach(
        (arm, everywhere) ->
            own.put(arm, of(arm, everywhere, common.getOrDefault(arm, List.of()))));
    boolean timed = cells.stream().flatMap(c -> c.times().stream()).noneMatch(Comparison::onMemory);
    List<String> reliable = time.contenders();
    List<Standing> standings =
        own.values().stream()
            .map(arm -> arm.scaled(own, timed ? time : null, money, reliable.contains(arm.arm)))
            .toList();
    List<Standing> contenders = standings.stream().filter(Standing::unbeaten).toList();
    return standings.stream()
        .map(
            standing ->
                contenders.stream().anyMatch(standing::isBeatenBy) ? standing.beaten() : standing)
        .toList();
  }

  private static Standing of(String arm, List<ArmSummary> everywhere, List<ArmSummary> common) {
    List<ArmSummary> timed = common.stream().filter(cell -> cell.median() != null).toList();
    Map<Measure, Double> phases = new EnumMap<>(Measure.class);
    for (ArmSummary cell : timed) {
      cell.times()
          .forEach((measure, time) -> phases.merge(measure, time / timed.size(), Double::sum));
    }
    phases.keySet().removeIf(measure -> !measure.isPhase());
    List<ArmSummary.Spending> costs =
        timed.stream()
            .map(ArmSummary::cost)
            .filter(cost -> cost != null && cost.each() != null)
            .toList();
    boolean priced =
        costs.size() == timed.size()
            && costs.stream().map(ArmSummary.Spending::currency).distinct().count() == 1;
    int attempts = everywhere.stream().mapToInt(ArmSummary::attempts).sum();
    int passed = everywhere.stream().mapToInt(ArmSummary::passed).sum();
    return new Standing(
        arm,
        attempts,
        passed,
        timed.size(),
        timed.isEmpty()
            ? null
            : timed.stream().mapToDouble(cell -> requireNonNull(cell.median())).sum()
                / timed.size(),
        phases,
        priced
            ? ArmSummary.mean(costs.stream().map(cost -> requireNonNull(cost.each())).toList())
            : null,
        priced ? costs.get(0).currency() : null,
        priced && costs.stream().allMatch(cost -> cost.doubt() == null));
  }

  private Standing scaled(
      Map<String, Standing> own, @Nullable Ranking time, Ranking money, boolean mayWin) {
    Double timeRatio = time == null ? null : time.ratio(arm);
    Double baseSeconds = time == null || timeRatio == null ? null : reference(own, time).seconds;
    Double costRatio = cost == null ? null : money.ratio(arm);
    BigDecimal baseCost = costRatio == null ? null : reference(own, money).cost;
    return new Standing(
        arm,
        attempts,
        passed,
        cells,
        timeRatio == null || baseSeconds == null
            ? seconds
            : Double.valueOf(baseSeconds * timeRatio),
        phases,
        costRatio == null || baseCost == null
            ? cost
            : baseCost.multiply(BigDecimal.valueOf(costRatio), DIGITS).stripTrailingZeros(),
        currency,
        unbeaten && mayWin);
  }

  private static Standing reference(Map<String, Standing> own, Ranking ranking) {
    return requireNonNull(own.get(ranking.reference()));
  }

  private boolean isBeatenBy(Standing other) {
    if (seconds == null || cost == null || other.seconds == null || other.cost == null) {
      return false;
    }
    int time = other.seconds.compareTo(seconds);
    int money = other.cost.compareTo(cost);
    return Objects.equals(currency, other.currency) && time <= 0 && money <= 0 && time + money < 0;
  }

  private Standing beaten() {
    return new Standing(arm, attempts, passed, cells, seconds, phases, cost, currency, false);
  }

  private static long timed(List<ArmSummary> summaries) {
    return summaries.stream().filter(summary -> summary.median() != null).count();
  }

  private static Map<String, List<ArmSummary>> byArm(List<CellResult> cells) {
    return cells.stream()
        .flatMap(cell -> cell.arms().stream())
        .collect(Collectors.groupingBy(ArmSummary::arm, LinkedHashMap::new, Collectors.toList()));
  }
}
