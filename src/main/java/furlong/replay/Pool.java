package furlong.replay;

import furlong.history.analysis.RaceVerdict.End;
import furlong.workflow.Leg;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/**
 * Legs of one matrix that have no history of their own, with the legs whose history stands in.
 *
 * @param added the new legs
 * @param replaced the old legs that they take the place of
 * @param kept the old legs that stay beside them
 */
record Pool(Kind kind, List<Leg> added, List<Leg> replaced, List<Leg> kept) {
  /** Shards are never quite even. The high end gives each this many times its share. */
  private static final double UNEVEN = 1.25;

  /** What the values that tell the new legs apart do. */
  enum Kind {
    /** They count from 0 or 1, so the legs share the work that the old ones did. */
    SHARDS,
    /**
     * A command or its environment reads them. In the files, a part of a suite and a further suite
     * look alike.
     */
    PARTS,
    /**
     * They are versions, or only a set-up action or the runner reads them, so each leg does all the
     * work again.
     */
    VARIANTS
  }

  /**
   * What the legs take in one run.
   *
   * @param mostWork the work that a kept leg is left with, where the new legs take some of it over
   */
  record Estimate(double setUp, double work, double mostWork) {}

  boolean sharesWork() {
    return kind != Kind.VARIANTS && !replaced.isEmpty();
  }

  /** The old legs that the new ones are like. */
  List<Leg> models() {
    return replaced.isEmpty() ? kept : replaced;
  }

  /** From how the replaced and the kept legs went in one run. At least one of the models ran. */
  Estimate estimate(List<ReplayedJob> ofReplaced, List<ReplayedJob> ofKept, End end) {
    List<ReplayedJob> models = replaced.isEmpty() ? ofKept : ofReplaced;
    double setUp = models.stream().mapToDouble(job -> job.setUp).average().orElseThrow();
    DoubleSummaryStatistics work =
        models.stream().mapToDouble(ReplayedJob::workSeconds).summaryStatistics();
    double pooled = ofReplaced.stream().mapToDouble(ReplayedJob::workSeconds).sum();
    if (kind == Kind.PARTS && end == End.LOW) {
      double level = level(pooled, ofKept);
      return new Estimate(setUp, level, level);
    }
    double each =
        switch (kind) {
          case SHARDS ->
              pooled * (end == End.HIGH ? Math.min(1, UNEVEN / added.size()) : 1.0 / added.size());
          case PARTS ->
              end == End.HIGH
                  ? work.getMax()
                  : sharesWork() ? pooled / added.size() : work.getAverage();
          case VARIANTS ->
              LegTimes.USUAL.at(end)
                  * (end == End.LOW
                      ? work.getMin()
                      : end == End.HIGH ? work.getMax() : work.getAverage());
        };
    return new Estimate(setUp, each, Double.MAX_VALUE);
  }

  /** At best the matrix does no more work than before, and the new legs relieve the longest. */
  private double level(double pooled, List<ReplayedJob> ofKept) {
    double work = pooled;
    int legs = added.size();
    for (double longest :
        ofKept.stream().map(ReplayedJob::workSeconds).sorted(Comparator.reverseOrder()).toList()) {
      if (longest > work / legs) {
        work += longest;
        legs++;
      }
    }
    return work / legs;
  }
}
