package furlong.compare.analysis;

import java.util.List;
import java.util.function.BiPredicate;

/**
 * The cells over which a repository's arms are compared. Figures over different cells would rank
 * the cells and not the arms, so every figure is taken over those that all the arms have in common.
 *
 * @param shared all cells, if the arms have none in common
 * @param arms those that a shared cell must have
 * @param lacking those of them that lack some cell which another arm has
 * @param thin whether no cell has the rounds of every arm that a finding needs
 */
record SharedCells(
    List<JudgedCell> all,
    List<JudgedCell> shared,
    List<String> arms,
    List<String> lacking,
    boolean inCommon,
    boolean thin) {

  static SharedCells of(List<JudgedCell> cells) {
    List<String> arms = deciding(cells);
    for (boolean enough : List.of(true, false)) {
      BiPredicate<JudgedCell, String> has =
          (cell, arm) ->
              rounds(cell, arm) >= (enough ? cell.measurements().threshold().fewestRounds() : 1);
      List<JudgedCell> shared =
          cells.stream()
              .filter(cell -> arms.stream().allMatch(arm -> has.test(cell, arm)))
              .toList();
      if (!shared.isEmpty()) {
        List<JudgedCell> anyHas =
            cells.stream()
                .filter(cell -> arms.stream().anyMatch(arm -> has.test(cell, arm)))
                .toList();
        return new SharedCells(
            cells,
            shared,
            arms,
            arms.stream()
                .filter(arm -> !anyHas.stream().allMatch(cell -> has.test(cell, arm)))
                .toList(),
            true,
            !enough);
      }
    }
    return new SharedCells(cells, cells, arms, arms, false, false);
  }

  /** Whether an arm that had no say in these cells has a ratio in only so many of them. */
  boolean isMissedBy(String arm, int cells) {
    return inCommon && !arms.contains(arm) && cells < shared.size();
  }

  /** The arm's passed rounds, or the fewer in which the baseline passed too. */
  private static int rounds(JudgedCell cell, String arm) {
    Judgement judgement = cell.times().get(arm);
    return judgement == null || (judgement.evidence().estimate() == null && judgement.closed())
        ? cell.measurements().arm(arm).passed().size()
        : judgement.evidence().rounds();
  }

  /**
   * The arms that a cell must have. While two arms may win, one that fails too often does not
   * count, or its failures would shrink the evidence about those two. A baseline counts unless it
   * failed a whole cell.
   */
  private static List<String> deciding(List<JudgedCell> cells) {
    List<String> passing =
        cells.stream()
            .flatMap(cell -> cell.measurements().arms().stream())
            .filter(arm -> !arm.passed().isEmpty())
            .map(ArmMeasurements::name)
            .distinct()
            .toList();
    List<String> contenders =
        passing.stream().filter(arm -> Reliability.of(arm, cells).mayWin()).toList();
    return contenders.size() < 2
        ? passing
        : passing.stream()
            .filter(
                arm ->
                    contenders.contains(arm)
                        || (arm.equals(cells.get(0).measurements().baseline())
                            && Reliability.of(arm, cells).failedCells().isEmpty()))
            .toList();
  }
}
