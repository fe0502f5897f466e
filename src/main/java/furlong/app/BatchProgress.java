package furlong.app;

import furlong.engine.Attempt;
import furlong.engine.Batch;
import furlong.engine.Plan;
import furlong.engine.Scheduler;
import furlong.engine.Status;
import furlong.engine.Workload;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.support.process.Environment;
import furlong.support.process.Progress;
import java.time.Duration;
import java.util.Locale;
import java.util.stream.Stream;

/** Tells the user, on stderr, how a batch is going. */
final class BatchProgress implements Scheduler.Listener, AutoCloseable {
  private final Plan plan;
  private final Environment environment;
  private volatile Progress progress;
  private long total;

  BatchProgress(Plan plan, Environment environment) {
    this.plan = plan;
    this.environment = environment;
    this.progress = linesOnly();
  }

  /** Starts counting. A command's own output has the terminal, so it gets no bar. */
  BatchProgress begin(Batch batch, long remaining) {
    long done = batch.attemptsFinished();
    total = done + remaining;
    if (!plan.passesThrough()) {
      say(
          "Batch "
              + batch.id()
              + ": "
              + (plan.design().sequential() ? "up to " : "")
              + remaining
              + (remaining == 1 ? " attempt" : " attempts")
              + " to run");
      progress =
          new Progress(
              environment,
              "Attempts",
              done,
              total,
              plan.work().workloads().stream().noneMatch(Workload::showsOutput));
    }
    return this;
  }

  void say(String line) {
    progress.say(line);
  }

  @Override
  public void finished(Attempt attempt, Status.Finished result, long skipped) {
    Measurement own = result.measurements().get(0);
    String note = own.note() == null || own.succeeded() ? "" : ": " + own.note();
    if (!plan.passesThrough()) {
      Duration time = own.times().getOrDefault(Measure.VERDICT, own.time(Measure.TOTAL));
      progress.total(total - skipped);
      progress.step(
          name(attempt)
              + ": "
              + own.outcome().key()
              + (time == null ? "" : String.format(Locale.ROOT, " in %.2f s", time.toNanos() / 1e9))
              + note,
          !own.succeeded());
    } else if (!own.succeeded() && own.outcome() != Outcome.FAILURE) {
      say("furlong: " + attempt.arm().name() + ": " + own.outcome().key() + note);
    }
    if (!own.succeeded()) {
      Stream.concat(result.details().stream(), Stream.ofNullable(own.url()))
          .forEach(line -> say("    " + line));
    }
  }

  @Override
  public void lost(Attempt attempt, String reason) {
    say(name(attempt) + " will run again: " + reason);
  }

  @Override
  public void close() {
    progress.close();
    progress = linesOnly();
  }

  private Progress linesOnly() {
    return new Progress(environment, "", 0, 0, false);
  }

  private static String name(Attempt attempt) {
    String label = attempt.workload().label();
    return (label.isEmpty() ? "" : label + " ")
        + (attempt.isWarmUp() ? "warm-up" : "round " + attempt.round())
        + " on "
        + attempt.arm().name();
  }
}
