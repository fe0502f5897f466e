package furlong.audit.changes;

import java.time.Instant;

/**
 * What one commit to a workflow did.
 *
 * @param runsBefore with {@code runsAfter}, how many runs of the workflows that it touched were
 *     compared
 * @param runnerTime of those workflows, with only the jobs that it touched allowed to differ
 * @param waiting the median time from the creation of one of their runs to its end
 * @param expected whether the replay predicts that either changes by more than its margin
 */
public record CommitEffect(
    String commit,
    String subject,
    Instant landed,
    int runsBefore,
    int runsAfter,
    Effect runnerTime,
    Effect waiting,
    boolean expected) {
  public boolean isCredited() {
    return runnerTime.credit() != Effect.Credit.UNDECIDED
        || waiting.credit() != Effect.Credit.UNDECIDED;
  }
}
