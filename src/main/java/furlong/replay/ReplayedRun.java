package furlong.replay;

import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastRun;
import furlong.workflow.JobGraph;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run of an edited workflow, with the jobs of all its attempts. Their moments leave out the
 * pauses before re-runs, for which nobody waits on CI.
 */
final class ReplayedRun {
  final JobGraph graph;

  /** The recorded run that it comes from; absent if it is new. */
  final @Nullable PastRun source;

  final long created;
  final List<ReplayedJob> jobs = new ArrayList<>();

  /** The jobs of its latest attempt. */
  List<ReplayedJob> attempt = List.of();

  /** Whether a newer run cancelled it while it waited for its group. */
  boolean cancelled;

  /** The time between its attempts. */
  double pauses;

  ReplayedRun(JobGraph graph, @Nullable PastRun source, long created) {
    this.graph = graph;
    this.source = source;
    this.created = created;
  }

  /** The job that ends last; absent if none runs. */
  @Nullable ReplayedJob last() {
    return latest(jobs);
  }

  /** The same among the jobs that people wait for. */
  @Nullable ReplayedJob last(Checks checks) {
    return checks.areRequired()
        ? latest(jobs.stream().filter(job -> checks.waitsFor(job.series)).toList())
        : last();
  }

  /**
   * The job that a re-run follows: the last of the attempt before. If all that failed there first
   * is assumed away, the re-run's jobs take the places that they had there.
   */
  @Nullable ReplayedJob beforeRerun(List<PastJob> rerun) {
    boolean spared =
        attempt.stream()
                .anyMatch(
                    job -> !job.runs && job.stop == null && job.past != null && job.past.failed())
            && attempt.stream()
                .noneMatch(job -> job.runs && job.past != null && job.past.failedFirst());
    for (ReplayedJob job : spared ? attempt : List.<ReplayedJob>of()) {
      if (job.series == rerun.get(0).series()) {
        return job.after;
      }
    }
    return last();
  }

  static @Nullable ReplayedJob latest(List<ReplayedJob> jobs) {
    ReplayedJob latest = null;
    for (ReplayedJob job : jobs) {
      latest = job.runs && (latest == null || job.end() > latest.end()) ? job : latest;
    }
    return latest;
  }
}
