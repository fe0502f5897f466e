package furlong.compare.analysis;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One repository's cells taken together. Repositories are never pooled.
 *
 * @param cells those that count: a workflow's jobs do not, as the workflow holds them already
 * @param times each arm's geometric mean ratio
 * @param costs each arm's bill over the baseline's
 * @param failing the arms that fail too often to win
 */
public record Overview(
    String repo,
    List<CellName> cells,
    List<Comparison> times,
    List<Comparison> costs,
    List<ArmAverages> arms,
    Decision time,
    Decision cost,
    List<Reliability> failing) {

  static Overview of(String repo, List<JudgedCell> judged, List<CellResult> cells) {
    Ranking times = new Ranking(judged, false);
    Ranking costs = new Ranking(judged, true);
    List<ArmAverages> arms = ArmAverages.of(cells, times, costs);
    boolean moreIsBetter = cells.stream().allMatch(cell -> cell.judged().moreIsBetter());
    return new Overview(
        repo,
        judged.stream().map(JudgedCell::name).toList(),
        times.againstBaselines().stream()
            .map(each -> moreIsBetter ? each.inverted() : each)
            .toList(),
        costs.againstBaselines(),
        arms,
        Decision.of(times),
        Decision.of(costs),
        times.failing());
  }

  public Decision decision(boolean onCost) {
    return onCost ? cost : time;
  }

  /**
   * The arm to recommend. That is the pick, unless an arm that ties with the pick is better on the
   * other question, of cost or of time. If any arm shows a gain over the baseline, only such an arm
   * is recommended. If no arm wins on either question, the baseline stays.
   */
  public String choice(boolean onCost) {
    Decision asked = decision(onCost);
    Pick pick = requireNonNull(asked.pick());
    Decision other = decision(!onCost);
    Pick rival = other.pick();
    // The pick may be too noisy to show a lead that another arm does show.
    List<String> gaining =
        (onCost ? costs : times)
            .stream()
                .filter(each -> each.finding() == Finding.FASTER && each.matters())
                .sorted(Comparator.comparing(each -> requireNonNull(each.ratio())))
                .map(Comparison::arm)
                .toList();
    if (rival != null
        && (gaining.isEmpty() || gaining.contains(rival.arm()))
        && !pick.beats(rival.arm())
        && (rival.beats(pick.arm()) || (rival.arm().equals(pick.arm()) && other.hasWinner()))) {
      return rival.arm();
    } else if (asked.main() == null || asked.hasWinner()) {
      return pick.arm();
    }
    return gaining.isEmpty() ? asked.main().baseline() : gaining.get(0);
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
