package furlong.history.analysis;

import furlong.workflow.WorkflowOutline;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which jobs of a workflow wait for which. Its file says so where there is one. Otherwise the times
 * do: GitHub makes a job when the last that it needs has ended, so a job may need any that it has
 * never been seen to overlap.
 */
public final class JobOrder {
  /** GitHub's clocks differ by this much. */
  static final int SKEW_SECONDS = 2;

  /** Enough runs for jobs that are independent to have overlapped. */
  private static final int MOST_RUNS_READ = 200;

  /** Large matrices get fewer runs. */
  private static final long MOST_PAIRS_READ = 2_000_000;

  private final Map<JobSeries, Facts> facts = new HashMap<>();

  private static final class Facts {
    /** Its entry's id in the file; empty if unknown. */
    String id = "";

    Set<String> before = Set.of();
    final Set<JobSeries> overlapped = new HashSet<>();
  }

  JobOrder(PastWorkflow workflow) {
    for (JobSeries series : workflow.series()) {
      Facts known = of(series);
      workflow.outline().ifPresent(file -> read(file, series, known));
    }
    List<PastRun> runs = workflow.runs();
    long pairs = 0;
    int oldest = Math.max(0, runs.size() - MOST_RUNS_READ);
    for (int i = runs.size() - 1; i >= oldest && pairs < MOST_PAIRS_READ; i--) {
      for (List<PastJob> attempt : runs.get(i).attempts()) {
        pairs += (long) attempt.size() * attempt.size();
        attempt.forEach(job -> noteOverlaps(job, attempt));
      }
    }
  }

  /** Whether a job had to wait for another of the same attempt. */
  boolean waitedFor(PastJob job, PastJob other) {
    if (other == job || other.completed() > job.started() + SKEW_SECONDS) {
      return false;
    }
    Facts mine = of(job.series());
    String theirs = of(other.series()).id;
    // The jobs of a called workflow share their caller's entry, as do the legs of a matrix.
    if (!mine.id.isEmpty() && !theirs.isEmpty() && !mine.id.equals(theirs)) {
      return mine.before.contains(theirs);
    }
    return endedBefore(other, job) && !mine.overlapped.contains(other.series());
  }

  /** Whether a job failed of itself, and not because one that it needs did. */
  public boolean failedFirst(PastJob job, List<PastJob> attempt) {
    return job.failed()
        && attempt.stream().noneMatch(other -> !other.succeeded() && waitedFor(job, other));
  }

  private static void read(WorkflowOutline file, JobSeries series, Facts known) {
    file.entry(series.name(), series.labels())
        .ifPresent(
            entry -> {
              known.id = entry.id();
              known.before = file.before(entry);
            });
  }

  private void noteOverlaps(PastJob job, List<PastJob> attempt) {
    Set<JobSeries> overlapped = of(job.series()).overlapped;
    for (PastJob other : attempt) {
      if (!endedBefore(other, job)) {
        overlapped.add(other.series());
      }
    }
  }

  private static boolean endedBefore(PastJob first, PastJob second) {
    return first.created() < second.created()
        && first.completed() <= second.created() + SKEW_SECONDS;
  }

  private Facts of(JobSeries series) {
    return facts.computeIfAbsent(series, unseen -> new Facts());
  }
}
