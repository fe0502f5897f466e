package furlong.analysis.comparison;

import org.jspecify.annotations.Nullable;

/**
 * One arm against the baseline, in one cell or as the geometric mean of several.
 *
 * @param cells how many the ratio is taken over
 * @param paired whether every ratio is of two attempts in one round
 * @param ratio arm over baseline, so below 1 is faster or cheaper; absent if nothing compares
 * @param low with {@code high}, the 95% interval; absent until there are enough rounds
 * @param reason why the finding is undecided
 * @param moreRounds an estimate of those still needed for a finding
 */
public record Comparison(
    String arm,
    String baseline,
    String metric,
    int cells,
    int rounds,
    boolean paired,
    @Nullable Double ratio,
    @Nullable Double low,
    @Nullable Double high,
    Finding finding,
    @Nullable String reason,
    @Nullable Integer moreRounds) {

  static Comparison of(
      String arm,
      String baseline,
      String metric,
      int cells,
      Judgement judgement,
      EvidenceThreshold standard) {
    RatioEvidence evidence = judgement.evidence();
    LogRatio estimate = evidence.estimate();
    int missing = standard.fewestRounds() - evidence.rounds();
    Integer more = null;
    if (estimate != null && missing > 0) {
      more = missing;
    } else if (estimate != null && cells == 1 && Judgement.TOO_WIDE.equals(judgement.reason())) {
      more = estimate.moreRounds(evidence.rounds(), standard);
    }
    return new Comparison(
        arm,
        baseline,
        metric,
        cells,
        evidence.rounds(),
        evidence.paired(),
        estimate == null ? null : estimate.ratio(),
        estimate == null || missing > 0 ? null : estimate.low(standard),
        estimate == null || missing > 0 ? null : estimate.high(standard),
        judgement.finding(),
        judgement.reason(),
        more);
  }

  public boolean onCost() {
    return metric.equals(Metric.COST.key());
  }
}
