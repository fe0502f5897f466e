package furlong.audit.changes;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import furlong.audit.changes.BeforeAndAfter.Observation;
import furlong.git.Checkout;
import furlong.history.analysis.History;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastRun;
import furlong.history.analysis.PastWorkflow;
import furlong.history.analysis.RaceEvidence;
import furlong.history.analysis.RaceVerdict.End;
import furlong.history.analysis.RaceVerdict.Ratio;
import furlong.model.Stretch;
import furlong.replay.Change;
import furlong.replay.Prediction;
import furlong.replay.Replay;
import furlong.replay.Replayed;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds each commit to a workflow against the runs on both sides of it.
 *
 * <p>Before and after alone misleads, since code and queues drift. So only the jobs that a commit
 * touched are compared, only as far as the next commit that is predicted to matter, and {@link
 * BeforeAndAfter} credits it only with a step that falls on it.
 */
public final class CommitEffects {
  /**
   * In real histories, runner time drifts by up to this much where no workflow changed, and the
   * wait by twice as much.
   */
  private static final double TIME_MARGIN = 0.05;

  private static final double WAIT_MARGIN = 0.10;

  /** A side is a week, so that it has every weekday once, within these numbers of runs. */
  private static final Duration SIDE = Duration.ofDays(7);

  private static final int FEWEST_RUNS = 30;
  private static final int MOST_RUNS = 1000;

  /**
   * A prediction replays only each workflow's newest runs, since a month may have a hundred
   * commits.
   */
  private static final int MOST_REPLAYED = 60;

  private static final int FEWEST_REPLAYED = 10;

  private final History history;
  private final RaceEvidence races;
  private final List<PastRun> runs;
  private final DefaultBranch branch;

  /**
   * A commit with what the replay says of it.
   *
   * @param workflows those in which it touched a job
   * @param changesRuns whether it changes how many runs there are
   */
  private record Predicted(
      WorkflowCommit commit,
      TouchedJobs touched,
      Set<PastWorkflow> workflows,
      @Nullable Ratio runnerTime,
      @Nullable Ratio waiting,
      boolean changesRuns) {
    boolean matters() {
      return isBeyond(runnerTime, TIME_MARGIN) || isBeyond(waiting, WAIT_MARGIN);
    }

    private static boolean isBeyond(@Nullable Ratio ratio, double margin) {
      return ratio != null && Math.abs(ratio.middle() - 1) > margin;
    }
  }

  private CommitEffects(
      History history, RaceEvidence races, List<PastRun> runs, DefaultBranch branch) {
    this.history = history;
    this.races = races;
    this.runs = runs;
    this.branch = branch;
  }

  /** For the history of the checkout's repository, oldest first. */
  public static List<CommitEffect> of(History history, RaceEvidence races, Checkout checkout)
      throws IOException, InterruptedException {
    List<PastRun> runs =
        history
            .runs()
            .filter(run -> run.jobs().get(0).attempt() == 1)
            .sorted(Comparator.comparingLong(PastRun::created).thenComparingLong(PastRun::id))
            .toList();
    Optional<String> tip = Optional.empty();
    for (String name :
        List.of(
            "origin/" + history.checkout().defaultBranch(),
            history.checkout().defaultBranch(),
            "HEAD")) {
      tip = tip.isPresent() ? tip : checkout.commit(name);
    }
    if (runs.isEmpty() || tip.isEmpty()) {
      return List.of();
    }
    CommitEffects effects =
        new CommitEffects(
            history,
            races,
            runs,
            new DefaultBranch(checkout.git(), tip.get(), runs, history::isOnDefaultBranch));
    List<Predicted> all = new ArrayList<>();
    for (WorkflowCommit commit : effects.branch.workflowCommits()) {
      all.add(effects.predict(commit, all));
    }
    return all.stream().map(each -> effects.observe(each, all)).toList();
  }

