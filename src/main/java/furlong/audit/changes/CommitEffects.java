package furlong.audit.changes;

import static java.util.stream.Collectors.groupingBy;

import furlong.audit.changes.BeforeAndAfter.Observation;
import furlong.git.Checkout;
import furlong.history.analysis.History;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastRun;
import furlong.history.analysis.RaceEvidence;
import furlong.model.Stretch;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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
  static final double TIME_MARGIN = 0.05;

  static final double WAIT_MARGIN = 0.10;

  private final RunsAround around;
  private final DefaultBranch branch;

  private CommitEffects(RunsAround around) {
    this.around = around;
    this.branch = around.branch();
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
    RunsAround around =
        new RunsAround(
            runs, new DefaultBranch(checkout.git(), tip.get(), runs, history::isOnDefaultBranch));
    Predictor predictor = new Predictor(history, races, around);
    List<Predicted> all = new ArrayList<>();
    for (WorkflowCommit commit : around.branch().workflowCommits()) {
      all.add(predictor.predict(commit, all));
    }
    CommitEffects effects = new CommitEffects(around);
    return all.stream().map(each -> effects.observe(each, all)).toList();
  }

  private CommitEffect observe(Predicted predicted, List<Predicted> all) {
    WorkflowCommit commit = predicted.commit();
    List<PastRun> before = around.of(commit, false, predicted.workflows(), all);
    List<PastRun> after = around.of(commit, true, predicted.workflows(), all);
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
    List<PastRun> ended =
        both.stream()
            .filter(run -> run.passed() || run.jobs().stream().anyMatch(PastJob::failed))
            .toList();
    List<Observation> waits =
        (predicted.changesRuns() ? longestOfEachCommit(ended) : ended)
            .stream()
                .map(
                    run ->
                        new Observation(
                            predicted.changesRuns() ? "" : kind(run, predicted.touched()),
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
      around.ofAll(predicted, after, all).stream()
          .collect(
              groupingBy(
                  CommitEffects::commitOf,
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

  /** A job that moves to a workflow of its own shortens its old run, and not the commit's wait. */
  private static List<PastRun> longestOfEachCommit(List<PastRun> runs) {
    return List.copyOf(
        runs.stream()
            .collect(
                Collectors.toMap(
                    CommitEffects::commitOf,
                    run -> run,
                    BinaryOperator.maxBy(Comparator.comparingDouble(CommitEffects::waitOf)),
                    LinkedHashMap::new))
            .values());
  }

  private static String commitOf(PastRun run) {
    return run.commit().isEmpty() ? "run " + run.id() : run.commit();
  }

  /**
   * Only runs that got equally far are compared, since failures come by chance, unless the commit
   * changes which jobs start.
   */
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
