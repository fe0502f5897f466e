package furlong.replay;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import furlong.workflow.Certainty;
import furlong.workflow.Concurrency;
import furlong.workflow.Job;
import furlong.workflow.JobGraph;
import furlong.workflow.Leg;
import furlong.workflow.Scope;
import furlong.workflow.Step;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Some workflows under one kind of event, before and after an edit, and what became of each leg.
 */
final class Mapping {
  /** A step that is this like one of another job is taken to last as long. */
  private static final double ALIKE = 0.7;

  final List<JobGraph> before;
  final List<JobGraph> after;

  private final Map<Leg, Leg> sources;
  private final Map<Leg, Pool> pools = new HashMap<>();
  private final Map<Leg, List<Leg>> successors = new HashMap<>();
  private final Map<Leg, List<Leg>> computed = new HashMap<>();
  private final Map<Leg, Leg> understudies = new HashMap<>();
  private final Map<Job, Leg> heirs = new HashMap<>();
  private final Map<Job, Optional<Job>> jobSources = new HashMap<>();
  private final Map<List<Leg>, StepDiff> diffs = new HashMap<>();
  private final Map<Leg, List<Donation>> donations = new HashMap<>();
  private final Map<Leg, List<Step>> lostWork = new HashMap<>();
  private final Map<JobGraph, Boolean> hadGroups = new HashMap<>();
  private final Map<List<Job>, Boolean> newNeeds = new HashMap<>();
  private final Supplier<Stream<Leg>> allLegs;
  private final Predicate<Leg> hasHistory;
  private @Nullable List<Owned> vacated;

  private record Owned(Leg leg, Step step) {}

  /**
   * A step that an edited leg has gained.
   *
   * @param donor an old leg with such a step, whose history tells its time
   * @param moved whether that leg has lost it, so that the time is its own and no estimate
   */
  record Donation(Step step, @Nullable Leg donor, @Nullable Step original, boolean moved) {}

  /** The supplier gives every leg of the repository, for the times of steps that are new. */
  Mapping(
      List<JobGraph> before,
      List<JobGraph> after,
      Supplier<Stream<Leg>> allLegs,
      Predicate<Leg> hasHistory) {
    this.before = before;
    this.after = after;
    this.allLegs = allLegs;
    this.hasHistory = hasHistory;
    if (before.equals(after)) {
      sources = before.stream().flatMap(JobGraph::legs).collect(toMap(leg -> leg, leg -> leg));
    } else {
      LegMatcher matcher = new LegMatcher(before, after);
      sources = matcher.sources;
      computed.putAll(matcher.computed);
      understudies.putAll(matcher.understudies);
      computed.forEach((leg, olds) -> olds.forEach(old -> successors.put(old, List.of(leg))));
      for (Pool pool : matcher.pools) {
        pool.added().forEach(leg -> pools.put(leg, pool));
        pool.kept().forEach(old -> pools.putIfAbsent(old, pool));
        pool.replaced().forEach(old -> successors.put(old, pool.added()));
      }
    }
    after.stream()
        .flatMap(JobGraph::legs)
        .filter(sources::containsKey)
        .forEach(
            leg -> {
              Leg old = requireNonNull(sources.get(leg));
              successors.put(old, List.of(leg));
              heirs.putIfAbsent(old.job(), leg);
            });
  }

  /** The old leg that an edited one is. */
  @Nullable Leg sourceOf(Leg leg) {
    return sources.get(leg);
  }

  /** The old legs of a matrix that only the run can tell now; else none. */
  List<Leg> computedFrom(Leg leg) {
    return computed.getOrDefault(leg, List.of());
  }

  /**
   * The removed sibling whose time an edited leg takes in a run that had that one in its place.
   * Such a run came from another version of the file, as on a release branch, and would still run
   * the job.
   */
  @Nullable Leg understudyOf(Leg leg) {
    return understudies.get(leg);
  }

  /**
   * The pool of an edited leg that is new in its matrix, or of an old one that stays beside such.
   */
  @Nullable Pool poolOf(Leg leg) {
    return pools.get(leg);
  }

  /** The old leg that an edited one is, or is most like. */
  Optional<Leg> modelOf(Leg leg) {
    return Optional.ofNullable(sources.get(leg))
        .or(() -> Optional.ofNullable(pools.get(leg)).map(pool -> pool.models().get(0)));
  }

  /** The edited legs that do an old leg's work in its place; none if it is removed. */
  List<Leg> successorsOf(Leg old) {
    return successors.getOrDefault(old, List.of());
  }

  /** The edited leg that stands for legs which an old job had once, and no longer has. */
  @Nullable Leg heirOf(Job old) {
    return heirs.get(old);
  }

  /**
   * The old job that an edited one was. For a caller, it is the caller of what it calls, if any.
   */
  Optional<Job> sourceOf(Job job) {
    if (!jobSources.containsKey(job)) {
      jobSources.put(
          job,
          job.legs().stream()
              .flatMap(
                  leg ->
                      leg.called().isEmpty()
                          ? modelOf(leg).map(Leg::job).stream()
                          : leg.called().stream()
                              .flatMap(
                                  inner ->
                                      sourceOf(inner).flatMap(Job::caller).map(Leg::job).stream()))
              .findFirst());
    }
    return requireNonNull(jobSources.get(job));
  }

