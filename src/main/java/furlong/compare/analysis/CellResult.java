package furlong.compare.analysis;

import static java.util.Objects.requireNonNull;

import furlong.model.Measure;
import furlong.model.Measurement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What was found in one cell.
 *
 * @param part whether the cell is a job of a workflow that is a cell too, and so stays out of the
 *     means
 * @param metric the time that the cell is summarised on
 * @param judged what {@code times} compare: that time, memory or a figure
 * @param mostRounds the limit of the stopping rule; absent if the number of rounds was fixed
 * @param level the two-sided level of each single t-interval
 * @param pick the arm to take if this cell were the only one
 * @param arms each arm's figures, the baseline's first
 * @param costs empty if no arm has a price and cost was not asked for
 * @param attempts the attempts that were used, in time order where that is known. Of a command's
 *     figures, only the first has them.
 */
public record CellResult(
    CellName name,
    boolean part,
    String baseline,
    Metric metric,
    Metric judged,
    @Nullable Integer mostRounds,
    double level,
    @Nullable Pick pick,
    List<ArmSummary> arms,
    List<Comparison> times,
    List<Comparison> costs,
    List<StepDifference> steps,
    List<Timed> attempts) {

  /**
   * An attempt with its value of the cell's time. An attempt that failed before that time was
   * measured has its total instead, if it has one.
   */
  public record Timed(Measurement run, @Nullable Double seconds) {}

  /** Each arm against the baseline, on cost or on time. */
  public List<Comparison> comparisons(boolean onCost) {
    return onCost ? costs : times;
  }

  /** Whether the cell is a figure that a command printed. */
  public boolean isFigure() {
    return judged.figure() != null;
  }

  /** The figures of an arm, if it ran this cell. */
  public Optional<ArmSummary> arm(String name) {
    return arms.stream().filter(arm -> arm.arm().equals(name)).findFirst();
  }

  static CellResult of(JudgedCell judged, boolean onCost) {
    CellMeasurements cell = judged.measurements();
    EvidenceThreshold threshold = cell.threshold();
    SharedCells alone = SharedCells.of(List.of(judged));
    return new CellResult(
        judged.name(),
        judged.part(),
        cell.baseline(),
        cell.time(),
        cell.judged(),
        threshold.sequential() ? threshold.mostRounds() : null,
        threshold.level(cell.base().passed().size()),
        Pick.of(new Ranking(alone, onCost), new Ranking(alone, !onCost)),
        cell.arms().stream().map(arm -> ArmSummary.of(arm, cell)).toList(),
        comparisons(cell, judged.times(), cell.judged()),
        comparisons(cell, judged.costs(), Metric.COST),
        cell.challengers().stream()
            .flatMap(arm -> StepDifference.between(arm, cell.base(), cell.time()).stream())
            .toList(),
        cell.borrowsAttempts() ? List.of() : timeline(judged.all(), cell.time()));
  }

  private static List<Comparison> comparisons(
      CellMeasurements cell, Map<String, Judgement> byArm, Metric metric) {
    return byArm.entrySet().stream()
        .map(
            arm ->
                Comparison.of(
                    arm.getKey(),
                    cell.baseline(),
                    metric.key(),
                    1,
                    arm.getValue(),
                    cell.threshold()))
        .map(each -> metric.moreIsBetter() ? each.inverted() : each)
        .toList();
  }

  private static List<Timed> timeline(List<BatchMeasurement> measurements, Metric time) {
    Comparator<BatchMeasurement> order =
        measurements.stream().allMatch(measurement -> measurement.run().startedAt() != null)
            ? Comparator.comparing(measurement -> requireNonNull(measurement.run().startedAt()))
            : Comparator.comparingLong(BatchMeasurement::round);
    Metric total = Metric.of(Measure.TOTAL);
    List<Timed> timeline = new ArrayList<>(measurements.size());
    for (BatchMeasurement measurement : measurements.stream().sorted(order).toList()) {
      Measurement run = measurement.run();
      Double seconds = time.valueOf(run);
      timeline.add(
          new Timed(run, seconds == null && !run.succeeded() ? total.valueOf(run) : seconds));
    }
    return timeline;
  }
}
