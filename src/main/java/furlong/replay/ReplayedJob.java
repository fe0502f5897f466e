package furlong.replay;

import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastJob;
import furlong.history.analysis.Tariff;
import furlong.model.Outcome;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One job in a replayed run. Its moments are seconds since the epoch. It is equal only to itself.
 */
final class ReplayedJob {
  /** The recorded job that it is; absent for one that is estimated. */
  final @Nullable PastJob past;

  /** The history that its time comes from; absent where it has none. */
  final @Nullable JobSeries series;

  /** The recorded jobs whose work it does. */
  List<PastJob> covers = List.of();

  /** False if it is assumed away, or is cancelled before it gets a runner. */
  boolean runs = true;

  /** Whether it gets a runner, without which it costs nothing. */
  boolean billed = true;

  /** From when the jobs that it needs have ended until it starts. */
  double delay;

  /** The part of its delay in which it waits for a runner. */
  double queue;

  double seconds;
  double setUp;

  /** How many such jobs run side by side. */
  int parts = 1;

  @Nullable Tariff movedTo;
  boolean retimed;
  Outcome outcome = Outcome.SUCCESS;

  /** Whether it failed after a job that it needs had, as one does that reports for the others. */
  boolean reportsFailure;

  /** Whether its failure leaves the run green. */
  boolean tolerated;

  /** What ended it early in the replay, and had not in the history. */
  @Nullable Stop stop;

  double ready;

  /** The job whose end it waited for last. */
  @Nullable ReplayedJob after;

  enum Stop {
    NEWER_RUN,
    FAILED_SIBLING,
    TIME_LIMIT
  }

  private ReplayedJob(@Nullable PastJob past, @Nullable JobSeries series) {
    this.past = past;
    this.series = series;
  }

  /** A recorded job, for which all that it needed had ended at some moment. */
  static ReplayedJob of(Timing timing, long wasReady) {
    PastJob past = timing.past();
    ReplayedJob job = new ReplayedJob(past, past.series());
    double delay = (double) (past.started() - wasReady);
    job.covers = List.of(past);
    job.runs = timing.runs();
    job.billed = past.ran();
    job.delay =
        job.runs
            ? Math.max(Math.min(0, delay), delay + timing.queueSeconds() - past.queueSeconds())
            : 0;
    job.queue = timing.queueSeconds();
    job.seconds = timing.seconds();
    job.setUp = timing.seconds() * past.setUpSeconds() / Math.max(1, past.seconds());
    job.movedTo = timing.movedTo();
    job.retimed = timing.retimed();
    job.parts = timing.parts();
    job.outcome = past.outcome();
    return job;
  }

  /** A job that passes, and is like those of a series if there is one. */
  static ReplayedJob estimated(@Nullable JobSeries like, double setUp, double work) {
    ReplayedJob job = new ReplayedJob(null, like);
    job.delay = like == null ? 0 : like.meanQueueSeconds();
    job.queue = job.delay;
    job.setUp = setUp;
    job.seconds = setUp + work;
    return job;
  }

  double start() {
    return ready + delay;
  }

  double end() {
    return start() + seconds;
  }

  double workSeconds() {
    return Math.max(0, seconds - setUp);
  }

  boolean fails() {
    return runs && !tolerated && (outcome == Outcome.FAILURE || outcome == Outcome.TIMED_OUT);
  }

  /** Stops it, if it has not ended by the time that GitHub takes to do so. */
  void stopAt(double moment, double reaction, Stop cause) {
    if (!runs || (start() < moment && end() <= moment + reaction)) {
      return;
    }
    stop = cause;
    outcome = cause == Stop.TIME_LIMIT ? Outcome.TIMED_OUT : Outcome.CANCELLED;
    runs = start() < moment;
    seconds = runs ? moment + reaction - start() : 0;
    delay = runs ? delay : Math.max(0, moment - ready);
    setUp = Math.min(setUp, seconds);
  }
}
