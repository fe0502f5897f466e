package furlong.replay;

import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastJob;
import furlong.history.analysis.RaceVerdict.End;
import furlong.history.analysis.RaceVerdict.Ratio;
import furlong.model.Outcome;
import furlong.output.Units;
import furlong.workflow.Certainty;
import furlong.workflow.Job;
import furlong.workflow.JobGraph;
import furlong.workflow.JobRole;
import furlong.workflow.Leg;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How long each leg of the edited workflows takes in one attempt of one event, and how it ends. */
final class LegTimes {
  /** A job or a step that is taken to be like another may differ from it by this much. */
  static final Ratio USUAL = new Ratio(0.8, 1, 1.25);

  /**
   * How much of the time between its old limit and its new one a job that was cut off goes on for.
   */
  private static final Ratio BEYOND_LIMIT = new Ratio(0, 0.5, 1);

  /** A job that ends this close to its limit was ended by it. */
  private static final int NEAR_LIMIT_SECONDS = 30;

  private final Pass pass;
  private final Mapping mapping;
  private final List<RecordedAttempt> recorded;
  private final StepTimes steps;
  private final boolean whole;

  /**
   * Whether no re-run follows. What a failure stops before a re-run is only put off, and is no
   * saving.
   */
  final boolean last;

  private final Set<JobGraph> uncancelled;
  private @Nullable IdentityHashMap<Pool, Optional<Pooled>> pooled;

  private record Pooled(List<ReplayedJob> replaced, ReplayedJob model, Pool.Estimate estimate) {}

  /**
   * For the attempts that the event's runs had at one time.
   *
   * @param whole false for a re-run, which has only the jobs that somebody asked for
   * @param uncancelled the old graphs whose runs a newer one cancelled, and no longer would
   */
  LegTimes(
      Pass pass,
      Mapping mapping,
      List<RecordedAttempt> recorded,
      boolean whole,
      boolean last,
      Set<JobGraph> uncancelled) {
    this.last = last;
    this.pass = pass;
    this.mapping = mapping;
    this.recorded = recorded;
    this.whole = whole;
    this.uncancelled = uncancelled;
    this.steps = new StepTimes(pass, mapping, this::attemptOf);
  }

  /**
   * The jobs that an edited leg comes to: usually one, and none if it did not run.
   *
   * @param mayStart whether the jobs that it needs let it run where it had not
   */
  List<ReplayedJob> of(Leg leg, boolean mayStart) {
    boolean starts = mayStart && whole && leg.job().runs() != Certainty.NO;
    Leg source = mapping.sourceOf(leg);
    Pool pool = mapping.poolOf(source == null ? leg : source);
    List<ReplayedJob> jobs;
    if (source != null) {
      jobs = from(source, leg, mapping.heirOf(source.job()) == leg, starts);
      Leg understudy = mapping.understudyOf(leg);
      if (jobs.isEmpty() && whole && understudy != null) {
        jobs.addAll(from(understudy, leg, false, false));
      }
      for (Leg old : mapping.computedFrom(leg)) {
        pass.notes()
            .unknown(
                leg.job(),
                () ->
                    leg.job().where()
                        + ": only the run can tell the legs of "
                        + leg.job().id()
                        + ", which are taken to be those that it had");
        if (old != source) {
          jobs.addAll(from(old, leg, false, starts));
        }
      }
      if (pool != null && whole && pass.end() == End.LOW) {
        pooled(pool, starts)
            .ifPresent(
                found ->
                    jobs.forEach(
                        job ->
                            job.seconds =
                                job.setUp
                                    + Math.min(job.workSeconds(), found.estimate().mostWork())));
      }
    } else {
      jobs =
          pool != null
              ? fromPool(pool, leg, starts)
              : starts ? List.of(steps.newJob(leg)) : List.of();
    }
    for (ReplayedJob job : jobs) {
      job.tolerated = leg.continuesOnError();
    }
    return jobs;
  }

  private @Nullable RecordedAttempt attemptOf(Leg old) {
    for (RecordedAttempt attempt : recorded) {
      if (attempt.graph == old.job().graph()) {
        return attempt;
      }
    }
    return null;
  }

  /**
   * An old leg's recorded jobs as an edited leg would run them, or its usual one if it is new here.
   */
  private List<ReplayedJob> from(Leg old, Leg leg, boolean withFormerLegs, boolean starts) {
    RecordedAttempt attempt = attemptOf(old);
    List<ReplayedJob> jobs = new ArrayList<>(1);
    if (attempt != null) {
      attempt
          .of(old)
          .forEach(past -> jobs.add(ReplayedJob.of(pass.timing(past), attempt.ready(old.job()))));
      if (withFormerLegs) {
        attempt
            .formerLegsOf(old.job())
            .forEach(past -> jobs.add(ReplayedJob.of(pass.timing(past), attempt.ready(old.job()))));
      }
    }
    if (old == leg) {
      return jobs;
    }
    if (jobs.isEmpty() && starts && runsOnlyNow(old, leg, attempt)) {
      usual(old, leg).ifPresent(jobs::add);
    }
    for (ReplayedJob job : jobs) {
      if (attempt != null && job.past != null && job.runs) {
        goOn(job, job.past, old, leg, attempt);
        job.reportsFailure =
            job.past.failed()
                && attempt.followedAFailure(old.job())
                && old.role() == JobRole.PLUMBING;
      }
      steps.change(job, old, leg);
      RunnerMove.apply(job, old, leg, pass);
    }
    return jobs;
  }

