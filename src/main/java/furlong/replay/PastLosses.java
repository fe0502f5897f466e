package furlong.replay;

import static java.util.Objects.requireNonNull;

import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastRun;
import furlong.model.Outcome;
import furlong.output.Units;
import furlong.workflow.Event;
import furlong.workflow.JobRole;
import furlong.workflow.Leg;
import furlong.workflow.Step;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects the losses of one replay, and finds those that the history itself shows. */
final class PastLosses {
  private static final int MOST_EVIDENCE = 3;

  private final Map<Loss.Kind, Found> found = new EnumMap<>(Loss.Kind.class);
  private final Set<String> requiredChecks = new TreeSet<>();

  /** The recorded jobs whose work is no longer done in their own event. */
  private final Map<PastJob, Dropped> dropped = new LinkedHashMap<>();

  /** The jobs that were cancelled in the history, and would not start at all. */
  private final Set<PastJob> gone = new HashSet<>();

  /** The commits that each job tests only after the edit, by the job's name. */
  private final Map<String, Set<String>> gained = new HashMap<>();

  private final Map<Leg, Optional<String>> publishing = new HashMap<>();
  private final Map<Leg, JobRole> roles = new HashMap<>();

  private record Found(Map<Object, String> causes, Set<PastRun> runs) {}

  private record Dropped(Leg leg, boolean hidesFailure, boolean onDefaultBranch) {}

  /** The commits that a job still tests, and the newest of its runs on each branch. */
  private record Tested(Set<String> commits, Map<String, Long> newest) {}

  /**
   * Notes a loss, which a past job may show. The subject keeps the sentence from being made twice.
   */
  void note(Loss.Kind kind, Object subject, @Nullable PastJob job, Supplier<String> cause) {
    Found loss =
        found.computeIfAbsent(kind, unseen -> new Found(new LinkedHashMap<>(), new HashSet<>()));
    loss.causes().computeIfAbsent(subject, unseen -> cause.get());
    if (job != null) {
      loss.runs().add(job.run());
    }
  }

  void noteRequired(String check) {
    requiredChecks.add(check);
  }

  /** Holds an event's replayed runs against its recorded attempts. */
  void compare(
      EventReplay.Setting setting, List<RecordedAttempt> recorded, List<ReplayedRun> replayed) {
    Map<PastJob, ReplayedJob> successors = new HashMap<>();
    boolean red = false;
    boolean replaced = false;
    for (ReplayedRun run : replayed) {
      // A run that waited for its group, and was cancelled there, has no job to show for it.
      replaced |= run.cancelled;
      for (ReplayedJob job : run.jobs) {
        red |= job.fails();
        replaced |= job.stop == ReplayedJob.Stop.NEWER_RUN;
        job.covers.forEach(
            past -> successors.merge(past, job, (one, other) -> one.stop != null ? one : other));
        if (job.past == null && job.series != null && job.stop == null) {
          gained
              .computeIfAbsent(job.series.name(), unseen -> new HashSet<>())
              .add(setting.event().first.commit());
        }
      }
    }
    for (RecordedAttempt attempt : recorded) {
      for (Leg leg : (Iterable<Leg>) attempt.graph.legs()::iterator) {
        for (List<PastJob> jobs :
            List.of(
                attempt.of(leg),
                leg == leg.job().legs().get(0)
                    ? attempt.formerLegsOf(leg.job())
                    : List.<PastJob>of())) {
          for (PastJob past : jobs) {
            if (past.ran() && past.outcome() != Outcome.CANCELLED) {
              judge(past, leg, successors.get(past), setting, red, replaced);
            } else if (!successors.containsKey(past)) {
              gone.add(past);
            }
          }
        }
      }
    }
  }

