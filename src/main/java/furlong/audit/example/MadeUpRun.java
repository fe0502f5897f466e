package furlong.audit.example;

import furlong.model.ImportedJob;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.model.Span;
import furlong.model.WorkflowRun;
import furlong.model.WorkflowRunBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** Writes the jobs of a run that never happened, as {@code import} would have recorded them. */
public final class MadeUpRun {
  public static final String REPOSITORY = "acme/shop";
  static final String DEFAULT_BRANCH = "main";

  /** Its facts, which may be changed between its jobs. */
  public final WorkflowRunBuilder facts = WorkflowRun.builder();

  private final Consumer<Measurement> records;
  private int jobs;
  private int failedAttempt = -1;

  /**
   * A push to a branch, as an event that starts runs.
   *
   * @param commit a number that stands for one
   */
  public record Trigger(String event, String branch, long commit, Instant at) {}

  /** The workflow's file is its name in lower case. */
  public MadeUpRun(long id, String workflow, Trigger trigger, Consumer<Measurement> records) {
    this.records = records;
    facts.id(id);
    facts.repository(REPOSITORY);
    facts.workflow(workflow);
    facts.workflowPath(".github/workflows/" + workflow.toLowerCase(Locale.ROOT) + ".yml");
    facts.url("https://example.com/" + REPOSITORY + "/actions/runs/" + id);
    facts.event(trigger.event());
    facts.branch(trigger.branch());
    facts.defaultBranch(trigger.branch().equals(DEFAULT_BRANCH));
    facts.commit(String.format(Locale.ROOT, "%040x", trigger.commit()));
    facts.createdAt(trigger.at());
    facts.isPublic(false);
  }

  public static Span step(String name, long seconds) {
    return new Span(name, Duration.ofSeconds(seconds));
  }

  /** Records a job, and gives its end. If it fails, it is in its last step. */
  public Instant job(
      String name,
      String label,
      Instant created,
      long queueSeconds,
      Outcome outcome,
      List<Span> steps) {
    Instant started = created.plusSeconds(queueSeconds);
    Instant completed =
        started.plus(steps.stream().map(Span::time).reduce(Duration.ZERO, Duration::plus));
    String failedStep = outcome == Outcome.FAILURE ? steps.get(steps.size() - 1).name() : null;
    failedAttempt = outcome == Outcome.FAILURE ? facts.attempt() : failedAttempt;
    facts.conclusion(failedAttempt == facts.attempt() ? "failure" : "");
    records.accept(
        new ImportedJob(
                facts.id() * 1000 + jobs++, name, List.of(label), false, failedStep, facts.build())
            .measurement(created, started, completed)
            .outcome(outcome)
            .steps(steps)
            .build());
    return completed;
  }
}
