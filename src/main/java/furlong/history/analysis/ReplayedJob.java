package furlong.history.analysis;

/**
 * A past job as it would have gone after some changes.
 *
 * @param runs false if it would not have run at all
 * @param retimed whether its speed has been changed, which two changes must not both take credit
 *     for
 */
public record ReplayedJob(
    PastJob past,
    boolean runs,
    double queueSeconds,
    double seconds,
    Tariff tariff,
    boolean retimed) {

  /** Just as it went. */
  public static ReplayedJob asItRan(PastJob job) {
    return new ReplayedJob(
        job, true, job.queueSeconds(), job.seconds(), job.series().tariff(), false);
  }

  /** On the runner that its job has now, at the speed that it has there. */
  public static ReplayedJob today(PastJob job) {
    JobSeries series = job.series();
    return new ReplayedJob(
        job,
        true,
        job.queueSeconds(),
        job.seconds() * series.timeFactorToday(),
        series.current().tariff(),
        false);
  }

  public ReplayedJob dropped() {
    return new ReplayedJob(past, false, 0, 0, tariff, retimed);
  }

  /** Stopped after this long, if it is still running then. */
  public ReplayedJob cutAt(double most) {
    return new ReplayedJob(past, runs, queueSeconds, Math.min(seconds, most), tariff, retimed);
  }

  public ReplayedJob queuedFor(double queue) {
    return runs ? new ReplayedJob(past, true, queue, seconds, tariff, retimed) : this;
  }

  /** On a runner, its own or another, where its time is multiplied by a factor. */
  public ReplayedJob on(Tariff runner, double timeFactor) {
    return retimed
        ? this
        : new ReplayedJob(past, runs, queueSeconds, seconds * timeFactor, runner, true);
  }
}
