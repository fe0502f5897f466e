package furlong.history.importing;

import static java.util.Objects.requireNonNull;

import furlong.github.RunJob;
import furlong.model.ImportedJob;
import furlong.model.Measurement;
import furlong.model.Span;
import furlong.model.WorkflowRun;
import furlong.model.WorkflowRunBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A job as GitHub described it, on its way to the ledger. */
record FoundJob(RunJob job, WorkflowRun run) {
  /** GitHub's clocks differ by this much. */
  private static final Duration SKEW = Duration.ofSeconds(5);

  /** Why it gets no record, if it does not. */
  Optional<Omission> omission() {
    Instant created = job.createdAt();
    Instant started = job.reportedStart();
    Instant completed = job.completedAt();
    if (!job.isCompleted()) {
      return Optional.of(Omission.UNFINISHED);
    } else if (job.isSkipped()) {
      return Optional.of(Omission.SKIPPED);
    } else if (job.isCheckRun()) {
      return Optional.of(Omission.CHECK_RUN);
    } else if (started == null || completed == null) {
      return Optional.of(Omission.UNTIMED);
    }
    // A re-run lists the jobs that it did not repeat under new ids, with the times of their own
    // attempt.
    boolean ranEarlier =
        created != null
            && started.isBefore(created)
            && (!completed.isAfter(created) || started.plus(SKEW).isBefore(created));
    if (ranEarlier || (job.attempt() > 1 && completed.isBefore(started))) {
      return Optional.of(Omission.CARRIED_OVER);
    }
    return completed.isBefore(started) ? Optional.of(Omission.UNTIMED) : Optional.empty();
  }

  /** The measurement of a job that has no {@link #omission}. */
  Measurement measurement() {
    WorkflowRunBuilder shared = run.forAttempt(job.attempt()).with();
    shared.workflow(shared.workflow().isBlank() ? Measurement.UNKNOWN : shared.workflow());

    List<RunJob.Step> steps = job.steps();
    String failedStep =
        steps.stream()
            .filter(step -> "failure".equals(step.conclusion()))
            .map(RunJob.Step::name)
            .findFirst()
            .orElse(null);
    return new ImportedJob(
            job.id(), job.name(), job.labels(), job.startedAt() == null, failedStep, shared.build())
        .measurement(
            job.createdAt(), requireNonNull(job.reportedStart()), requireNonNull(job.completedAt()))
        .outcome(job.outcome())
        .steps(steps.stream().flatMap(step -> span(step).stream()).toList())
        .build();
  }

  /** A step that never ended has no time, and 0 would pass for one. */
  private static Optional<Span> span(RunJob.Step step) {
    return "skipped".equals(step.conclusion())
        ? Optional.of(Span.skippedStep(step.name()))
        : Optional.ofNullable(step.time()).map(time -> new Span(step.name(), time));
  }
}