  /** Whether the history shows why the old leg did not run, and the edit takes that reason away. */
  private boolean runsOnlyNow(Leg old, Leg leg, @Nullable RecordedAttempt attempt) {
    boolean freed =
        attempt == null
            || old.job().runs() == Certainty.NO
            || attempt.wasBlocked(old.job())
            || uncancelled.contains(attempt.graph);
    if (!freed && old.job().runs() == Certainty.MAYBE && leg.job().runs() == Certainty.YES) {
      return true;
    }
    return freed && (leg.job().runs() == Certainty.YES || pass.end() != End.LOW);
  }

  private Optional<ReplayedJob> usual(Leg old, Leg leg) {
    Optional<JobSeries> series = pass.graphs().historyOf(old);
    if (series.isEmpty() && leg.job().runs() == Certainty.YES) {
      pass.notes().unknown(leg, () -> Notes.of(leg) + " would run, and has no history");
    } else if (series.isPresent()) {
      pass.notes()
          .estimate(leg, () -> Notes.of(leg) + " would run where it did not, for its usual time");
    }
    double factor = USUAL.at(pass.end());
    return series.map(
        like ->
            ReplayedJob.estimated(
                like,
                factor * like.meanSetUpSeconds(),
                factor * (like.meanSuccessSeconds() - like.meanSetUpSeconds())));
  }

  /** Lets a job that was stopped go on, if what stopped it is gone. */
  private void goOn(ReplayedJob job, PastJob past, Leg old, Leg leg, RecordedAttempt attempt) {
    if (past.succeeded()) {
      return;
    }
    Duration limit = old.limit();
    if (limit != null
        && Math.abs(past.seconds() - limit.toSeconds())
            <= NEAR_LIMIT_SECONDS + limit.toSeconds() / 20) {
      if (leg.limit() != null && leg.limit().compareTo(limit) > 0) {
        pass.notes()
            .estimate(
                List.of(leg, limit),
                () ->
                    Notes.of(leg) + " was cut off at its old limit, and may run until its new one");
        job.seconds += BEYOND_LIMIT.at(pass.end()) * leg.limit().minus(limit).toSeconds();
      }
    } else if (past.outcome() == Outcome.CANCELLED
        && (uncancelled.contains(attempt.graph) || siblingsGoOn(old, leg, attempt, past))) {
      pass.notes()
          .estimate(
              List.of(leg, attempt.graph),
              () -> Notes.of(leg) + " was cancelled, and would run for its usual time");
      job.seconds =
          Math.max(job.seconds, USUAL.at(pass.end()) * past.series().meanSuccessSeconds());
      job.billed = true;
      job.outcome = Outcome.SUCCESS;
    }
  }

  private static boolean siblingsGoOn(Leg old, Leg leg, RecordedAttempt attempt, PastJob past) {
    return old.withCallers()
            .map(Leg::job)
            .anyMatch(job -> job.failsFast() && attempt.hadFailed(job, past.completed()))
        && leg.withCallers().map(Leg::job).noneMatch(Job::failsFast);
  }

  private List<ReplayedJob> fromPool(Pool pool, Leg leg, boolean starts) {
    Pooled found = whole || pool.sharesWork() ? pooled(pool, starts).orElse(null) : null;
    if (found == null) {
      return List.of();
    }
    pass.notes()
        .estimate(
            List.of(pool.added()),
            () ->
                Notes.file(leg.job().graph().file().path())
                    + ": "
                    + Units.count(pool.added().size(), "new leg")
                    + " of "
                    + leg.job().path()
                    + (pool.sharesWork()
                        ? ", sharing the work of "
                            + Units.count(pool.replaced().size(), "old one")
                            + " and each with its set-up"
                        : ", like the others"));
    ReplayedJob job =
        ReplayedJob.estimated(
            found.model().series, found.estimate().setUp(), found.estimate().work());
    job.delay = found.model().delay;
    job.covers = found.replaced().stream().flatMap(old -> old.covers.stream()).toList();
    // A failure is in one of the legs that share the work, and a cancellation ends them all.
    for (ReplayedJob old : found.replaced()) {
      boolean inherits =
          old.outcome == Outcome.CANCELLED
              || (old.outcome != Outcome.SUCCESS && leg == pool.added().get(0));
      job.outcome = inherits && job.outcome != Outcome.FAILURE ? old.outcome : job.outcome;
    }
    job.billed = found.model().billed;
    job.movedTo = found.model().movedTo;
    job.retimed = found.model().retimed;
    RunnerMove.apply(job, pool.added().get(0), leg, pass);
    return List.of(job);
  }

  private Optional<Pooled> pooled(Pool pool, boolean starts) {
    pooled = pooled == null ? new IdentityHashMap<>() : pooled;
    return pooled.computeIfAbsent(
        pool,
        unseen -> {
          Leg first = pool.added().get(0);
          Function<List<Leg>, List<ReplayedJob>> times =
              legs ->
                  legs.stream()
                      .flatMap(
                          old ->
                              from(old, first, pool.kept().isEmpty() && old == legs.get(0), starts)
                                  .stream())
                      .filter(job -> job.runs)
                      .toList();
          List<ReplayedJob> replaced = times.apply(pool.replaced());
          List<ReplayedJob> kept = times.apply(pool.kept());
          return (pool.replaced().isEmpty() ? kept : replaced)
              .stream()
                  .min(Comparator.comparingDouble(job -> job.delay))
                  .map(
                      model ->
                          new Pooled(replaced, model, pool.estimate(replaced, kept, pass.end())));
        });
  }
}
