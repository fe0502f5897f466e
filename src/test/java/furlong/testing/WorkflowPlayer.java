package furlong.testing;

import furlong.audit.example.MadeUpRun;
import furlong.model.Outcome;
import furlong.workflow.Certainty;
import furlong.workflow.Event;
import furlong.workflow.Job;
import furlong.workflow.JobGraph;
import furlong.workflow.JobName;
import furlong.workflow.Leg;
import furlong.workflow.Step;
import furlong.workflow.WorkflowFile;
import furlong.workflow.Workflows;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.ToLongBiFunction;

/** Makes up one run of a real workflow file: each leg starts once all that it needs has passed. */
public final class WorkflowPlayer {
  private static final int QUEUE_SECONDS = 2;

  private WorkflowPlayer() {}

  /** What only a run can tell of a name is spelt {@code x}. */
  private static void play(
      MadeUpRun run,
      JobGraph graph,
      ToLongBiFunction<Leg, Step> seconds,
      Function<Leg, Outcome> outcomes) {
    Map<Job, Instant> ends = new HashMap<>();
    Set<Job> failed = new HashSet<>();
    for (Leg leg : graph.legs().toList()) {
      Job job = leg.job();
      if (job.runs() == Certainty.NO
          || (job.runsAfter(Job.After.FAILURE) == Certainty.NO
              && failed.stream().anyMatch(job::waitsFor))) {
        continue;
      }
      Instant ready =
          ends.keySet().stream()
              .filter(job::waitsFor)
              .map(ends::get)
              .max(Comparator.naturalOrder())
              .orElse(run.facts.createdAt());
      Outcome outcome = leg.steps().isEmpty() ? Outcome.SUCCESS : outcomes.apply(leg);
      Instant end =
          run.job(
              leg.name().replace(JobName.ANY, "x") + (job.yaml().has("uses") ? " / job" : ""),
              leg.runsOn().labels().stream().findFirst().orElse("ubuntu-latest"),
              ready,
              QUEUE_SECONDS,
              outcome,
              leg.steps().stream()
                  .map(
                      step ->
                          MadeUpRun.step(
                              step.name().replace(JobName.ANY, "x"),
                              seconds.applyAsLong(leg, step)))
                  .toList());
      ends.merge(job, end, BinaryOperator.maxBy(Comparator.naturalOrder()));
      if (outcome != Outcome.SUCCESS) {
        failed.add(job);
      }
    }
  }

  /** Records the jobs of the run's own file, if its event starts that. */
  public static void play(
      MadeUpRun run,
      Workflows files,
      ToLongBiFunction<Leg, Step> seconds,
      Function<Leg, Outcome> outcomes) {
    String branch = run.facts.branch();
    Event event =
        new Event(
            run.facts.event(),
            Event.SYNCHRONIZE,
            branch,
            false,
            false,
            branch,
            "main",
            "",
            run.facts.repository(),
            "main",
            0);
    WorkflowFile file = files.file(run.facts.workflowPath()).orElseThrow();
    if (event.starts(file, Optional::empty) != Certainty.NO) {
      play(run, new JobGraph(files, file, event.scope()), seconds, outcomes);
    }
  }
}
