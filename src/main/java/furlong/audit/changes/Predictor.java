package furlong.audit.changes;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import furlong.history.analysis.History;
import furlong.history.analysis.PastRun;
import furlong.history.analysis.PastWorkflow;
import furlong.history.analysis.RaceEvidence;
import furlong.history.analysis.RaceVerdict.End;
import furlong.history.analysis.RaceVerdict.Ratio;
import furlong.replay.Change;
import furlong.replay.Prediction;
import furlong.replay.Replay;
import furlong.replay.Replayed;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;

/** Replays the runs from before a commit through the workflows that it left. */
record Predictor(History history, RaceEvidence races, RunsAround around) {
  /**
   * A prediction replays only each workflow's newest runs, since a month may have a hundred
   * commits.
   */
  private static final int MOST_REPLAYED = 60;

  private static final int FEWEST_REPLAYED = 10;

  Predicted predict(WorkflowCommit commit, List<Predicted> earlier) {
    TouchedJobs touched = new TouchedJobs(commit);
    Set<PastWorkflow> workflows =
        history.workflows().stream().filter(touched::hasAnyOf).collect(toSet());
    // A run that was not read may have the jobs of one from after the commit.
    List<PastRun> before =
        around.of(commit, false, workflows, earlier).stream()
            .filter(run -> !around.branch().isAfter(run.model(), commit))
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
    boolean changesRuns =
        prediction.middle().workflows().values().stream()
                .mapToInt(both -> both.after().count() - both.before().count())
                .sum()
            != 0;
    // The lengths of single runs say nothing of the wait where a commit gets other runs than
    // before.
    return new Predicted(
        commit,
        touched,
        workflows,
        ratio(prediction, weights, (both, side) -> side.runnerSeconds()),
        changesRuns
            ? null
            : ratio(
                prediction,
                weights,
                (both, side) ->
                    both.after().count() == 0
                        ? 0
                        : both.before().count() * requireNonNullElse(side.medianSeconds(), 0.0)),
        changesRuns);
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
                    own.stream()
                        .filter(run -> around.branch().isAfter(run.model(), last.commit()))
                        .toList())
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
}