  private void judge(
      PastJob past,
      Leg leg,
      @Nullable ReplayedJob job,
      EventReplay.Setting setting,
      boolean red,
      boolean replaced) {
    if (job != null && !job.runs && job.stop == null) {
      return;
    }
    if (job != null && job.stop == ReplayedJob.Stop.TIME_LIMIT) {
      if (past.succeeded()) {
        note(
            Loss.Kind.KILLED,
            leg.key(),
            past,
            () ->
                Notes.of(leg)
                    + " has passed after "
                    + Units.seconds(past.seconds())
                    + ", which a time limit would not allow");
      }
      return;
    }
    boolean done = job != null && job.stop == null;
    boolean hidesFailure =
        past.failed() && !leg.continuesOnError() && !red && !replaced && !past.run().passed();
    if (done) {
      List<Step> lost = setting.mapping().lostWork(leg);
      if (!lost.isEmpty()
          && (past != requireNonNull(job).past || !setting.mapping().successorsOf(leg).isEmpty())) {
        note(
            Loss.Kind.UNTESTED,
            leg.key(),
            past,
            () -> Notes.of(leg) + " no longer runs the step " + Notes.of(lost.get(0)));
      }
      if (hidesFailure) {
        note(
            Loss.Kind.MISSED_FAILURE,
            leg.key(),
            past,
            () -> Notes.of(leg) + " failed, and would let its run pass");
      }
      return;
    }
    publishing
        .computeIfAbsent(leg, Leg::publishes)
        .ifPresent(
            why ->
                note(
                    Loss.Kind.PUBLISHING_STOPPED,
                    why,
                    past,
                    () -> why + ", and " + (replaced ? "would be cancelled" : "would not run")));
    if (!replaced && (hidesFailure || roles.computeIfAbsent(leg, Leg::role) != JobRole.PLUMBING)) {
      Event event = setting.event().event;
      dropped.put(
          past,
          new Dropped(
              leg,
              hidesFailure,
              !event.isPullRequest()
                  && (event.ref().equals(event.defaultBranch()) || event.tag())));
    }
  }

  /** All that was found. Call it once every event has been compared. */
  List<Loss> finish() {
    Map<List<Object>, Tested> tested = new HashMap<>();
    dropped.forEach(
        (past, how) -> {
          Tested still =
              tested.computeIfAbsent(
                  List.of(past.series().workflow(), past.name()),
                  unseen -> stillTested(past.series()));
          PastRun run = past.run();
          // What is merged is a topic branch's last commit, but every commit of the default branch
          // counts.
          if (!still.commits().contains(run.commit())
              && (how.onDefaultBranch()
                  || still.newest().getOrDefault(run.head(), Long.MIN_VALUE) <= run.created())) {
            note(
                Loss.Kind.UNTESTED,
                how.leg().key(),
                past,
                () ->
                    Notes.of(how.leg())
                        + " would not run for "
                        + (run.event() == null
                            ? "some runs"
                            : "a " + run.event() + " on " + run.branch()));
            if (how.hidesFailure()) {
              note(
                  Loss.Kind.MISSED_FAILURE,
                  how.leg().key(),
                  past,
                  () -> Notes.of(how.leg()) + " was all that failed in its run");
            }
          }
        });
    return found.entrySet().stream()
        .map(
            each ->
                new Loss(
                    each.getKey(),
                    each.getValue().runs().size(),
                    each.getValue().runs().stream()
                        .sorted(
                            Comparator.comparingLong(PastRun::created)
                                .thenComparingLong(PastRun::id)
                                .reversed())
                        .map(PastRun::url)
                        .filter(url -> !url.isEmpty())
                        .limit(MOST_EVIDENCE)
                        .toList(),
                    each.getValue().causes().values().stream().distinct().toList(),
                    each.getKey() == Loss.Kind.CHECK_GONE
                        ? List.copyOf(requiredChecks)
                        : List.of()))
        .toList();
  }

  /** A run that was cancelled in the history may have been cancelled for its twin, so it counts. */
  private Tested stillTested(JobSeries job) {
    Tested tested =
        new Tested(new HashSet<>(gained.getOrDefault(job.name(), Set.of())), new HashMap<>());
    job.workflow().series().stream()
        .filter(series -> series.name().equals(job.name()))
        .flatMap(series -> series.jobs().stream())
        .filter(
            past ->
                !dropped.containsKey(past)
                    && !gone.contains(past)
                    && !past.run().commit().isEmpty())
        .forEach(
            past -> {
              tested.commits().add(past.run().commit());
              tested.newest().merge(past.run().head(), past.run().created(), Math::max);
            });
    return tested;
  }
}
