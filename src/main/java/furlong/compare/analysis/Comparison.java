package furlong.compare.analysis;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;

/**
 * One arm against another, usually the baseline, in one cell or across several.
 *
 * @param cells how many the ratio is taken over
 * @param days on how many the rounds ran; across cells, the least
 * @param paired whether every ratio is of two attempts in one round
 * @param drifts whether the arms are on different machines or runners, so that the interval allows
 *     for another day
 * @param ratio arm over baseline, so below 1 is faster or cheaper; absent if nothing compares
 * @param low with {@code high}, the 95% interval; absent until there are enough rounds
 * @param totalRatio the ratio of the totals of the rounds that were used
 * @param ofTotals whether {@code ratio} is that, and not the geometric mean of the rounds' ratios
 * @param tooSmall whether a difference is shown, but lies wholly inside the margin
 * @param reason why the finding is undecided
 * @param moreRounds an estimate of those still needed for a finding
 */
@RecordBuilder
public record Comparison(
    String arm,
    String baseline,
    String metric,
    int cells,
    int rounds,
    int days,
    boolean paired,
    boolean drifts,
    @Nullable Double ratio,
    @Nullable Double low,
    @Nullable Double high,
    @Nullable Double totalRatio,
    boolean ofTotals,
    Finding finding,
    boolean tooSmall,
    @Nullable Period period,
    @Nullable String reason,
    @Nullable Integer moreRounds)
    implements ComparisonBuilder.With {
  /** The end of the reason where more rounds today would not help. */
  public static final String ANOTHER_DAY = "; race again on another day to narrow it";

  /** The interval and the finding of the time that was measured, with no allowance for drift. */
  public record Period(double low, double high, Finding finding) {}

  static Comparison of(
      String arm,
      String baseline,
      String metric,
      int cells,
      Judgement judgement,
      EvidenceThreshold threshold) {
    RatioEvidence evidence = judgement.evidence();
    LogRatio estimate = evidence.estimate();
    LogRatio interval = judgement.period() == null ? null : estimate;
    Integer more = null;
    if (estimate != null && cells == 1 && interval == null) {
      more = threshold.fewestRounds() - evidence.rounds();
    } else if (estimate != null && cells == 1 && judgement.tooWide()) {
      more = new RoundsProjection(estimate, evidence, threshold).moreRounds();
    }
    return new Comparison(
        arm,
        baseline,
        metric,
        cells,
        evidence.rounds(),
        evidence.byDay().days(),
        evidence.paired(),
        estimate != null && estimate.drift() > 0,
        estimate == null ? null : estimate.ratio(),
        interval == null ? null : interval.low(threshold),
        interval == null ? null : interval.high(threshold),
        estimate == null ? null : evidence.armMean() / evidence.baselineMean(),
        evidence.ofTotals(),
        judgement.finding(),
        interval != null && judgement.finding().differs() && interval.insideMargin(threshold),
        judgement.period(),
        judgement.tooWide() && more == null && estimate != null && estimate.drift() > 0
            ? judgement.reason() + ANOTHER_DAY
            : judgement.reason(),
        more);
  }

  /** The comparison of a figure of which more is better, turned back to how it was printed. */
  Comparison inverted() {
    return with()
        .ratio(inverse(ratio))
        .low(inverse(high))
        .high(inverse(low))
        .totalRatio(inverse(totalRatio))
        .period(
            period == null
                ? null
                : new Period(1 / period.high(), 1 / period.low(), period.finding()))
        .build();
  }

  private static @Nullable Double inverse(@Nullable Double value) {
    return value == null ? null : Double.valueOf(1 / value);
  }

  public boolean onCost() {
    return metric.equals(Metric.COST.key());
  }

  public boolean onMemory() {
    return metric.equals(Metric.MEMORY.key());
  }

  /** Whether a difference is shown that may reach beyond the margin. */
  @JsonIgnore
  public boolean matters() {
    return finding.differs() && !tooSmall;
  }

  /** Of the two arms, the one that is not {@code one}. */
  public String other(String one) {
    return one.equals(arm) ? baseline : arm;
  }
}