  /** Whether the edit makes a job wait for one that it did not wait for. */
  boolean isNewNeed(Job job, Job need) {
    return newNeeds.computeIfAbsent(
        List.of(job, need), unseen -> !before.equals(after) && findNewNeed(job, need));
  }

  private boolean findNewNeed(Job job, Job need) {
    List<Job> needed =
        need.withCalled()
            .filter(Mapping::takesRunner)
            .flatMap(each -> sourceOf(each).stream())
            .toList();
    return job.withCalled()
        .filter(Mapping::takesRunner)
        .map(this::sourceOf)
        .anyMatch(old -> old.isEmpty() || !needed.stream().allMatch(old.get()::waitsFor));
  }

  /** Whether the recorded delay of an old leg may hold a wait for a concurrency group. */
  boolean hadGroups(Leg old) {
    return hadGroups.computeIfAbsent(
        old.job().graph(),
        graph ->
            Concurrency.rulesOf(graph).stream()
                .map(rule -> rule.forRun(Scope.EMPTY))
                .anyMatch(group -> !group.cancels() && !group.group().matches(".*(sha|run_id).*")));
  }

  StepDiff diff(Leg old, Leg leg) {
    return old == leg
        ? StepDiff.NONE
        : diffs.computeIfAbsent(List.of(old, leg), unseen -> StepDiff.between(old, leg));
  }

  /** The steps that an edited leg has gained; all of them if it is new. */
  List<Donation> donationsTo(Leg leg) {
    return donations.computeIfAbsent(
        leg,
        unseen ->
            modelOf(leg).map(old -> diff(old, leg).added()).orElse(leg.steps()).stream()
                .map(step -> donation(step, leg))
                .toList());
  }

  /**
   * The work of an old leg that nothing does any more. Work that a leg drops is still done if
   * another job does it too. A leg that is removed differed from its siblings, so its work must
   * have moved.
   */
  List<Step> lostWork(Leg old) {
    return lostWork.computeIfAbsent(
        old,
        unseen -> {
          List<Leg> next = successorsOf(old);
          List<Step> dropped =
              (next.isEmpty() ? old.steps() : diff(old, next.get(0)).removed())
                  .stream().flatMap(Step::leaves).filter(Step::isWork).toList();
          List<Step> elsewhere =
              dropped.isEmpty()
                  ? List.of()
                  : after.stream()
                      .flatMap(JobGraph::legs)
                      .filter(leg -> leg.job().runs() != Certainty.NO)
                      .flatMap(
                          leg ->
                              next.isEmpty()
                                  ? donationsTo(leg).stream().map(Donation::step)
                                  : leg.job() == next.get(0).job()
                                      ? Stream.<Step>empty()
                                      : leg.steps().stream())
                      .flatMap(Step::leaves)
                      .toList();
          return dropped.stream()
              .filter(step -> next.isEmpty() || !step.builds() || !takesABuild(next.get(0)))
              .filter(
                  step -> elsewhere.stream().noneMatch(other -> Likeness.of(step, other) >= ALIKE))
              .toList();
        });
  }

  /** Whether a leg downloads what a job that it waits for may have built. */
  private static boolean takesABuild(Leg leg) {
    return leg.steps().stream().anyMatch(Step::downloadsArtifacts)
        && leg.job()
            .graph()
            .legs()
            .filter(other -> leg.job().waitsFor(other.job()))
            .anyMatch(other -> other.steps().stream().anyMatch(Step::builds));
  }

  private Donation donation(Step step, Leg leg) {
    Set<String> work = Likeness.workOf(leg);
    Function<Stream<Owned>, Optional<Owned>> best =
        candidates ->
            candidates
                .filter(each -> Likeness.of(step, each.step()) >= ALIKE)
                .max(
                    Comparator.comparingDouble((Owned each) -> Likeness.of(step, each.step()))
                        .thenComparingDouble(
                            each -> Likeness.of(work, Likeness.workOf(each.leg()))));
    return best.apply(vacated().stream().filter(each -> step.isWork()))
        .map(found -> new Donation(step, found.leg(), found.step(), true))
        .or(
            () ->
                best.apply(
                        Stream.concat(before.stream().flatMap(JobGraph::legs), allLegs.get())
                            .filter(hasHistory)
                            .flatMap(old -> old.steps().stream().map(each -> new Owned(old, each))))
                    .map(found -> new Donation(step, found.leg(), found.step(), false)))
        .orElse(new Donation(step, null, null, false));
  }

  private List<Owned> vacated() {
    if (vacated == null) {
      vacated =
          before.stream()
              .flatMap(JobGraph::legs)
              .flatMap(
                  old ->
                      (successorsOf(old).isEmpty()
                              ? old.steps()
                              : diff(old, successorsOf(old).get(0)).removed())
                          .stream().map(step -> new Owned(old, step)))
              .toList();
    }
    return vacated;
  }

  private static boolean takesRunner(Job job) {
    return job.legs().stream().anyMatch(leg -> leg.called().isEmpty());
  }
}
