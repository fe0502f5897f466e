package furlong.backend.shell;

import static java.util.Objects.requireNonNullElse;

import furlong.backend.Attempt;
import furlong.backend.BatchContext;
import furlong.backend.Cell;
import furlong.backend.Status;
import furlong.backend.UserCommand;
import furlong.observation.BadInputException;
import furlong.observation.Measure;
import furlong.observation.Observation;
import furlong.observation.Outcome;
import furlong.process.Disk;
import furlong.process.Exit;
import furlong.process.Log;
import furlong.process.Secrets;
import furlong.suite.Tree;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One attempt, from its thread's start to its observation. */
final class Trial {
  private static final Duration NO_LIMIT = Duration.ofDays(3650);
  private static final int LAST_LINES = 20;

  /** What timeout(1) exits with. */
  private static final int TIMED_OUT = 124;

  private final BatchContext context;
  private final Attempt attempt;
  private final Host host;
  private final Observation.Builder observation;
  private final List<String> details = new ArrayList<>();
  private final Thread thread;
  private boolean closing;
  private volatile @Nullable Status status;

  Trial(BatchContext context, Attempt attempt, Host host) {
    this.context = context;
    this.attempt = attempt;
    this.host = host;
    this.observation = attempt.observe().clock(Observation.OWN_CLOCK);
    this.thread = new Thread(this::run, "attempt " + attempt.key());
  }

  void start() {
    thread.setDaemon(true);
    thread.start();
  }

  Status status() {
    return requireNonNullElse(status, new Status.Running(Duration.ofSeconds(1)));
  }

  /** Asks it to stop. Its tidying up is never interrupted. */
  synchronized void interrupt() {
    if (!closing) {
      closing = true;
      thread.interrupt();
    }
  }

  void join() throws InterruptedException {
    thread.join();
  }

  private void run() {
    try {
      measure();
    } finally {
      status = new Status.Finished(List.of(observation.build()), List.copyOf(details));
      context.wake().run();
    }
  }

  private void measure() {
    Timeline timeline = new Timeline();
    Session session = host.session(attempt, timeline);
    Exception fault = null;
    Log log = null;
    Exit exit = null;
    try {
      Duration limit = requireNonNullElse(context.work().timeout(), NO_LIMIT);
      observation.startedAt(context.environment().pacer().now());
      Facts facts = session.open();
      observation.arch(facts.arch());
      observation.startedAt(context.environment().pacer().now().minus(timeline.now()));
      if (attempt.workload() instanceof UserCommand command) {
        exit = runCommand(session, timeline, command, limit);
      } else {
        log = new Log(Disk.privateDirectory(context.logs()).resolve(attempt.key() + ".log"));
        exit = runCell(session, timeline, log, limit);
      }
    } catch (IOException | InterruptedException | RuntimeException e) {
      fault = e;
    }
    boolean cancelled = beginClosing();
    close(session, log);
    timeline.stop();
    observation.time(Measure.TOTAL, timeline.now()).breakdown(timeline.breakdown());
    session.describe(observation);
    if (exit != null) {
      conclude(exit);
    } else if (cancelled) {
      observation.outcome(Outcome.CANCELLED);
    } else if (fault != null) {
      observation.note(explain(fault));
    }
    if (log != null && (exit == null || !exit.succeeded())) {
      log.tail(LAST_LINES).forEach(line -> details.add(redact(line)));
      details.add("log: " + log.file());
    }
  }

  private Exit runCommand(Session session, Timeline timeline, UserCommand command, Duration limit)
      throws IOException, InterruptedException {
    Exit exit = session.run(command, limit);
    Duration end = timeline.now();
    timeline.add(Timeline.COMMAND, exit.elapsed());
    observation
        .time(Measure.START, end.minus(exit.elapsed()))
        .time(Measure.TEST, exit.elapsed())
        .time(Measure.VERDICT, exit.timedOut() ? null : end);
    return exit;
  }

  private Exit runCell(Session session, Timeline timeline, Log log, Duration limit)
      throws IOException, InterruptedException {
    Cell cell = (Cell) attempt.workload();
    Tree tree = context.suite().get().tree(cell.fixture(), cell.scenario());
    return new CellSteps(attempt, session, timeline, observation, log, limit).run(tree);
  }

  /** Whether the attempt was cancelled; from here on it cannot be. */
  private synchronized boolean beginClosing() {
    boolean cancelled = closing;
    closing = true;
    Thread.interrupted();
    return cancelled;
  }

  /** A measurement stands even if tidying up fails; closing the backend tries that again. */
  private void close(Session session, @Nullable Log log) {
    try (log) {
      session.close();
    } catch (IOException | InterruptedException | RuntimeException e) {
      context.say().accept("warning: " + attempt.arm().name() + ": " + explain(e));
    }
  }

  private void conclude(Exit exit) {
    if (exit.timedOut()) {
      observation.outcome(Outcome.TIMED_OUT).exitCode(TIMED_OUT).note("stopped at the time limit");
    } else {
      observation.outcome(exit.succeeded() ? Outcome.SUCCESS : Outcome.FAILURE);
      observation.exitCode(exit.code());
    }
  }

  private String explain(Exception fault) {
    boolean ours = fault instanceof BadInputException || fault.getClass() == IOException.class;
    return redact(ours ? String.valueOf(fault.getMessage()) : fault.toString());
  }

  private String redact(String text) {
    return Secrets.redact(text, context.environment());
  }
}
