package furlong.machines.github;

import furlong.github.Run;
import furlong.github.RunJob;
import furlong.model.Outcome;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A run that is over.
 *
 * @param jobs those of its first attempt, should somebody have re-run it
 * @param outcome the run's, or what a cancellation of ours is recorded as
 * @param note why we cancelled it, or why its jobs are unknown
 */
public record EndedRun(Run run, List<RunJob> jobs, Outcome outcome, @Nullable String note) {
  private static final String UNLISTED = "GitHub kept failing to list the run's jobs";

  static EndedRun unlisted(Run run) {
    return new EndedRun(run, List.of(), Outcome.ERROR, UNLISTED);
  }

  /** Whether the run was refused, or waited in vain, before any job began. */
  public boolean gotNoRunner() {
    return outcome != Outcome.SUCCESS
        && !UNLISTED.equals(note)
        && jobs.stream().allMatch(job -> job.startedAt() == null);
  }
}
