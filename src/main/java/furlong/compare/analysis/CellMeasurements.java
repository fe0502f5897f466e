package furlong.compare.analysis;

import furlong.model.Figure;
import furlong.model.Measure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Every arm's attempts of one cell, and the terms on which they are compared.
 *
 * @param baseline may name an arm that did not run this cell
 * @param time the time that the cell is summarised on
 * @param judged what it is judged on besides cost: that time, memory or a figure
 * @param borrowsAttempts whether an earlier cell counts these attempts, as the first of a command's
 *     figures does for the others
 * @param doubt why the cell gives no finding, whatever its times are
 */
record CellMeasurements(
    List<ArmMeasurements> arms,
    String baseline,
    Metric time,
    Metric judged,
    EvidenceThreshold threshold,
    boolean borrowsAttempts,
    @Nullable String doubt) {
  /**
   * What the cells of an analysis have in common.
   *
   * @param insist whether a cell without the baseline gets no findings, or a baseline of its own
   */
  record Terms(String baseline, boolean insist, @Nullable Metric metric, double margin) {
    boolean onCost() {
      return metric != null && metric.isCost();
    }
  }

  /**
   * The cells that one workload's attempts make: one, or one for each figure that they printed. A
   * command that prints figures usually sizes its own loop, so its time says nothing.
   */
  static List<CellMeasurements> of(
      List<BatchMeasurement> measurements, Terms terms, EvidenceThreshold.Looks looks) {
    Map<String, List<BatchMeasurement>> byArm = new LinkedHashMap<>();
    byArm.put(terms.baseline(), new ArrayList<>());
    for (BatchMeasurement measurement : measurements) {
      byArm.computeIfAbsent(measurement.run().arm(), arm -> new ArrayList<>()).add(measurement);
    }
    List<ArmMeasurements> arms = new ArrayList<>();
    byArm.forEach((name, all) -> arms.add(ArmMeasurements.of(name, all)));
    arms.removeIf(arm -> arm.all().isEmpty());
    Metric asked = terms.metric();
    Metric time = asked != null && asked.isTime() ? asked : usualTime(arms);
    List<Metric> judged = asked == null ? figures(arms) : List.of();
    if (judged.isEmpty()) {
      judged = List.of(Metric.MEMORY.equals(asked) ? memory(arms) : time);
    }
    EvidenceThreshold threshold =
        new EvidenceThreshold(
            looks,
            NoiseModel.of(arms) == NoiseModel.ONE_MACHINE,
            judged.size() * (arms.size() - 1),
            terms.margin(),
            false);
    String baseline = terms.insist() || arms.isEmpty() ? terms.baseline() : arms.get(0).name();
    List<CellMeasurements> cells = new ArrayList<>();
    for (Metric metric : judged) {
      cells.add(
          new CellMeasurements(arms, baseline, time, metric, threshold, !cells.isEmpty(), null));
    }
    return cells;
  }

  /** The cell's name, given its workload's. A figure's own name is its scenario. */
  CellName name(CellName workload) {
    Figure figure = judged.figure();
    return figure == null
        ? workload
        : new CellName(workload.repo(), workload.fixture(), figure.name());
  }

  /** The memory of all processes together if every attempt has it, or else of the largest. */
  Metric memory() {
    return memory(arms);
  }

  CellMeasurements doubted(@Nullable String reason) {
    return new CellMeasurements(arms, baseline, time, judged, threshold, borrowsAttempts, reason);
  }

  /** The attempts of the named arm, which are none if the arm did not run this cell. */
  ArmMeasurements arm(String name) {
    for (ArmMeasurements arm : arms) {
      if (arm.name().equals(name)) {
        return arm;
      }
    }
    return ArmMeasurements.of(name, List.of());
  }

  ArmMeasurements base() {
    return arm(baseline);
  }

  List<ArmMeasurements> challengers() {
    return base().all().isEmpty() ? arms : arms.subList(1, arms.size());
  }

  Judgement judge(ArmMeasurements arm, ArmMeasurements other, Metric metric) {
    return doubt == null
        ? Judgement.of(arm, other, metric, threshold)
        : Judgement.withoutInterval(RatioEvidence.NONE, doubt, true);
  }

  /**
   * The time to compare on when none is asked for: the verdict, else the total. Where some arm
   * measured neither, or the clocks differ, it is the sum of the phases that all arms measured.
   */
  private static Metric usualTime(List<ArmMeasurements> arms) {
    Predicate<Measure> common =
        measure -> arms.stream().allMatch(arm -> arm.passed().isEmpty() || arm.measures(measure));
    if (ArmMeasurements.shareOneClock(arms)) {
      for (Measure measure : List.of(Measure.VERDICT, Measure.TOTAL)) {
        if (common.test(measure)) {
          return Metric.of(measure);
        }
      }
    }
    List<Measure> phases =
        Arrays.stream(Measure.values()).filter(Measure::isPhase).filter(common).toList();
    return phases.isEmpty() ? Metric.of(Measure.TOTAL) : Metric.sumOf(phases);
  }

  private static List<Metric> figures(List<ArmMeasurements> arms) {
    Map<String, Metric> byName = new LinkedHashMap<>();
    for (ArmMeasurements arm : arms) {
      for (BatchMeasurement measurement : arm.passed()) {
        for (Figure figure : measurement.run().figures()) {
          byName.computeIfAbsent(figure.name(), name -> Metric.of(figure));
        }
      }
    }
    return List.copyOf(byName.values());
  }

  private static Metric memory(List<ArmMeasurements> arms) {
    return arms.stream().allMatch(arm -> arm.values(Metric.MEMORY).length == arm.passed().size())
        ? Metric.MEMORY
        : Metric.LARGEST_PROCESS;
  }
}
