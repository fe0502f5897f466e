package furlong.audit.changes;

import furlong.history.analysis.PastWorkflow;
import furlong.history.analysis.RaceVerdict.Ratio;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A commit with what the replay says of it.
 *
 * @param workflows those in which it touched a job
 * @param changesRuns whether it changes how many runs there are
 */
record Predicted(
    WorkflowCommit commit,
    TouchedJobs touched,
    Set<PastWorkflow> workflows,
    @Nullable Ratio runnerTime,
    @Nullable Ratio waiting,
    boolean changesRuns) {
  boolean matters() {
    return isBeyond(runnerTime, CommitEffects.TIME_MARGIN)
        || isBeyond(waiting, CommitEffects.WAIT_MARGIN);
  }

  private static boolean isBeyond(@Nullable Ratio ratio, double margin) {
    return ratio != null && Math.abs(ratio.middle() - 1) > margin;
  }
}