  private Predicted predict(WorkflowCommit commit, List<Predicted> earlier) {
    TouchedJobs touched = new TouchedJobs(commit);
    Set<PastWorkflow> workflows =
        history.workflows().stream().filter(touched::hasAnyOf).collect(toSet());
    // A run that was not read may have the jobs of one from after the commit.
    List<PastRun> before =
        side(commit, false, workflows, earlier).stream()
            .filter(run -> !branch.isAfter(run.model(), commit))
            .toList();
    if (before.isEmpty()) {
      return new Predicted(commit, touched, workflows, null, null, false);
    }
    Map<String, List<PastRun>> byWorkflow =
        before.stream().collect(groupingBy(run -> run.workflow().key()));
    History part =
        history.part(
            byWorkflow.values().stream().flatMap(own -> toReplay(own, earlier).stream()).toList(),
            commit.before());
    Map<String, Double> weights = new HashMap<>();
    part.workflows()
        .forEach(
            workflow ->
                weights.put(
                    workflow.path(),
                    (double) requireNonNull(byWorkflow.get(workflow.key())).size()
                        / workflow.runs().size()));
    Prediction prediction =
        new Replay(part, races)
            .priceOf(
                Change.editing(
                    commit
                        .after()
                        .with(
                            part.workflows().stream()
                                .filter(PastWorkflow::isInferred)
                                .map(workflow -> workflow.graph().file())
                                .toList())));
    return new Predicted(
        commit,
        touched,
        workflows,
        ratio(prediction, weights, (both, side) -> side.runnerSeconds()),
        ratio(
            prediction,
            weights,
            (both, side) ->
                both.after().count() == 0
                    ? 0
                    : both.before().count() * requireNonNullElse(side.medianSeconds(), 0.0)),
        prediction.middle().workflows().values().stream()
                .mapToInt(both -> both.after().count() - both.before().count())
                .sum()
            != 0);
  }

  /**
   * The newest of one workflow's runs. If enough ran under the very file that the commit edits, it
   * is only those, since older ones may have had other jobs.
   */
  private List<PastRun> toReplay(List<PastRun> own, List<Predicted> earlier) {
    List<PastRun> current =
        earlier.stream()
            .filter(other -> other.workflows().contains(own.get(0).workflow()))
            .reduce((older, newer) -> newer)
            .map(
                last ->
                    own.stream().filter(run -> branch.isAfter(run.model(), last.commit())).toList())
            .orElse(own);
    List<PastRun> runs = current.size() >= FEWEST_REPLAYED ? current : own;
    return runs.subList(Math.max(0, runs.size() - MOST_REPLAYED), runs.size());
  }

  /**
   * A figure that is summed over the workflows, after over before.
   *
   * @param weights how many runs each replayed run stands for, by its workflow's path
   */
  private static @Nullable Ratio ratio(
      Prediction prediction,
      Map<String, Double> weights,
      ToDoubleBiFunction<Replayed.WorkflowRuns, Replayed.Runs> figure) {
    double usual = weights.values().stream().mapToDouble(weight -> weight).max().orElse(1);
    List<Double> ends = new ArrayList<>();
    for (End end : End.values()) {
      double before = 0;
      double after = 0;
      for (Map.Entry<String, Replayed.WorkflowRuns> each :
          prediction.at(end).workflows().entrySet()) {
        Replayed.WorkflowRuns both = each.getValue();
        before +=
            weights.getOrDefault(each.getKey(), usual) * figure.applyAsDouble(both, both.before());
        after +=
            weights.getOrDefault(each.getKey(), usual) * figure.applyAsDouble(both, both.after());
      }
      ends.add(after / before);
    }
    return ends.stream().allMatch(Double::isFinite)
        ? new Ratio(ends.get(0), ends.get(1), ends.get(2))
        : null;
  }

