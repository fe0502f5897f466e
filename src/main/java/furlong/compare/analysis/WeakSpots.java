package furlong.compare.analysis;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the pick does worst, which a mean over the cells would hide.
 *
 * @param loss the cell in which it is shown to lose the most to the baseline or an arm that may win
 * @param flakiness the cell in which it fails most often, if that is too often for a cell by itself
 */
public record WeakSpots(@Nullable Loss loss, @Nullable Flakiness flakiness) {
  public static final WeakSpots NONE = new WeakSpots(null, null);

  /** The pick against the arm that beats it in one cell. */
  public record Loss(CellName cell, Comparison comparison) {}

  public record Flakiness(CellName cell, int failures, int attempts) {}

  static WeakSpots of(String pick, List<JudgedCell> cells, List<String> contenders, boolean cost) {
    Loss loss = null;
    double mostLost = 0;
    Flakiness flakiness = null;
    for (JudgedCell cell : cells) {
      CellMeasurements measured = cell.measurements();
      ArmMeasurements own = measured.arm(pick);
      if (own.failures() > 1
          && own.unreliable()
          && !own.passed().isEmpty()
          && (flakiness == null
              || (long) own.failures() * flakiness.attempts
                  > (long) flakiness.failures * own.all().size())) {
        flakiness = new Flakiness(cell.name(), own.failures(), own.all().size());
      }
      // Among many cells some would look slow by chance, so they share the error rate.
      EvidenceThreshold shared =
          measured.threshold().sharedBy(cells.size() * measured.threshold().comparisons());
      for (ArmMeasurements rival : measured.arms()) {
        if (rival.name().equals(pick)
            || !(rival.name().equals(measured.baseline()) || contenders.contains(rival.name()))) {
          continue;
        }
        Judgement found = cell.judge(own, rival, cost);
        LogRatio estimate = found.evidence().estimate();
        double lost = found.evidence().armMean() - found.evidence().baselineMean();
        if (found.sound()
            && estimate != null
            && estimate.low(shared) > 1
            && estimate.ratio() > 1 + shared.margin()
            && lost > mostLost) {
          mostLost = lost;
          String metric = (cost ? Metric.COST : measured.judged()).key();
          loss =
              new Loss(
                  cell.name(),
                  Comparison.of(pick, rival.name(), metric, 1, found, measured.threshold()));
        }
      }
    }
    return new WeakSpots(loss, flakiness);
  }
}
