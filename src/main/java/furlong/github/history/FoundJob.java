package furlong.github.history;

import static java.util.Objects.requireNonNull;

import furlong.github.api.RunJob;
import furlong.model.ImportedJob;
import furlong.model.Measurement;
import furlong.store.ledger.CommandId;
import furlong.store.ledger.Extension;
import furlong.store.ledger.ProviderClass;
import furlong.store.ledger.RepositoryId;
import furlong.store.ledger.StoredPhase;
import furlong.store.ledger.Subject;
import furlong.store.ledger.Timing;
import furlong.store.ledger.TimingRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A job as GitHub described it, on its way to the ledger.
 *
 * @param defaultBranch the repository's; empty if unknown
 */
record FoundJob(RunJob job, RunFacts run, String defaultBranch) {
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

  /** The record of a job that has no {@link #omission}. */
  TimingRecord toRecord() {
    String workflow = run.workflow().isBlank() ? Measurement.UNKNOWN : run.workflow();
    CommandId command =
        new CommandId(
            CommandId.ofWords(List.of(workflow, job.name())).fingerprint(),
            workflow + " / " + job.name());
    ImportedJob imported =
        new ImportedJob(
            job.id(),
            job.runId(),
            job.attempt(),
            run.repository(),
            workflow,
            run.path(),
            job.name(),
            run.branch(),
            onDefaultBranch(),
            job.labels(),
            job.attempt() == run.attempt() ? run.conclusion() : "",
            job.startedAt() == null);
    return new TimingRecord(
        job.completedAt(),
        TimingRecord.GITHUB_IMPORT,
        new Subject(
            command,
            RepositoryId.of(run.repository(), "", run.commit()),
            ProviderClass.NONE,
            null,
            0),
        timing(),
        Extension.of(imported));
  }

  private Timing timing() {
    Instant created = job.createdAt();
    Instant started = requireNonNull(job.reportedStart());
    Instant completed = requireNonNull(job.completedAt());
    String labels = String.join(",", job.labels());
    Timing.Builder timing =
        Timing.builder(labels.isBlank() ? Measurement.UNKNOWN : labels).ended(job.outcome(), null);
    timing.totalMs = Duration.between(started, completed).toMillis();
    timing.commandMs = timing.totalMs;
    timing.runnerTotalMs =
        created == null ? 0 : Math.max(0, Duration.between(created, completed).toMillis());
    timing.endToEndMs = Math.max(timing.runnerTotalMs, timing.totalMs);
    if (created != null && !started.isBefore(created)) {
      timing.runnerPhases =
          List.of(
              new StoredPhase("provider.acquire", timing.runnerTotalMs - timing.totalMs),
              new StoredPhase("command", timing.totalMs));
    }
    timing.commandPhases = job.steps().stream().flatMap(step -> phase(step).stream()).toList();
    timing.actionsRunUrl = run.url();
    timing.runId = job.runId() + "/" + job.attempt() + "/" + job.id();
    return timing.build();
  }

  /** A step that never ended has no time, and 0 would pass for one. */
  private static Optional<StoredPhase> phase(RunJob.Step step) {
    return "skipped".equals(step.conclusion())
        ? Optional.of(new StoredPhase(step.name(), 0, false, true))
        : Optional.ofNullable(step.time())
            .map(time -> new StoredPhase(step.name(), time.toMillis()));
  }

  private @Nullable Boolean onDefaultBranch() {
    if (!run.ownBranch()) {
      return false;
    }
    return (defaultBranch.isEmpty() || run.branch().isEmpty())
        ? null
        : defaultBranch.equals(run.branch());
  }
}
