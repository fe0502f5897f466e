package furlong.compare.analysis;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A cell with its judgements, by arm.
 *
 * @param recorded how many attempts it had before a replay left some out
 */
record JudgedCell(
    CellName name,
    boolean part,
    List<BatchMeasurement> all,
    int recorded,
    CellMeasurements measurements,
    Map<String, Judgement> times,
    Map<String, Judgement> costs) {

  static JudgedCell of(
      CellName name,
      boolean part,
      List<BatchMeasurement> used,
      int recorded,
      CellMeasurements cell,
      boolean onCost) {
    boolean priced =
        onCost
            || (cell.judged().figure() == null
                && used.stream().anyMatch(measurement -> measurement.run().cost() != null));
    Map<String, Judgement> times = new LinkedHashMap<>();
    Map<String, Judgement> costs = new LinkedHashMap<>();
    for (ArmMeasurements arm : cell.challengers()) {
      times.put(arm.name(), cell.judge(arm, cell.base(), cell.judged()));
      if (priced) {
        costs.put(arm.name(), cell.judge(arm, cell.base(), Metric.COST));
      }
    }
    return new JudgedCell(name, part, used, recorded, cell, times, costs);
  }

  Map<String, Judgement> on(boolean cost) {
    return cost ? costs : times;
  }

  /** Judges any arm against any other, reusing the judgements against the baseline. */
  Judgement judge(ArmMeasurements arm, ArmMeasurements other, boolean cost) {
    Judgement known =
        other.name().equals(measurements.baseline()) ? on(cost).get(arm.name()) : null;
    return known != null ? known : measurements.judge(arm, other, metric(cost));
  }

  boolean measures(String arm, boolean cost) {
    return measurements.arm(arm).values(metric(cost)).length > 0;
  }

  private Metric metric(boolean cost) {
    return cost ? Metric.COST : measurements.judged();
  }
}
