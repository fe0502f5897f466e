package furlong.compare.analysis;

import org.apache.commons.statistics.distribution.HypergeometricDistribution;

/** How often an arm and the baseline failed at the same work. */
record FailureCounts(int failures, int attempts, int baselineFailures, int baselineAttempts) {
  static FailureCounts of(ArmMeasurements arm, ArmMeasurements baseline) {
    return new FailureCounts(
        arm.failures(), arm.all().size(), baseline.failures(), baseline.all().size());
  }

  FailureCounts plus(FailureCounts other) {
    return new FailureCounts(
        failures + other.failures,
        attempts + other.attempts,
        baselineFailures + other.baselineFailures,
        baselineAttempts + other.baselineAttempts);
  }

  /** Whether the arm failed a larger share of its attempts, which may be by chance. */
  boolean armFailedMore() {
    return (long) failures * baselineAttempts > (long) baselineFailures * attempts;
  }

  /**
   * Whether the arm is in a worse class than the baseline. The classes are: never failing, seldom,
   * often, and always.
   */
  boolean armIsInWorseClass() {
    return armFailedMore()
        && classOf(failures, attempts) > classOf(baselineFailures, baselineAttempts);
  }

  /** Whether Fisher's exact test shows the arm to fail more often. */
  boolean armIsShownWorse(EvidenceThreshold threshold) {
    return armFailedMore()
        && HypergeometricDistribution.of(
                    attempts + baselineAttempts, failures + baselineFailures, attempts)
                .survivalProbability(failures - 1)
            <= threshold.level(attempts);
  }

  /** What the arm did, as the end of a sentence that begins with its name. */
  String describe(String baseline) {
    return baselineFailures == 0
        ? "fails where " + baseline + " passes"
        : "failed "
            + failures
            + " of "
            + attempts
            + " attempts, and "
            + baseline
            + " "
            + baselineFailures
            + " of "
            + baselineAttempts;
  }

  private static int classOf(int failures, int attempts) {
    return failures == attempts
        ? 3
        : ArmMeasurements.tooMany(failures, attempts) ? 2 : Math.min(failures, 1);
  }
}
