package furlong.analysis.comparison;

import furlong.observation.Measure;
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
 * @param time the time that the cell is judged and summarised on
 */
record CellTrials(List<ArmTrials> arms, String baseline, Metric time, Standard standard) {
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

  static CellTrials of(List<Trial> trials, Terms terms, int mostRounds) {
    Map<String, List<Trial>> byArm = new LinkedHashMap<>();
    byArm.put(terms.baseline(), new ArrayList<>());
    for (Trial trial : trials) {
      byArm.computeIfAbsent(trial.run().arm(), arm -> new ArrayList<>()).add(trial);
    }
    List<ArmTrials> arms = new ArrayList<>();
    byArm.forEach((name, all) -> arms.add(ArmTrials.of(name, all)));
    arms.removeIf(arm -> arm.all().isEmpty());
    Metric asked = terms.metric();
    return new CellTrials(
        arms,
        terms.insist() || arms.isEmpty() ? terms.baseline() : arms.get(0).name(),
        asked == null || asked.isCost() ? usualTime(arms) : asked,
        new Standard(mostRounds, arms.size() - 1, terms.margin()));
  }

  ArmTrials base() {
    return !arms.isEmpty() && arms.get(0).name().equals(baseline)
        ? arms.get(0)
        : ArmTrials.of(baseline, List.of());
  }

  List<ArmTrials> challengers() {
    return base().all().isEmpty() ? arms : arms.subList(1, arms.size());
  }

  Judgement judge(ArmTrials arm, Metric metric) {
    return Judgement.of(arm, base(), metric, standard);
  }

  /** The verdict, else the total; or else, as always across clocks, the phases that all measure. */
  private static Metric usualTime(List<ArmTrials> arms) {
    Predicate<Measure> common =
        measure -> arms.stream().allMatch(arm -> arm.passed().isEmpty() || arm.measures(measure));
    if (ArmTrials.shareOneClock(arms)) {
      for (Measure measure : List.of(Measure.VERDICT, Measure.TOTAL)) {
        if (common.test(measure)) {
          return Metric.of(measure);
        }
      }
    }
    List<Measure> phases =
        Arrays.stream(Measure.values()).filter(Measure::isPhase).filter(common).toList();
    return phases.isEmpty() ? Metric.of(Measure.TOTAL) : new Metric(phases);
  }
}
