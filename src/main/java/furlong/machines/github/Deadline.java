package furlong.machines.github;

import static java.util.Objects.requireNonNullElse;

import furlong.github.Actions;
import furlong.github.RateLimits;
import furlong.github.Run;
import furlong.machines.scaffold.SuiteWorkflow;
import furlong.model.Outcome;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Cancels a run that queues or runs for too long, by GitHub's clock. */
final class Deadline {
  private static final Duration LONGEST_QUEUE = Duration.ofMinutes(15);
  private static final Duration LONGEST_RUN = Duration.ofMinutes(70);

  /** GitHub gives a cancelled job this long to stop. */
  private static final Duration GRACE = Duration.ofMinutes(5);

  private final Actions actions;
  private final @Nullable Duration timeout;
  private @Nullable Instant began;
  private @Nullable Instant cancelled;
  private @Nullable String reason;
  private Outcome outcome = Outcome.CANCELLED;
  private boolean forced;

  /** {@code timeout} is the user's own limit, counted from when the run was seen to begin. */
  Deadline(Actions actions, @Nullable Duration timeout) {
    this.actions = actions;
    this.timeout = timeout;
  }

  /** Why the run was cancelled, if it was. */
  @Nullable String reason() {
    return reason;
  }

  /** What the cancellation is recorded as. */
  Outcome outcome() {
    return outcome;
  }

  /**
   * Cancels an unfinished run that is past its deadline. Gives false once the run has ignored even
   * a forced cancellation.
   */
  boolean enforce(Run run, Instant now) throws IOException, InterruptedException {
    if (cancelled == null) {
      reason = overdue(run, now);
      if (reason != null) {
        actions.cancel(run.id(), false);
        cancelled = now;
      }
      return true;
    }
    if (!forced && now.isAfter(cancelled.plus(GRACE))) {
      actions.cancel(run.id(), true);
      forced = true;
    }
    return now.isBefore(cancelled.plus(GRACE.multipliedBy(2)));
  }

  private @Nullable String overdue(Run run, Instant now) throws IOException, InterruptedException {
    Instant created = requireNonNullElse(run.createdAt(), now);
    boolean queuedTooLong = now.isAfter(created.plus(LONGEST_QUEUE));
    // A run can read as queued while some of its jobs work.
    if (began == null && (run.isInProgress() || (queuedTooLong && hasStartedJob(run)))) {
      began = now;
    }
    if (began == null) {
      return queuedTooLong
          ? "cancelled after 15 minutes in the queue; check that a runner serves this label"
          : null;
    }
    // The default timeout is the job's own limit, which GitHub enforces.
    if (timeout != null
        && !timeout.equals(SuiteWorkflow.JOB_LIMIT)
        && now.isAfter(began.plus(timeout))) {
      outcome = Outcome.TIMED_OUT;
      return "cancelled at the timeout of " + RateLimits.inWords(timeout);
    }
    // A user's own workflow may take hours, and a longer timeout says so.
    boolean lifted = timeout != null && timeout.compareTo(LONGEST_RUN) > 0;
    return !lifted && now.isAfter(created.plus(LONGEST_RUN))
        ? "cancelled, unfinished after 70 minutes"
        : null;
  }

  private boolean hasStartedJob(Run run) throws IOException, InterruptedException {
    return actions
        .jobs(run.id())
        .map(jobs -> jobs.stream().anyMatch(job -> job.startedAt() != null))
        .orElse(true);
  }
}
