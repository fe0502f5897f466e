package furlong.audit.changes;

import furlong.history.analysis.PastRun;
import furlong.history.analysis.PastWorkflow;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Chooses the runs that a commit is held against.
 *
 * @param runs oldest first
 */
record RunsAround(List<PastRun> runs, DefaultBranch branch) {
  /** A side is a week, so that it has every weekday once, within these numbers of runs. */
  private static final Duration SIDE = Duration.ofDays(7);

  private static final int FEWEST_RUNS = 30;

  private static final int MOST_RUNS = 1000;

  /**
   * The runs of every workflow on one side of a commit, as far as the next commit that matters to
   * the workflows that it touched.
   */
  List<PastRun> ofAll(Predicted predicted, boolean after, List<Predicted> others) {
    return window(
        predicted.commit(),
        after,
        runs.stream()
            .filter(between(predicted.commit(), after, predicted.workflows(), others))
            .toList());
  }

  /** The runs of some workflows on one side of a commit. */
  List<PastRun> of(
      WorkflowCommit commit, boolean after, Set<PastWorkflow> workflows, List<Predicted> others) {
    return window(
        commit,
        after,
        runs.stream()
            .filter(run -> workflows.contains(run.workflow()))
            .filter(between(commit, after, workflows, others))
            .toList());
  }

  /**
   * Whether a run is on one side of a commit, and not beyond another that matters to the same
   * workflows.
   */
  private Predicate<PastRun> between(
      WorkflowCommit commit, boolean after, Set<PastWorkflow> workflows, List<Predicted> others) {
    List<Predicted> limits =
        others.stream()
            .filter(other -> other.matters() && !Collections.disjoint(other.workflows(), workflows))
            .filter(
                other ->
                    after
                        ? other.commit().age() < commit.age()
                        : other.commit().age() > commit.age())
            .toList();
    return run ->
        branch.isAfter(run, commit) == after
            && limits.stream()
                .filter(
                    limit ->
                        limit.workflows().contains(run.workflow())
                            || !workflows.contains(run.workflow()))
                .allMatch(limit -> branch.isAfter(run, limit.commit()) != after);
  }

  private static List<PastRun> window(WorkflowCommit commit, boolean after, List<PastRun> side) {
    long inWeek =
        side.stream()
            .filter(run -> Math.abs(run.created() - commit.landed()) <= SIDE.toSeconds())
            .count();
    int size = (int) Math.min(side.size(), Math.max(FEWEST_RUNS, Math.min(MOST_RUNS, inWeek)));
    return after ? side.subList(0, size) : side.subList(side.size() - size, side.size());
  }
}
