package furlong.analysis.comparison;

/**
 * The evidence that a finding needs, so that the chance of any false one stays at 5%.
 *
 * @param mostRounds of a batch that looked at its results after each round; 0 if its size was fixed
 * @param comparisons how many share that chance
 */
record EvidenceThreshold(int mostRounds, int comparisons, double margin) {
  static final double ERROR_RATE = 0.05;
  static final int FIRST_LOOK = 4;
  private static final int FEWEST_FIXED = 3;

  boolean sequential() {
    return mostRounds >= FIRST_LOOK;
  }

  int fewestRounds() {
    return sequential() ? FIRST_LOOK : FEWEST_FIXED;
  }

  EvidenceThreshold sharedBy(int count) {
    return new EvidenceThreshold(mostRounds, count, margin);
  }

  /** The two-sided level of each single t-interval. */
  double level() {
    double each = ERROR_RATE / Math.max(1, comparisons);
    return sequential() ? each / independentLooks(each) : each;
  }

  /**
   * Successive looks share most of their rounds, so they cost less than as many separate tests. The
   * cost grows with the logarithm of the last look over the first. This curve lies just above the
   * cost simulated for normal noise, and {@code benchmarks/run statistics} holds it there.
   */
  private double independentLooks(double errorRate) {
    double span = Math.log((double) mostRounds / FIRST_LOOK);
    double looks = 1 + span * (1 + 0.17 * span) * (1.2 - 0.45 * Math.log(errorRate));
    return Math.min(looks, mostRounds - FIRST_LOOK + 1);
  }
}
