package furlong.machines.shell;

import static java.util.Objects.requireNonNullElse;

import furlong.batch.Attempt;
import furlong.batch.BatchContext;
import furlong.batch.Status;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.MeasurementBuilder;
import furlong.model.Outcome;
import furlong.support.input.BadInputException;
import furlong.support.process.Disk;
import furlong.support.process.Exit;
import furlong.support.process.Log;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One attempt, from its thread's start to its measurement. */
final class AttemptThread {
  static final Duration NO_LIMIT = Duration.ofDays(3650);
  private static final int LAST_LINES = 20;

  /** What timeout(1) exits with. */
  private static final int TIMED_OUT = 124;

  private final BatchContext context;
  private final Attempt attempt;
  private final Host host;
  private final Steps steps;
  private final MeasurementBuilder measurement;
  private final List<String> details = new ArrayList<>();
  private final Thread thread;
  private final Disturbances disturbances;
  private @Nullable AttemptThread warmUp;
  private @Nullable Log log;
  private boolean closing;
  private @Nullable String spoiltBy;
  private @Nullable String fatal;
  private volatile @Nullable Status status;

  AttemptThread(BatchContext context, Attempt attempt, Host host, Steps steps) {
    this(context, attempt, host, steps, null);
  }

  private AttemptThread(
      BatchContext context, Attempt attempt, Host host, Steps steps, @Nullable Thread running) {
    this.context = context;
    this.attempt = attempt;
    this.host = host;
    this.steps = steps;
    this.disturbances = new Disturbances();
    this.measurement = attempt.measurement().clock(Measurement.OWN_CLOCK);
    this.thread = running != null ? running : new Thread(this::run, "attempt " + attempt.key());
  }

  void start() {
    thread.setDaemon(true);
    thread.start();
  }

  Status status() {
    if (status != null && fatal != null) {
      throw new BadInputException(fatal);
    }
    return requireNonNullElse(status, new Status.Running(Duration.ofSeconds(1)));
  }

  /** Asks the attempt to stop. An attempt that is already tidying up is not interrupted. */
  synchronized void interrupt() {
    disturbances.stopArrived();
    if (!closing) {
      closing = true;
      if (warmUp != null) {
        warmUp.interrupt();
      } else {
        thread.interrupt();
      }
    }
  }

  void join() throws InterruptedException {
    thread.join();
  }

  private void run() {
    try (disturbances) {
      if (isWarm()) {
        measure();
      }
    } finally {
      status = conclusion();
      context.wake().run();
    }
  }

  /**
   * The attempt's final status. An attempt that was disturbed is run again, unless it is a single
   * command, which may have had effects.
   */
  private Status conclusion() {
    if (spoiltBy != null && !isSingleCommand()) {
      return new Status.Lost(spoiltBy);
    }
    if (spoiltBy != null) {
      measurement.outcome(Outcome.CANCELLED).note(spoiltBy);
    }
    return new Status.Finished(List.of(measurement.build()), List.copyOf(details));
  }

  /**
   * Warms a machine that the batch's own warm-up never ran on, and tells whether the attempt can go
   * on. If that warm-up breaks, so does the attempt.
   */
  private boolean isWarm() {
    if (!host.lacksWarmUp(attempt)) {
      return true;
    }
    Attempt unmeasured =
        new Attempt(attempt.key() + "-w", attempt.arm(), attempt.workload().warmUp(), 0);
    AttemptThread first = new AttemptThread(context, unmeasured, host, steps, thread);
    try (first.disturbances) {
      if (beginWarmUp(first)) {
        first.measure();
      }
    }
    Measurement seen = first.measurement.build();
    if (!beginWarmUp(null)) {
      measurement.outcome(Outcome.CANCELLED);
      return false;
    }
    if (host.lacksWarmUp(attempt)) {
      measurement.note(
          requireNonNullElse(
              seen.note(), "the machine did not outlast its warm-up; raise ttl_minutes"));
      measurement.hardware(seen.hardware()).cost(seen.cost()).startedAt(seen.startedAt());
      return false;
    }
    return true;
  }

