package furlong.machines.github;

import static java.util.Objects.requireNonNullElse;

import furlong.batch.BatchContext;
import furlong.github.GitHubRepository;
import furlong.github.Run;
import furlong.github.RunJob;
import furlong.model.Outcome;
import furlong.support.time.Pacer;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What this process knows of one run that is to be measured. */
public final class FollowedRun {
  /**
   * A run's jobs are read up to this many times, because a run can be listed as over a moment
   * before its jobs are.
   */
  private static final int MOST_JOB_READS = 4;

  /** After this long, a run whose jobs GitHub fails to list no longer holds the batch up. */
  private static final Duration PATIENCE_WITH_JOBS = Duration.ofMinutes(10);

  private final GitHubRepository repository;
  private final Pacer pacer;
  private final Deadline deadline;
  private final Duration since;
  private SeenJobs seen;
  private @Nullable EndedRun ended;
  private @Nullable Duration unlistedSince;
  private boolean hasShown;
  private boolean hasBegun;
  private boolean isMissing;
  private boolean watchesJobs;
  private int jobReads;

  /** The jobs that a run had at some time, by GitHub's clock. */
  public record SeenJobs(List<RunJob> jobs, Instant at) {}

  FollowedRun(GitHubRepository repository, BatchContext context, Instant askedAt) {
    this.repository = repository;
    this.pacer = context.environment().pacer();
    this.deadline = new Deadline(repository.actions(), context.work().timeout());
    this.since = pacer.ticks();
    this.seen = new SeenJobs(List.of(), askedAt);
  }

  Optional<EndedRun> ended() {
    return Optional.ofNullable(ended);
  }

  /**
   * The run's jobs as they were last seen. From the first call on, the jobs are read again with
   * each listing.
   */
  public SeenJobs watchJobs() {
    watchesJobs = true;
    return seen;
  }

  boolean hasShown() {
    return hasShown;
  }

  /** Whether a runner has taken the run. */
  boolean hasBegun() {
    return hasBegun || (ended != null && !ended.gotNoRunner());
  }

  boolean isMissing() {
    return isMissing;
  }

  /** Whether the run should have shown in a listing that was asked for at these ticks. */
  boolean isOverdue(Duration asked) {
    return asked.minus(since).compareTo(RequestedRuns.TO_SHOW) >= 0;
  }

  void notFound(Duration asked) {
    isMissing = isOverdue(asked);
  }

  void advance(Run run) throws IOException, InterruptedException {
    hasShown = true;
    hasBegun |= run.isInProgress();
    isMissing = false;
    boolean over = run.isCompleted() || run.attempt() > 1;
    if (!over && deadline.enforce(run, repository.now())) {
      if (watchesJobs) {
        readJobs(run);
      }
    } else if (readJobs(run)) {
      List<RunJob> jobs = seen.jobs();
      boolean settled =
          jobs.stream().allMatch(RunJob::isCompleted)
              && (!jobs.isEmpty() || run.outcome() != Outcome.SUCCESS);
      if (settled || ++jobReads >= MOST_JOB_READS) {
        String reason = !over || run.outcome() == Outcome.CANCELLED ? deadline.reason() : null;
        ended =
            new EndedRun(run, jobs, reason == null ? run.outcome() : deadline.outcome(), reason);
      }
    } else {
      unlistedSince = requireNonNullElse(unlistedSince, pacer.ticks());
      if (pacer.ticks().minus(unlistedSince).compareTo(PATIENCE_WITH_JOBS) > 0) {
        ended = EndedRun.unlisted(run);
      }
    }
  }

  private boolean readJobs(Run run) throws IOException, InterruptedException {
    Instant asked = repository.now();
    Optional<List<RunJob>> jobs = repository.actions().jobs(run.id());
    jobs.ifPresent(
        all -> seen = new SeenJobs(all.stream().filter(job -> job.attempt() == 1).toList(), asked));
    return jobs.isPresent();
  }
}
