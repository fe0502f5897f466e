package furlong.history.analysis;

import furlong.model.Outcome;
import furlong.workflow.Job;
import furlong.workflow.Leg;
import java.util.Arrays;
import java.util.function.LongUnaryOperator;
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
  private final char[] stepSeconds;
  private final boolean ran;
  private final Outcome outcome;
  private final int failedStep;

  /**
   * When a job ran.
   *
   * @param started for a job that never got a runner, when it ended
   * @param ran whether it got a runner
   */
  record Times(long started, int queueSeconds, int seconds, boolean ran) {}

  PastJob(
      JobSeries series,
      PastRun run,
      int attempt,
      Times times,
      Outcome outcome,
      char[] stepSeconds,
      int failedStep) {
    this.series = series;
    this.run = run;
    this.attempt = attempt;
    this.started = times.started();
    this.queueSeconds = times.queueSeconds();
    this.seconds = times.seconds();
    this.stepSeconds = stepSeconds;
    this.ran = times.ran();
    this.outcome = outcome;
    this.failedStep = failedStep;
  }

  /**
   * The same job in another run, with every time since that run's creation multiplied by a factor
   * of at most 1.
   */
  PastJob copy(JobSeries in, PastRun of, double factor) {
    LongUnaryOperator moved =
        moment -> of.created() + Math.round((moment - run.created()) * factor);
    long start = moved.applyAsLong(started);
    char[] steps = factor == 1 ? stepSeconds : new char[stepSeconds.length];
    for (int i = 0; factor != 1 && i < steps.length; i++) {
      steps[i] = (char) Math.round(stepSeconds[i] * factor);
    }
    Times times =
        new Times(
            start,
            (int) (start - moved.applyAsLong(created())),
            (int) (moved.applyAsLong(completed()) - start),
            ran);
    return new PastJob(in, of, attempt, times, outcome, steps, failedStep);
  }

  /** The seconds of each step of its series, by the step's index; none if its steps are unknown. */
  char[] stepSeconds() {
    return stepSeconds;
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

  /** This and the job's other moments are in seconds since the epoch. */
  public long created() {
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

  /** The time that it spent on its runner. */
  public int seconds() {
    return seconds;
  }

  /** The part of its time in steps that prepare or tidy up; 0 if its steps are unknown. */
  public int setUpSeconds() {
    int sum = 0;
    for (int step = 0; step < stepSeconds.length; step++) {
      sum += series.setsUp(step) ? stepSeconds[step] : 0;
    }
    return Math.min(seconds, sum);
  }

  /** The time of some steps of its series. Without steps of its own, it has their usual share. */
  public double secondsIn(int[] steps) {
    if (stepSeconds.length == 0) {
      return series.meanSeconds(steps) * seconds / Math.max(1, series.meanSuccessSeconds());
    }
    int sum = 0;
    for (int step : steps) {
      sum += step < stepSeconds.length ? stepSeconds[step] : 0;
    }
    return sum;
  }

  public boolean failedIn(int[] steps) {
    return failed() && Arrays.stream(steps).anyMatch(step -> step == failedStep);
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
    return failedStep < 0 ? null : series.stepName(failedStep);
  }

  /** Whether it failed of itself, and not because a job that it needs had not passed. */
  public boolean failedFirst() {
    Job own = series.leg().map(Leg::job).orElse(null);
    return failed()
        && (own == null
            || run.jobs().stream()
                .noneMatch(
                    other ->
                        other.attempt == attempt
                            && !other.succeeded()
                            && other
                                .series
                                .leg()
                                .filter(leg -> own.waitsFor(leg.job()))
                                .isPresent()));
  }
}
