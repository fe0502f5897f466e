package furlong.compare.analysis;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One repository's cells taken together. Repositories are never pooled.
 *
 * @param cells those that count: a workflow's jobs do not, as the workflow holds them already
 * @param sharedCells how many of them the figures are over; 0 if the arms have none in common
 * @param lacking the arms that lack some cell which another has
 * @param times each arm's geometric mean ratio
 * @param costs each arm's bill over the baseline's
 * @param decision the answer to the question that was asked, with the report's one pick
 * @param time with {@code cost}, the best arm on that measure alone
 * @param failing the arms that fail too often to win
 */
public record Overview(
    String repo,
    List<CellName> cells,
    int sharedCells,
    List<String> lacking,
    List<Comparison> times,
    List<Comparison> costs,
    List<ArmAverages> arms,
    Decision decision,
    Decision time,
    Decision cost,
    WeakSpots weakSpots,
    List<Reliability> failing) {

  static Overview of(String repo, List<JudgedCell> judged, List<CellResult> cells, boolean onCost) {
    SharedCells shared = SharedCells.of(judged);
    Ranking times = new Ranking(shared, false);
    Ranking costs = new Ranking(shared, true);
    Ranking asked = onCost ? costs : times;
    Pick pick = Pick.of(asked, onCost ? times : costs);
    Set<CellName> names =
        shared.shared().stream().map(JudgedCell::name).collect(Collectors.toSet());
    boolean moreIsBetter = cells.stream().allMatch(cell -> cell.judged().moreIsBetter());
    return new Overview(
        repo,
        judged.stream().map(JudgedCell::name).toList(),
        shared.inCommon() ? names.size() : 0,
        shared.lacking(),
        times.againstBaselines().stream()
            .map(each -> moreIsBetter ? each.inverted() : each)
            .toList(),
        costs.againstBaselines(),
        ArmAverages.of(
            cells,
            cells.stream().filter(cell -> names.contains(cell.name())).toList(),
            times,
            costs),
        Decision.of(pick, asked),
        Decision.of(Pick.best(times), times),
        Decision.of(Pick.best(costs), costs),
        pick == null
            ? WeakSpots.NONE
            : WeakSpots.of(pick.arm(), judged, asked.contenders(), onCost),
        times.failing());
  }

  /** The best arm on cost alone, or on time alone. */
  public Decision best(boolean onCost) {
    return onCost ? cost : time;
  }

  public boolean isBaseline(String arm) {
    return times.stream().anyMatch(each -> each.baseline().equals(arm));
  }

  /**
   * The pick against the baseline on the question that was not asked, if it shows a gain that
   * matters.
   */
  public Optional<Comparison> otherGain(boolean onCost) {
    Pick pick = decision.pick();
    return (onCost ? times : costs)
        .stream()
            .filter(each -> pick != null && each.arm().equals(pick.arm()))
            .filter(each -> each.finding() == Finding.FASTER && each.matters())
            .findFirst();
  }

  /** Whether the evidence is a reason to take the pick: it wins on one question or the other. */
  public boolean advisesPick(boolean onCost) {
    return decision.hasWinner() || otherGain(onCost).isPresent();
  }

  /**
   * Whether all the cells are raced workflows, which the next race is pooled with automatically.
   */
  public boolean raced() {
    return cells.stream().allMatch(cell -> cell.equals(cell.workflow()));
  }

  public ArmAverages arm(String name) {
    return arms.stream().filter(arm -> arm.arm().equals(name)).findFirst().orElseThrow();
  }

  /** What the fastest arm costs beyond the cheapest, for each minute that it saves. */
  public @Nullable BigDecimal priceOfAMinute() {
    Pick fastest = time.pick();
    Pick cheapest = cost.pick();
    if (fastest == null || cheapest == null) {
      return null;
    }
    ArmAverages fast = arm(fastest.arm());
    ArmAverages cheap = arm(cheapest.arm());
    if (fast.seconds() == null
        || cheap.seconds() == null
        || fast.cost() == null
        || cheap.cost() == null
        || fast.seconds() >= cheap.seconds()
        || fast.cost().compareTo(cheap.cost()) <= 0
        || !Objects.equals(fast.currency(), cheap.currency())) {
      return null;
    }
    return fast.cost()
        .subtract(cheap.cost())
        .divide(BigDecimal.valueOf((cheap.seconds() - fast.seconds()) / 60), new MathContext(6));
  }
}
