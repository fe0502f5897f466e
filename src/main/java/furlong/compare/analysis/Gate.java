package furlong.compare.analysis;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The result of {@code --fail-if slower}. One error rate is shared by every comparison of every
 * cell, so a large suite fails by chance no more often than a small one.
 *
 * @param compared how many comparisons had the evidence to be judged
 */
public record Gate(int compared, List<Breach> breaches) {
  /**
   * One reason to fail.
   *
   * @param atLeast the low end of the ratio's interval; absent if the arm failed instead
   */
  public record Breach(CellName cell, String arm, String baseline, @Nullable Double atLeast) {}

  static Gate of(List<JudgedCell> cells, boolean cost) {
    int compared =
        (int)
            cells.stream()
                .flatMap(cell -> cell.on(cost).values().stream())
                .filter(Judgement::sound)
                .count();
    List<Breach> breaches = new ArrayList<>();
    for (JudgedCell cell : cells) {
      EvidenceThreshold shared = cell.measurements().threshold().sharedBy(compared);
      ArmMeasurements base = cell.measurements().base();
      for (ArmMeasurements arm : cell.measurements().challengers()) {
        Judgement judgement = requireNonNull(cell.on(cost).get(arm.name()));
        LogRatio estimate = judgement.evidence().estimate();
        if (failsAlone(arm, base)) {
          breaches.add(new Breach(cell.name(), arm.name(), base.name(), null));
        } else if (judgement.sound()
            && estimate != null
            && estimate.low(shared) > 1 + shared.margin()) {
          breaches.add(new Breach(cell.name(), arm.name(), base.name(), estimate.low(shared)));
        }
      }
    }
    return new Gate(compared, breaches);
  }

  /**
   * Whether the arm is in a worse class than the baseline. The classes are: never failing, seldom,
   * often, and always.
   */
  private static boolean failsAlone(ArmMeasurements arm, ArmMeasurements baseline) {
    return failing(arm) > failing(baseline);
  }

  private static int failing(ArmMeasurements arm) {
    return arm.passed().isEmpty() ? 3 : arm.unreliable() ? 2 : arm.failures() > 0 ? 1 : 0;
  }
}
