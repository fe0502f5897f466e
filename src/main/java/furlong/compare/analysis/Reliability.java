package furlong.compare.analysis;

import java.util.ArrayList;
import java.util.List;

/**
 * How often an arm failed. A cell that no arm passed is the work's fault, and does not count.
 *
 * @param failedCells those in which it failed every attempt
 */
public record Reliability(String arm, int attempts, int failures, List<CellName> failedCells) {
  static Reliability of(String arm, List<JudgedCell> cells) {
    int attempts = 0;
    int failures = 0;
    List<CellName> failed = new ArrayList<>();
    for (JudgedCell cell : cells) {
      ArmMeasurements own = cell.measurements().arm(arm);
      if (!own.all().isEmpty()
          && !cell.measurements().borrowsAttempts()
          && cell.measurements().arms().stream().anyMatch(any -> !any.passed().isEmpty())) {
        attempts += own.all().size();
        failures += own.failures();
        if (own.passed().isEmpty()) {
          failed.add(cell.name());
        }
      }
    }
    return new Reliability(arm, attempts, failures, failed);
  }

  boolean failsOften() {
    return ArmMeasurements.tooMany(failures, attempts);
  }

  boolean mayWin() {
    return attempts > 0 && !failsOften() && failedCells.isEmpty();
  }
}
