package furlong.batch;

import furlong.batch.plan.Plan;
import furlong.compare.analysis.Analysis;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.support.process.Environment;
import furlong.support.process.Progress;
import furlong.support.process.Secrets;
import java.time.Duration;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Tells the user, on stderr, how a batch is going. */
final class BatchProgress implements Scheduler.Listener, AutoCloseable {
  private static final Duration BETWEEN_LINES = Duration.ofSeconds(5);

  private final Plan plan;
  private final Secrets secrets;
  private final Environment environment;
  private volatile Progress progress;
  private final Set<String> failedArms = new HashSet<>();
  private long total;
  private Duration lastLine = Duration.ZERO;

  BatchProgress(Plan plan, Secrets secrets, Environment environment) {
    this.secrets = secrets;
    this.plan = plan;
    this.environment = environment;
    this.progress = linesOnly();
  }

  /**
   * Starts counting attempts. A command whose output is shown gets no progress bar, because its
   * output has the terminal.
   */
  BatchProgress begin(Batch batch, long remaining) {
    long done = batch.attemptsFinished();
    total = done + remaining;
    lastLine = environment.pacer().ticks();
    if (isBrief()) {
      progress =
          new Progress(environment, secrets, "Runs", done, likelyTotal(0, 0), isOnTerminal());
    } else if (!plan.passesThrough()) {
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
              environment, secrets, "Attempts", done, total, !plan.work().task().showsOutput());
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
    if (plan.passesThrough() && own.succeeded()) {
      return;
    }
    Duration time = own.times().getOrDefault(Measure.VERDICT, own.time(Measure.TOTAL));
    String line =
        name(attempt)
            + ": "
            + own.outcome().key()
            + (time == null ? "" : String.format(Locale.ROOT, " in %.2f s", time.toNanos() / 1e9))
            + note;
    boolean explain = !own.succeeded() && (!isBrief() || failedArms.add(attempt.arm().name()));
    if (isBrief()) {
      countBriefly(line, explain, likelyTotal(attempt.round(), skipped));
    } else if (!plan.passesThrough()) {
      progress.total(total - skipped);
      progress.step(line, explain);
    } else if (!own.succeeded() && own.outcome() != Outcome.FAILURE) {
      say("furlong: " + attempt.arm().name() + ": " + own.outcome().key() + note);
    }
    if (explain) {
      Stream.concat(result.details().stream(), Stream.ofNullable(own.url()))
          .forEach(detail -> say("    " + detail));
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

  /**
   * Whether there are too many attempts for a line each. A pipe then gets a line now and then, and
   * each arm's first failure.
   */
  private boolean isBrief() {
    return plan.work().task().hasShortAttempts();
  }

  private void countBriefly(String line, boolean notable, long likelyTotal) {
    Duration now = environment.pacer().ticks();
    if (isOnTerminal()) {
      progress.total(likelyTotal);
      progress.step(line, notable);
    } else if (notable || now.minus(lastLine).compareTo(BETWEEN_LINES) >= 0) {
      lastLine = now;
      say(line);
    }
  }

  private boolean isOnTerminal() {
    return environment.streams().terminal().err() && !plan.work().task().showsOutput();
  }

  /**
   * The total for the progress bar. A sequential batch usually stops early, so the bar looks no
   * further than the next multiple of the usual number of rounds.
   */
  private long likelyTotal(int round, long skipped) {
    long rounds = (round / Analysis.USUAL_MOST_ROUNDS + 1L) * Analysis.USUAL_MOST_ROUNDS;
    long all = total - skipped;
    return plan.design().sequential()
        ? Math.min(all, (rounds + 1) * plan.work().arms().size())
        : all;
  }

  private Progress linesOnly() {
    return new Progress(environment, secrets, "", 0, 0, false);
  }

  private static String name(Attempt attempt) {
    String label = attempt.workload().label();
    return (label.isEmpty() ? "" : label + " ")
        + (attempt.isWarmUp() ? "warm-up" : "round " + attempt.round())
        + " on "
        + attempt.arm().name();
  }
}
