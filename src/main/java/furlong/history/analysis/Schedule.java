package furlong.history.analysis;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * When each job of one push would have run after a change, in seconds from the push. With no change
 * it is what happened, less the time that passed before somebody asked for a re-run. Runners are
 * taken to be plentiful: a job's queue does not depend on the other jobs.
 */
public final class Schedule {
  private final List<Entry> entries = new ArrayList<>();
  private final @Nullable Entry last;

  /** One job's place. It is equal only to itself. */
  public static final class Entry {
    private final ReplayedJob job;
    private final double ready;
    private final double start;
    private final @Nullable Entry after;

    private Entry(ReplayedJob job, double ready, double start, @Nullable Entry after) {
      this.job = job;
      this.ready = ready;
      this.start = start;
      this.after = after;
    }

    public PastJob job() {
      return job.past();
    }

    /** When all that it needs had ended. */
    public double ready() {
      return ready;
    }

    public double start() {
      return start;
    }

    public double end() {
      return start + job.seconds();
    }

    double queueSeconds() {
      return start - ready;
    }

    public double setUpSeconds() {
      return job.seconds() * job.past().setUpSeconds() / Math.max(1, job.past().seconds());
    }

    double workSeconds() {
      return job.seconds() - setUpSeconds();
    }
  }

  Schedule(PullRequestPush push, WhatIf change, Function<PastWorkflow, JobOrder> orders) {
    for (PastRun run : push.runs()) {
      JobOrder order = orders.apply(run.workflow());
      List<Entry> previous = List.of();
      for (List<PastJob> attempt : run.attempts()) {
        // The moments between the push and a run's creation are part of its first jobs' queue.
        long began = attempt.get(0).attempt() == 1 ? push.at() : run.began(attempt);
        previous = place(attempt, began, waitedFor(previous, attempt, order), change, order);
        entries.addAll(previous);
      }
    }
    last = latest(entries);
  }

  /** From the push until its last check ends. */
  public double seconds() {
    return last == null ? 0 : last.end();
  }

  public List<Entry> entries() {
    return entries;
  }

  /** The jobs that decided the wait, in order. Their times add up to it. */
  public List<Entry> criticalPath() {
    List<Entry> path = new ArrayList<>();
    for (Entry entry = last; entry != null; entry = entry.after) {
      path.add(entry);
    }
    Collections.reverse(path);
    return path;
  }

  /**
   * What a re-run follows: the end of the attempt before. If a change takes away all that failed
   * there, the re-run's jobs take their places.
   */
  private static @Nullable Entry waitedFor(
      List<Entry> previous, List<PastJob> rerun, JobOrder order) {
    if (previous.stream().anyMatch(entry -> !entry.job.runs() && entry.job().failed())) {
      List<PastJob> attempt = previous.stream().map(Entry::job).toList();
      if (previous.stream()
          .noneMatch(entry -> entry.job.runs() && order.failedFirst(entry.job(), attempt))) {
        for (Entry entry : previous) {
          if (entry.job().name().equals(rerun.get(0).name())) {
            return entry.after;
          }
        }
      }
    }
    return latest(previous);
  }

  private static List<Entry> place(
      List<PastJob> attempt, long began, @Nullable Entry origin, WhatIf change, JobOrder order) {
    List<Entry> placed = new ArrayList<>(attempt.size());
    long firstEnd = Long.MAX_VALUE;
    for (PastJob job : attempt) {
      Entry after = origin;
      long wasReady = began;
      // Most jobs start before any has ended, and a large matrix need not compare them all.
      for (int i = 0; firstEnd <= job.started() + JobOrder.SKEW_SECONDS && i < placed.size(); i++) {
        Entry other = placed.get(i);
        if (order.waitedFor(job, other.job())) {
          wasReady = Math.max(wasReady, other.job().completed());
          after = after == null || other.end() > after.end() ? other : after;
        }
      }
      ReplayedJob replayed = change.apply(ReplayedJob.asItRan(job));
      double ready = after == null ? 0 : after.end();
      double delay = job.started() - wasReady;
      double changed = delay + replayed.queueSeconds() - job.queueSeconds();
      double start = replayed.runs() ? ready + Math.max(Math.min(0, delay), changed) : ready;
      placed.add(new Entry(replayed, ready, start, after));
      firstEnd = Math.min(firstEnd, job.completed());
    }
    return placed;
  }

  private static @Nullable Entry latest(List<Entry> entries) {
    Entry latest = null;
    for (Entry entry : entries) {
      if (entry.job.runs() && (latest == null || entry.end() > latest.end())) {
        latest = entry;
      }
    }
    return latest;
  }
}
