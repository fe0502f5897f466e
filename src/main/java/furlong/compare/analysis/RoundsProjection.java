package furlong.compare.analysis;

import org.jspecify.annotations.Nullable;

/**
 * What further rounds on the same day could show, if the spread stays as it is. {@link Stopping}
 * uses this to stop for futility, and a report to say how many more rounds may settle a question.
 *
 * <p>For example, between different runners the allowance for a day's drift alone is about 14%, and
 * no round of the same day shrinks it. A steady gap of 3% there can reach neither a difference nor
 * equivalence within 5%, so more rounds are futile.
 */
record RoundsProjection(LogRatio estimate, RatioEvidence evidence, EvidenceThreshold threshold) {
  private static final int MOST_ROUNDS_FORESEEN = 1000;

  /** One time in ten, further rounds move a mean up by more than this many standard errors. */
  private static final double LIKELY_MOVE = 1.28;

  /**
   * The move that is allowed for between arms that do not drift, and is exceeded one time in a
   * hundred. More rounds do narrow their interval, so they are given up less readily.
   */
  private static final double POSSIBLE_MOVE = 2.33;

  /** Whether so many more rounds would give no finding, wherever the mean is likely to move. */
  boolean futile(int more) {
    double halfWidth = after(more).halfWidth(threshold);
    double move = move(more);
    double highest = Math.min(estimate.mean() + move, Math.log1p(threshold.margin()) - halfWidth);
    double lowest = Math.max(estimate.mean() - move, Math.log1p(-threshold.margin()) + halfWidth);
    return Math.abs(estimate.mean()) + move <= halfWidth && lowest > highest;
  }

  /** Whether so many more rounds may show a slowdown beyond the margin. */
  boolean mayBreach(int more) {
    return after(more).movedBy(move(more)).beyondMargin(threshold);
  }

  /**
   * How many more rounds would give a finding if the mean stays as it is too. For arms that drift,
   * the answer is absent beyond the rounds that one batch could have, since another day is then
   * worth far more.
   */
  @Nullable Integer moreRounds() {
    int most =
        estimate.drift() == 0
            ? MOST_ROUNDS_FORESEEN
            : Math.max(threshold.mostRounds(), Analysis.USUAL_MOST_ROUNDS) - evidence.rounds();
    int more = 1;
    while (more <= most && after(more).finding(threshold) == Finding.UNDECIDED) {
      more += 1 + more / 8;
    }
    return more <= most ? more : null;
  }

  private double move(int more) {
    return (estimate.drift() > 0 ? LIKELY_MOVE : POSSIBLE_MOVE)
        * Math.sqrt(estimate.variance() * more / (evidence.rounds() + more));
  }

  private LogRatio after(int more) {
    int rounds = evidence.rounds();
    NoiseModel noise = evidence.noise();
    double seen = Math.max(0, estimate.variance() * rounds * (rounds - 1) - noise.floorSquared());
    return LogRatio.of(
        estimate.mean(),
        seen * (rounds + more - 1) / (rounds - 1) + noise.floorSquared(),
        rounds + more,
        noise.dailyVariance() * evidence.byDay().plus(more).share());
  }
}
