package furlong.history.analysis;

import furlong.model.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * One attempt of one job. Times are whole seconds, as GitHub gives them. It is equal only to
 * itself.
 */
public final class PastJob {
  private final JobSeries series;
  private final PastRun run;
  private final int attempt;
  private final long started;
  private final int queueSeconds;
  private final int seconds;
  private final int setUpSeconds;
  private final boolean ran;
  private final Outcome outcome;
  private final @Nullable String failedStep;

  /**
   * When a job ran.
   *
   * @param started for a job that never got a runner, when it ended
   * @param ran whether it got a runner
   */
  record Times(long started, int queueSeconds, int seconds, int setUpSeconds, boolean ran) {}

  PastJob(
      JobSeries series,
      PastRun run,
      int attempt,
      Times times,
      Outcome outcome,
      @Nullable String failedStep) {
    this.series = series;
    this.run = run;
    this.attempt = attempt;
    this.started = times.started();
    this.queueSeconds = times.queueSeconds();
    this.seconds = times.seconds();
    this.setUpSeconds = times.setUpSeconds();
    this.ran = times.ran();
    this.outcome = outcome;
    this.failedStep = failedStep;
  }

  public JobSeries series() {
    return series;
  }

  public String name() {
    return series.name();
  }

  public PastRun run() {
    return run;
  }

  public int attempt() {
    return attempt;
  }

  /** In seconds since the epoch, as are its other moments. */
  long created() {
    return started - queueSeconds;
  }

  public long started() {
    return started;
  }

  public long completed() {
    return started + seconds;
  }

  public int queueSeconds() {
    return queueSeconds;
  }

  /** On its runner. */
  public int seconds() {
    return seconds;
  }

  /** The part of its time in steps that prepare or tidy up; 0 if its steps are unknown. */
  int setUpSeconds() {
    return setUpSeconds;
  }

  /** Whether it got a runner. One that did not costs nothing. */
  public boolean ran() {
    return ran;
  }

  public Outcome outcome() {
    return outcome;
  }

  public boolean succeeded() {
    return outcome == Outcome.SUCCESS;
  }

  public boolean failed() {
    return outcome == Outcome.FAILURE || outcome == Outcome.TIMED_OUT;
  }

  public @Nullable String failedStep() {
    return failedStep;
  }
}
