package furlong.replay;

import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastRun;
import furlong.workflow.Certainty;
import furlong.workflow.Job;
import furlong.workflow.JobGraph;
import furlong.workflow.Leg;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One attempt of a past run, with each of its jobs at its place in today's graph. */
final class RecordedAttempt {
  final PastRun run;
  final JobGraph graph;
  final List<PastJob> jobs;

  /** When the attempt began, in seconds since the epoch. */
  final long began;

  /** The jobs that today's file does not have. */
  final List<PastJob> unplaced = new ArrayList<>(0);

  private final Map<Leg, List<PastJob>> byLeg = new HashMap<>();
  private final Map<Job, List<PastJob>> formerLegs = new HashMap<>(0);
  private final long[] ready;
  private final long[] end;
  private final long[] firstFailure;
  private final boolean[] blocked;
  private final boolean[] bad;

  RecordedAttempt(PastRun run, List<PastJob> jobs, JobGraph graph, Graphs graphs) {
    this.run = run;
    this.graph = graph;
    this.jobs = jobs;
    this.began = run.began(jobs);
    int size = graph.jobs().size();
    ready = new long[size];
    end = new long[size];
    firstFailure = new long[size];
    blocked = new boolean[size];
    bad = new boolean[size];
    Arrays.fill(firstFailure, Long.MAX_VALUE);
    for (boolean exact : List.of(true, false)) {
      for (PastJob job : jobs) {
        List<JobGraph.Place> places = graphs.placesOf(job.series(), graph);
        if (exact == (!places.isEmpty() && places.get(0).exact())) {
          place(job, places);
        }
      }
    }
    follow(graph.top(), began, false);
  }

  List<PastJob> of(Leg leg) {
    return byLeg.getOrDefault(leg, List.of());
  }

  /** The runs of legs that the job's matrix had then, and does not have today. */
  List<PastJob> formerLegsOf(Job job) {
    return formerLegs.getOrDefault(job, List.of());
  }

  /** When all that a job needs had ended. */
  long ready(Job job) {
    return ready[job.index()];
  }

  /** Whether a failure among the jobs that it waits for kept it from running. */
  boolean wasBlocked(Job job) {
    return blocked[job.index()];
  }

  /** Whether a job that it needs had not passed. */
  boolean followedAFailure(Job job) {
    return job.needs().stream().anyMatch(need -> bad[need.index()]);
  }

  /** Whether another leg of the job's matrix had failed by then. */
  boolean hadFailed(Job job, long moment) {
    return firstFailure[job.index()] <= moment;
  }

  /**
   * Legs that share a name take such jobs in turn. A value that has been replaced since counts as
   * the leg that has its place, if that has no job of its own.
   */
  private void place(PastJob job, List<JobGraph.Place> places) {
    if (places.isEmpty()) {
      unplaced.add(job);
      return;
    }
    JobGraph.Place place = places.get(0);
    for (JobGraph.Place other : places) {
      place = of(other.leg()).size() < of(place.leg()).size() ? other : place;
    }
    (place.exact() || of(place.leg()).isEmpty()
            ? byLeg.computeIfAbsent(place.leg(), unseen -> new ArrayList<>(1))
            : formerLegs.computeIfAbsent(place.leg().job(), unseen -> new ArrayList<>(1)))
        .add(job);
    boolean counts = !job.succeeded() && !place.leg().continuesOnError();
    for (Leg leg = place.leg(); leg != null; leg = leg.job().caller().orElse(null)) {
      int index = leg.job().index();
      end[index] = Math.max(end[index], job.completed());
      bad[index] |= counts;
      firstFailure[index] =
          counts && job.failed()
              ? Math.min(firstFailure[index], job.completed())
              : firstFailure[index];
    }
  }

  private void follow(List<Job> inOrder, long start, boolean callerBlocked) {
    for (Job job : inOrder) {
      int index = job.index();
      ready[index] = start;
      blocked[index] = callerBlocked;
      for (Job need : job.needs()) {
        ready[index] = Math.max(ready[index], end[need.index()]);
        blocked[index] |= bad[need.index()] && job.runsAfter(Job.After.FAILURE) == Certainty.NO;
      }
      if (end[index] == 0) {
        end[index] = ready[index];
        bad[index] = blocked[index];
      }
      for (Leg leg : job.legs()) {
        follow(leg.called(), ready[index], blocked[index]);
      }
    }
  }
}
