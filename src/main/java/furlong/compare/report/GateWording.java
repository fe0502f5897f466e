package furlong.compare.report;

import furlong.compare.analysis.Analysis;
import furlong.compare.analysis.CellName;
import furlong.compare.analysis.CellResult;
import furlong.compare.analysis.Gate;
import furlong.output.Units;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code --fail-if} decided, in words. */
record GateWording(Analysis analysis) {
  private static final int MOST_LISTED = 20;

  /** The decision in a sentence, with its reason if it has only one. */
  String verdict() {
    Gate gate = analysis.gate();
    List<String> reasons = allReasons();
    if (gate.passes()) {
      return "The gate passed: no arm is shown to be more than "
          + Units.percent(analysis.margin())
          + " "
          + worse(analysis.cells().get(0))
          + ", in "
          + Units.count(gate.compared(), "comparison")
          + (gate.open() == 0
              ? "."
              : gate.compared() == 1
                  ? ", though that is not ruled out."
                  : ", though that is not ruled out in " + gate.open() + ".");
    } else if (!gate.breaches().isEmpty()) {
      return reasons.size() == 1
          ? "The gate failed: " + reasons.get(0)
          : "The gate failed, for " + Units.count(gate.breaches().size(), "reason") + ".";
    } else if (gate.compared() == 0) {
      return "The gate has no comparable data: "
          + (reasons.size() == 1
              ? gate.unjudged().get(0).reason() + "."
              : "it needs two arms that passed at least 3 rounds of the same cell.");
    }
    return reasons.size() == 1
        ? "The gate cannot pass: " + reasons.get(0)
        : "The gate cannot pass: " + reasons.size() + " comparisons were not judged.";
  }

  /** The first reasons why the gate did not pass, unless the verdict gives the only one. */
  List<String> reasons() {
    List<String> all = allReasons();
    return all.stream().limit(all.size() == 1 ? 0 : MOST_LISTED).toList();
  }

  /** An arm that fails every attempt has no ratio either, which needs no second sentence. */
  private List<String> allReasons() {
    Gate gate = analysis.gate();
    Set<String> failing =
        gate.breaches().stream()
            .filter(breach -> breach.failure() != null)
            .map(Gate.Breach::arm)
            .collect(Collectors.toSet());
    Wording words = new Wording(analysis);
    Map<CellName, String> worse =
        analysis.cells().stream()
            .collect(Collectors.toMap(CellResult::name, this::worse, (first, same) -> first));
    return Stream.concat(
            gate.breaches().stream().map(breach -> sentence(breach, worse, words)),
            gate.unjudged().stream()
                .filter(each -> !failing.contains(each.arm()))
                .map(
                    each ->
                        words.cell(each.cell())
                            + " was not judged"
                            + (each.arm() == null ? "" : " for " + Wording.quoted(each.arm()))
                            + ": "
                            + each.reason()
                            + "."))
        .toList();
  }

  private String sentence(Gate.Breach breach, Map<CellName, String> worse, Wording words) {
    CellName cell = breach.cell();
    Double atLeast = breach.atLeast();
    String what =
        atLeast == null
            ? breach.failure()
            : "is at least "
                + Units.percent(atLeast - 1)
                + " "
                + worse.get(cell)
                + " than "
                + Wording.quoted(breach.baseline());
    return Wording.quoted(breach.arm())
        + " "
        + what
        + (cell == null || analysis.cells().size() == 1 ? "" : ", on " + words.cell(cell))
        + ".";
  }

  private String worse(CellResult cell) {
    return Wording.comparative(analysis.onCost() ? "cost" : cell.judged().key(), false);
  }
}
