package furlong.compare.analysis;

import furlong.model.Design;
import furlong.model.Results;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The evidence that a finding needs, so that the chance of any false finding in a cell stays at 5%.
 *
 * <p>That 5% is shared out twice. Each arm beside the baseline gets an equal part. In a sequential
 * batch, which looks at the results after every round, that part is divided again among the looks.
 *
 * <p>For example, two arms beside the baseline get 2.5% each, so a batch of fixed size uses 97.5%
 * intervals. A sequential batch of up to 20 rounds takes 17 looks. Those overlap, and cost about as
 * much as 7 separate tests, so each look uses a level of 0.36%. The report calls either a 95%
 * interval, since that is its confidence for the cell as a whole.
 *
 * @param oneMachine whether all arms ran on one machine, by Furlong's own clock
 * @param comparisons how many comparisons share the error rate
 * @param margin within which arms count as equivalent: 0.05 is 5%
 * @param oneSided whether only one end of the interval is asked about, which then gets all the
 *     error
 */
record EvidenceThreshold(
    Looks looks, boolean oneMachine, int comparisons, double margin, boolean oneSided) {
  static final double ERROR_RATE = 0.05;
  static final int FIRST_LOOK = 4;
  private static final int FEWEST_FIXED = 3;

  /**
   * An open-ended batch spends this share of its error rate on its usual rounds, and {@link
   * #LATE_SHARE} on the many that may follow. The rest is kept for a machine's other load, whose
   * noise is far from normal.
   */
  private static final double EARLY_SHARE = 0.6;

  private static final double LATE_SHARE = 0.15;

  /**
   * How often the results could be looked at.
   *
   * @param mostRounds the rounds that the batches could have reached together; 0 if the size of
   *     every batch was fixed
   * @param batches how many sequential batches are pooled
   */
  record Looks(int mostRounds, int batches) {
    /**
     * If any batch of a cell could stop early, its interval must allow for a look at every round.
     *
     * @param running the limit of one more batch, which is under way; 0 if there is none
     */
    static Looks of(List<BatchMeasurement> measurements, List<Results> batches, int running) {
      Map<Integer, Integer> rounds = new HashMap<>();
      measurements.forEach(
          measurement -> rounds.merge(measurement.batch(), measurement.run().repeat(), Math::max));
      long most = running;
      int sequential = running > 0 ? 1 : 0;
      for (Map.Entry<Integer, Integer> batch : rounds.entrySet()) {
        Design design = batches.get(batch.getKey()).design();
        int limit = design != null && design.sequential() ? design.repeats() : 0;
        sequential += limit > 0 ? 1 : 0;
        most += Math.max(limit, batch.getValue());
      }
      return new Looks(sequential > 0 ? (int) Math.min(most, Integer.MAX_VALUE) : 0, sequential);
    }
  }

  int mostRounds() {
    return looks.mostRounds();
  }

  boolean sequential() {
    return mostRounds() >= FIRST_LOOK;
  }

  /** Whether rounds may go on far beyond the usual, as short commands on one machine do. */
  boolean openEnded() {
    return oneMachine && mostRounds() > Analysis.USUAL_MOST_ROUNDS;
  }

  int fewestRounds() {
    return sequential() ? FIRST_LOOK : FEWEST_FIXED;
  }

  EvidenceThreshold sharedBy(int count) {
    return new EvidenceThreshold(looks, oneMachine, count, margin, oneSided);
  }

  EvidenceThreshold withMargin(double other) {
    return new EvidenceThreshold(looks, oneMachine, comparisons, other, oneSided);
  }

  EvidenceThreshold forOneEnd() {
    return new EvidenceThreshold(looks, oneMachine, comparisons, margin, true);
  }

  /**
   * The two-sided level of a single t-interval. An open-ended batch spends most of its error rate
   * early, so that a long command does not pay for the hundreds of looks that it will never take.
   */
  double level(int rounds) {
    if (!openEnded()) {
      return sequential() ? perLook(each(), FIRST_LOOK, mostRounds()) : each();
    }
    return rounds <= Analysis.USUAL_MOST_ROUNDS
        ? perLook(each() * EARLY_SHARE, FIRST_LOOK, Analysis.USUAL_MOST_ROUNDS)
        : perLook(each() * LATE_SHARE, Analysis.USUAL_MOST_ROUNDS + 1, mostRounds());
  }

  /**
   * The two-sided level of the allowance for drift. A day's drift is the same in all its rounds, so
   * it gets a new try only when someone races again, and that try shares its earlier days.
   */
  double driftLevel() {
    return each() / Math.sqrt(Math.max(1, looks.batches()));
  }

  private double each() {
    return (oneSided ? 2 : 1) * ERROR_RATE / Math.max(1, comparisons);
  }

  /**
   * Successive looks share most of their rounds, so they cost less than as many separate tests. The
   * cost grows with the logarithm of the last look over the first. This curve lies just above the
   * cost simulated for normal noise, and {@code benchmarks/run statistics} holds it there.
   */
  private static double perLook(double errorRate, int first, int last) {
    double span = Math.log((double) last / first);
    double looks = 1 + span * (1 + 0.17 * span) * (1.2 - 0.45 * Math.log(errorRate));
    return errorRate / Math.min(looks, last - first + 1);
  }
}
