package furlong.replay;

import furlong.model.Outcome;
import furlong.workflow.Certainty;
import furlong.workflow.Job;
import furlong.workflow.JobGraph;
import furlong.workflow.Leg;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Gives each job of one attempt of one edited workflow its start and its end. Runners are taken to
 * be plentiful: a job keeps its recorded queue, whatever the other jobs do.
 */
final class RunSchedule {
  /** The medians of how long GitHub took to end a job, in the history of three real projects. */
  static final double CANCELLING_SECONDS = 45;

  private static final double FAILING_FAST_SECONDS = 22;
  private static final double TIMING_OUT_SECONDS = 13;

  private final List<ReplayedJob> placed = new ArrayList<>();
  private final Mapping mapping;
  private final LegTimes times;
  private final Groups groups;
  private final List<Groups.Claim> claims;
  private final Ended[] ended;

  /**
   * How a job, a leg or a whole run has ended.
   *
   * @param last the job that ended last, at that moment
   * @param changed whether it ended so only in the replay, so that no recorded job has allowed for
   *     it
   */
  private record Ended(double at, @Nullable ReplayedJob last, Job.After outcome, boolean changed) {
    /** Both have ended. A failure outweighs a cancellation, and that a skip. */
    Ended and(Ended other) {
      boolean worse = rank(other.outcome) > rank(outcome);
      Ended later = other.at > at || (last == null && other.at == at) ? other : this;
      return new Ended(
          later.at,
          later.last,
          worse ? other.outcome : outcome,
          other.outcome == outcome ? changed && other.changed : worse ? other.changed : changed);
    }

    Ended as(Job.After other, boolean byReplay) {
      return new Ended(at, last, other, byReplay);
    }

    private static int rank(Job.After outcome) {
      return switch (outcome) {
        case SUCCESS -> 0;
        case SKIPPED -> 1;
        case CANCELLED -> 2;
        case FAILURE -> 3;
      };
    }
  }

  private RunSchedule(
      JobGraph graph, Mapping mapping, LegTimes times, Groups groups, List<Groups.Claim> claims) {
    this.mapping = mapping;
    this.times = times;
    this.groups = groups;
    this.claims = claims;
    this.ended = new Ended[graph.jobs().size()];
  }

  /** The attempt's jobs, from a moment on, which may be the end of a job of the attempt before. */
  static List<ReplayedJob> of(
      JobGraph graph,
      Mapping mapping,
      LegTimes times,
      Groups groups,
      List<Groups.Claim> claims,
      double begin,
      @Nullable ReplayedJob after) {
    RunSchedule schedule = new RunSchedule(graph, mapping, times, groups, claims);
    schedule.holding(
        null,
        new Ended(begin, after, Job.After.SUCCESS, false),
        Double.POSITIVE_INFINITY,
        (start, cancelledAt) -> schedule.jobs(graph.top(), start, cancelledAt, true));
    return schedule.placed;
  }

  /** Runs the whole workflow or one leg, under the groups that it claims. */
  private Ended holding(
      @Nullable Leg leg, Ended ready, double cancelledAt, BiFunction<Ended, Double, Ended> work) {
    Ended start = ready;
    double limit = cancelledAt;
    int first = placed.size();
    boolean claimed = false;
    for (Groups.Claim claim : claims) {
      if (claim.group.leg() == leg) {
        Groups.Turn turn = groups.turn(claim, ready.at());
        start = new Ended(Math.max(start.at(), turn.from()), start.last(), start.outcome(), false);
        limit = Math.min(limit, turn.cancelledAt());
        claimed = true;
      }
    }
    if (limit < start.at() && claimed) {
      return ready.as(Job.After.CANCELLED, true);
    }
    Ended end = work.apply(start, limit);
    for (Groups.Claim claim : claims) {
      if (claim.group.leg() == leg && placed.size() > first) {
        groups.release(claim, end.at());
      }
    }
    return end;
  }

  private Ended jobs(List<Job> inOrder, Ended begin, double cancelledAt, boolean mayStart) {
    Ended all = begin;
    for (Job job : inOrder) {
      Ended ready = begin;
      boolean blocked = false;
      for (Job need : job.needs()) {
        Ended needed = ended[need.index()];
        ready = ready.and(needed);
        blocked |=
            needed.outcome() != Job.After.SUCCESS
                && job.runsAfter(needed.outcome()) == Certainty.NO
                && (needed.changed() || (times.last && mapping.isNewNeed(job, need)));
      }
      Ended end;
      if (blocked) {
        end = ready.as(ready.outcome(), true);
      } else if (job.isSwitchedOff()
          && mapping.sourceOf(job).filter(Job::isSwitchedOff).isEmpty()) {
        end = ready.as(Job.After.SKIPPED, true);
      } else {
        // A job that would run after a cancellation is not cancelled with its run.
        boolean survives = job.runsAfter(Job.After.CANCELLED) != Certainty.NO;
        end =
            legs(
                job,
                ready,
                survives ? Double.POSITIVE_INFINITY : cancelledAt,
                mayStart && job.runsAfter(ready.outcome()) != Certainty.NO);
      }
      ended[job.index()] = end;
      all = all.and(end.outcome() == Job.After.SKIPPED ? end.as(Job.After.SUCCESS, false) : end);
    }
    return all;
  }

