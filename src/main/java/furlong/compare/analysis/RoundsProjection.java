package furlong.compare.analysis;

import org.jspecify.annotations.Nullable;

/** What further rounds on the same day could show, if the spread stays as it is. */
record RoundsProjection(LogRatio estimate, RatioEvidence evidence, EvidenceThreshold threshold) {
  private static final int MOST_ROUNDS_FORESEEN = 1000;

  /** One time in ten, further rounds move a mean up by more than this many standard errors. */
  private static final double LIKELY_MOVE = 1.28;

  /** Without drift more rounds do narrow an interval, so they are given up less readily. */
  private static final double POSSIBLE_MOVE = 2.33;

  /** Whether so many more rounds would give no finding, wherever the mean is likely to move. */
  boolean futile(int more) {
    int rounds = evidence.rounds();
    double halfWidth = after(more).halfWidth(threshold);
    double move =
        (estimate.drift() > 0 ? LIKELY_MOVE : POSSIBLE_MOVE)
            * Math.sqrt(estimate.variance() * more / (rounds + more));
    double highest = Math.min(estimate.mean() + move, Math.log1p(threshold.margin()) - halfWidth);
    double lowest = Math.max(estimate.mean() - move, Math.log1p(-threshold.margin()) + halfWidth);
    return Math.abs(estimate.mean()) + move <= halfWidth && lowest > highest;
  }

  /**
   * How many more rounds would give a finding if the mean stays too. Between arms that drift, no
   * more than a batch could have: beyond that, another day is worth far more.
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