  private CommitEffect observe(Predicted predicted, List<Predicted> all) {
    WorkflowCommit commit = predicted.commit();
    List<PastRun> before = side(commit, false, predicted.workflows(), all);
    List<PastRun> after = side(commit, true, predicted.workflows(), all);
    List<PastRun> both = Stream.concat(before.stream(), after.stream()).toList();
    List<Observation> times =
        predicted.changesRuns()
            ? byCommit(predicted, all)
            : both.stream()
                .filter(PastRun::isRead)
                .map(
                    run ->
                        new Observation(
                            kind(run, predicted.touched()),
                            branch.isAfter(run, commit),
                            run.commit(),
                            seconds(run, predicted.touched()::has),
                            seconds(run, job -> true),
                            run.standsFor()))
                .toList();
    List<Observation> waits =
        both.stream()
            .filter(run -> run.passed() || run.jobs().stream().anyMatch(PastJob::failed))
            .map(
                run ->
                    new Observation(
                        kind(run, predicted.touched()),
                        branch.isAfter(run, commit),
                        run.commit(),
                        busy(run, predicted.touched()),
                        waitOf(run),
                        1))
            .toList();
    return new CommitEffect(
        commit.id(),
        commit.subject(),
        Instant.ofEpochSecond(commit.landed()),
        before.size(),
        after.size(),
        new BeforeAndAfter(times, false).effect(commit.id(), predicted.runnerTime(), TIME_MARGIN),
        new BeforeAndAfter(waits, true).effect(commit.id(), predicted.waiting(), WAIT_MARGIN),
        predicted.matters());
  }

  /**
   * A commit that starts or stops runs leaves each run as it was. It shows in the time that the
   * touched workflows take for each commit that any workflow tested.
   */
  private List<Observation> byCommit(Predicted predicted, List<Predicted> all) {
    List<Observation> observations = new ArrayList<>();
    for (boolean after : List.of(false, true)) {
      window(
              predicted.commit(),
              after,
              runs.stream()
                  .filter(between(predicted.commit(), after, predicted.workflows(), all))
                  .toList())
          .stream()
          .collect(
              groupingBy(
                  run -> run.commit().isEmpty() ? "run " + run.id() : run.commit(),
                  LinkedHashMap::new,
                  Collectors.summingDouble(
                      run ->
                          predicted.workflows().contains(run.workflow())
                              ? run.standsFor() * seconds(run, job -> true)
                              : 0)))
          .forEach(
              (commit, seconds) ->
                  observations.add(new Observation("", after, commit, seconds, seconds, 1)));
    }
    return observations;
  }

  /** The runs of some workflows on one side of a commit. */
  private List<PastRun> side(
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

  /** How far a run got is chance, and so sets it apart, unless the commit has a say in that. */
  private static Object kind(PastRun run, TouchedJobs touched) {
    return List.of(
        run.workflow(),
        String.valueOf(run.event()),
        touched.keepsConditionsOf(run.workflow())
            ? List.of(run.endedBadly(1), run.failed(), seconds(run, touched::has) > 0)
            : List.of());
  }

  /**
   * The time of some jobs in a run's first attempt. Whether somebody re-runs it is not the commit's
   * doing.
   */
  private static double seconds(PastRun run, Predicate<JobSeries> counts) {
    return run.attempts().get(0).stream()
        .filter(job -> counts.test(job.series()))
        .mapToDouble(PastJob::seconds)
        .sum();
  }

  private static double waitOf(PastRun run) {
    return (double)
        (run.attempts().get(0).stream().mapToLong(PastJob::completed).max().orElseThrow()
            - run.created());
  }

  /** For how long in a run's first attempt some touched job was queued or running. */
  private static double busy(PastRun run, TouchedJobs touched) {
    return (double)
        Stretch.union(
                run.attempts().get(0).stream()
                    .filter(job -> touched.has(job.series()))
                    .map(
                        job ->
                            new Stretch(
                                Instant.ofEpochSecond(
                                    job.completed() - job.seconds() - job.queueSeconds()),
                                Instant.ofEpochSecond(job.completed()))))
            .stream()
            .mapToLong(stretch -> stretch.length().toSeconds())
            .sum();
  }
}