  private Ended legs(Job job, Ended ready, double cancelledAt, boolean mayStart) {
    Job old = mapping.sourceOf(job).orElse(null);
    boolean requeued =
        old != null
            && old != job
            && (job.mostParallel() != old.mostParallel()
                || (job.mostParallel() > 0 && job.legs().size() != old.legs().size()));
    Ended begin = ready.as(Job.After.SUCCESS, false);
    Queue<Ended> slots =
        requeued || (old == null && job.mostParallel() > 0)
            ? new PriorityQueue<>(Comparator.comparingDouble(Ended::at))
            : null;
    int first = placed.size();
    double firstFailure = Double.POSITIVE_INFINITY;
    Ended all = begin;
    for (Leg leg : job.legs()) {
      Ended start =
          slots != null && job.mostParallel() > 0 && slots.size() >= job.mostParallel()
              ? slots.remove().as(Job.After.SUCCESS, false)
              : begin;
      Ended end =
          holding(
              leg,
              start,
              cancelledAt,
              (from, limit) ->
                  leg.called().isEmpty()
                      ? leg(
                          leg,
                          from,
                          limit,
                          mayStart,
                          requeued,
                          ready.outcome() == Job.After.SUCCESS)
                      : jobs(leg.called(), from, limit, mayStart));
      if (slots != null) {
        slots.add(end);
      }
      // Over a called workflow, GitHub waits until the whole call has ended.
      firstFailure =
          end.outcome() == Job.After.FAILURE ? Math.min(firstFailure, end.at()) : firstFailure;
      all = all.and(end);
    }
    if (placed.size() == first) {
      return ready.outcome() != Job.After.SUCCESS || all.changed()
          ? ready.and(all)
          : ready.as(job.runs() == Certainty.YES ? Job.After.SUCCESS : Job.After.SKIPPED, false);
    }
    boolean failsFastNow =
        job.failsFast()
            && times.last
            && old != job
            && (old == null || !old.failsFast() || job.legs().size() != old.legs().size());
    if (failsFastNow && all.at() > firstFailure) {
      Ended cut = begin;
      for (ReplayedJob each : placed.subList(first, placed.size())) {
        if (each.end() > firstFailure) {
          each.stopAt(firstFailure, FAILING_FAST_SECONDS, ReplayedJob.Stop.FAILED_SIBLING);
        }
        cut = each.runs ? cut.and(new Ended(each.end(), each, Job.After.SUCCESS, false)) : cut;
      }
      return cut.as(all.outcome(), all.changed());
    }
    return all;
  }

  private Ended leg(
      Leg leg,
      Ended ready,
      double cancelledAt,
      boolean mayStart,
      boolean requeued,
      boolean needsPassed) {
    Ended all = ready;
    Leg old = mapping.modelOf(leg).orElse(null);
    for (ReplayedJob job : times.of(leg, mayStart)) {
      job.ready = ready.at();
      job.after = ready.last();
      // A job that only reported another's failure passes once that is gone.
      if (needsPassed && old != leg && job.reportsFailure) {
        job.outcome = Outcome.SUCCESS;
      }
      // A recorded delay may hold a wait for a slot or a group, or be that of a job with other
      // needs.
      if (job.series != null && old != leg && job.runs) {
        double queue = job.queue;
        job.delay =
            requeued
                ? Math.min(job.delay, job.series.leastQueueSeconds())
                : claims.isEmpty() || old == null || !mapping.hadGroups(old)
                    ? job.delay
                    : Math.min(job.delay, queue);
        job.delay =
            job.delay < 0 && (old == null || old.job().needs().size() != leg.job().needs().size())
                ? queue
                : job.delay;
      }
      Duration limit = leg.limit();
      // A job that outlasted an unchanged limit in the history ran under another file.
      if (limit != null
          && (job.past == null
              || old == null
              || !limit.equals(old.limit())
              || job.past.seconds() < limit.toSeconds())) {
        job.stopAt(
            job.start() + limit.toSeconds(), TIMING_OUT_SECONDS, ReplayedJob.Stop.TIME_LIMIT);
      }
      job.stopAt(cancelledAt, CANCELLING_SECONDS, ReplayedJob.Stop.NEWER_RUN);
      placed.add(job);
      boolean passes = job.outcome == Outcome.SUCCESS || job.tolerated;
      boolean changed =
          job.past == null
              ? job.covers.isEmpty() || job.stop != null
              : job.past.succeeded() && !passes;
      all =
          all.and(
              new Ended(
                  job.end(),
                  job.runs ? job : ready.last(),
                  passes
                      ? Job.After.SUCCESS
                      : job.outcome == Outcome.CANCELLED ? Job.After.CANCELLED : Job.After.FAILURE,
                  changed || job.stop == ReplayedJob.Stop.NEWER_RUN));
    }
    return all;
  }
}
