package furlong.compare.analysis;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The arms of some cells on one scale, of time or of cost. Each arm's place is its ratio to one
 * reference arm, so that with ratios of 1, 0.6 and 1.3 the second arm ranks first. The pick and the
 * charts both read the ranking, so they cannot disagree.
 */
final class Ranking {
  private final SharedCells shared;
  private final AcrossCells across;
  private final List<Reliability> arms;
  private final Map<String, Double> ratios = new HashMap<>();
  private final boolean mispriced;
  private final List<Comparison> againstBaselines;
  private @Nullable String reference;

  /**
   * The reference is the baseline or, if the baseline compares with nothing, the first arm that
   * does.
   */
  Ranking(SharedCells shared, boolean cost) {
    this.shared = shared;
    List<JudgedCell> cells = shared.all();
    across = new AcrossCells(shared, cost);
    againstBaselines = across.againstBaselines();
    List<String> names =
        cells.stream()
            .flatMap(cell -> cell.measurements().arms().stream())
            .map(ArmMeasurements::name)
            .distinct()
            .toList();
    arms = names.stream().map(name -> Reliability.of(name, cells)).toList();
    // Costs are not ranked if any arm's price may not be that of the machine that ran.
    mispriced =
        cost
            && cells.stream()
                .flatMap(cell -> cell.measurements().arms().stream())
                .anyMatch(arm -> arm.mispriced().isPresent());
    for (int i = 0; i < names.size() && reference == null; i++) {
      String candidate = names.get(i);
      if (cells.stream().anyMatch(cell -> cell.measures(candidate, cost))) {
        for (String arm : names.subList(i + 1, names.size())) {
          between(arm, candidate).map(Comparison::ratio).ifPresent(ratio -> ratios.put(arm, ratio));
        }
        // The candidate is the reference if another arm compares with it, or if it is the only arm
        // that may win because the others failed.
        if (!ratios.isEmpty()
            || (!failing().isEmpty() && contenders().equals(List.of(candidate)))) {
          reference = candidate;
          ratios.put(candidate, 1.0);
        }
      }
    }
    // Nothing can be divided by a cost of 0, but no arm is cheaper.
    names.stream()
        .filter(
            arm -> cost && cells.stream().allMatch(cell -> isFree(cell.measurements().arm(arm))))
        .forEach(arm -> ratios.putIfAbsent(arm, 0.0));
  }

  private static boolean isFree(ArmMeasurements arm) {
    double[] costs = arm.values(Metric.COST);
    return costs.length > 0 && Arrays.stream(costs).allMatch(each -> each == 0);
  }

  List<Comparison> againstBaselines() {
    return againstBaselines;
  }

  Optional<Comparison> between(String arm, String other) {
    return across.between(arm, other);
  }

  /** Whether these comparisons leave out no cell that some arm has. */
  boolean areOverEveryCell(List<Comparison> comparisons) {
    return shared.lacking().isEmpty()
        && comparisons.stream().allMatch(each -> each.cells() == shared.shared().size());
  }

  double margin() {
    return shared.all().get(0).measurements().threshold().margin();
  }

  /** The arm whose ratio is 1; absent if no two arms compare. */
  @Nullable String reference() {
    return reference;
  }

  @Nullable Double ratio(String arm) {
    return ratios.get(arm);
  }

  /** The arms that may win: the lowest ratio first, and last those without one. */
  List<String> contenders() {
    return arms.stream()
        .filter(Reliability::mayWin)
        .map(Reliability::arm)
        .sorted(Comparator.comparing(arm -> ratios.getOrDefault(arm, Double.POSITIVE_INFINITY)))
        .toList();
  }

  /**
   * The arm's ratio, if all arms' ratios are over the same cells, so that it can scale a figure.
   */
  @Nullable Double scale(String arm) {
    return shared.inCommon() && reference != null ? ratio(arm) : null;
  }

  /** The contenders that have a ratio. */
  List<String> ranked() {
    return mispriced ? List.of() : contenders().stream().filter(ratios::containsKey).toList();
  }

  /** The arms that fail too often to win. */
  List<Reliability> failing() {
    return arms.stream().filter(arm -> arm.failures() > 0 && !arm.mayWin()).toList();
  }
}
