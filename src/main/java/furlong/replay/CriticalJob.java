package furlong.replay;

import furlong.history.analysis.JobFamily;
import furlong.history.analysis.JobSeries;

/**
 * A job that decides the wait of some pushes. Its times are means over those pushes.
 *
 * @param share of all pushes, those on whose critical path it lies
 */
public record CriticalJob(
    JobFamily job, double share, double queueSeconds, double setUpSeconds, double workSeconds) {

  /** The first of its legs. */
  public JobSeries series() {
    return job.series().get(0);
  }

  /** Its part of the mean wait. The parts of all critical jobs add up to that. */
  public double meanSeconds() {
    return share * (queueSeconds + setUpSeconds + workSeconds);
  }
}