  /**
   * Sends any interrupt to this warm-up from now on, or to the attempt itself if it is null. Gives
   * false if the attempt was cancelled.
   */
  private synchronized boolean beginWarmUp(@Nullable AttemptThread first) {
    warmUp = first;
    return !closing;
  }

  private void measure() {
    Timeline timeline = new Timeline();
    Session session = host.session(attempt, timeline);
    Exception fault = null;

    Exit exit = null;
    try {
      Duration limit = requireNonNullElse(context.work().timeout(), NO_LIMIT);
      measurement.startedAt(context.environment().pacer().now());
      session.open();
      measurement.startedAt(context.environment().pacer().now().minus(timeline.now()));
      exit =
          steps.run(
              new Steps.Context(attempt, session, timeline, measurement, limit, this::openLog));
    } catch (IOException | InterruptedException | RuntimeException e) {
      fault = e;
    }
    boolean cancelled = beginClosing();
    disturbances.workEnded();
    close(session, log, exit != null && !exit.timedOut());
    timeline.stop();
    measurement.addTimes(Measure.TOTAL, timeline.now()).breakdown(timeline.breakdown());
    session.describe(measurement);
    if (exit != null) {
      conclude(exit);
    } else if (cancelled) {
      measurement.outcome(Outcome.CANCELLED);
    } else if (fault != null) {
      measurement.note(explain(fault));
    }
    if (log != null && (exit == null || !exit.succeeded())) {
      details.addAll(log.tail(LAST_LINES));
      details.add("log: " + log.file());
    } else if (log != null && context.work().task().hasShortAttempts()) {
      // The logs of hundreds of runs that passed would all say the same.
      log.file().toFile().delete();
    }
    if (fault instanceof ComparedAttempt.SetupFailedException) {
      fatal =
          explain(fault)
              + details.stream().map(line -> "\n    " + line).collect(Collectors.joining());
    }
    spoiltBy = attempt.isWarmUp() ? null : disturbances.suspension(timeline.now());
    if (exit != null && exit.lostItsReader() && isSingleCommand()) {
      spoiltBy = "its output was closed";
    }
    if (!cancelled) {
      disturbances.awaitStop(exit, context.work().task());
    }
  }

  private Log openLog() throws IOException {
    log =
        new Log(
            Disk.privateDirectory(context.logs()).resolve(attempt.key() + ".log"),
            context.secrets());
    return log;
  }

  /** Tells whether the attempt was cancelled, and makes sure that from here on it cannot be. */
  private synchronized boolean beginClosing() {
    boolean cancelled = closing;
    closing = true;
    Thread.interrupted();
    return cancelled;
  }

  /**
   * Closes the session and the log. The measurement stands even if that fails, and closing the
   * driver tries the tidying again.
   */
  private void close(Session session, @Nullable Log log, boolean completed) {
    try (log) {
      session.close(completed);
    } catch (IOException | InterruptedException | RuntimeException e) {
      context.say().accept("warning: " + attempt.arm().name() + ": " + explain(e));
    }
  }

  private void conclude(Exit exit) {
    if (exit.timedOut()) {
      measurement.outcome(Outcome.TIMED_OUT).exitCode(TIMED_OUT).note("stopped at the time limit");
    } else {
      measurement.outcome(exit.succeeded() ? Outcome.SUCCESS : Outcome.FAILURE);
      measurement.exitCode(exit.code());
    }
  }

  private boolean isSingleCommand() {
    return context.work().task().withInput();
  }

  private String explain(Exception fault) {
    boolean ours =
        fault instanceof BadInputException
            || (fault instanceof IOException && !(fault instanceof FileSystemException));
    return context.secrets().hide(ours ? String.valueOf(fault.getMessage()) : fault.toString());
  }
}
