package furlong.github.workflow;

import furlong.git.Snapshot;
import furlong.github.workflow.expression.PartialValue;
import furlong.github.workflow.yaml.Yaml;
import furlong.support.input.BadInputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Follows a workflow through its matrices and calls, and examines each job on the way. */
public final class WorkflowInspector {
  /** GitHub's own limit. */
  private static final int MOST_LEVELS = 10;

  private static final int MOST_JOBS = 1000;
  private static final int MOST_LEGS = 10_000;

  private final Snapshot snapshot;
  private final StepHazards steps;
  private int jobs;
  private int legs;

  private WorkflowInspector(Snapshot snapshot) {
    this.snapshot = snapshot;
    this.steps = new StepHazards(snapshot);
  }

  public static Survey survey(Snapshot snapshot, WorkflowFile file, Push push)
      throws IOException, InterruptedException {
    return new WorkflowInspector(snapshot)
        .survey(file, "", List.of(Scope.of(push)), name -> !name.equals(JobHazards.OWN_TOKEN));
  }

  private Survey survey(
      WorkflowFile file, String prefix, List<Scope> callers, Predicate<String> isSecret)
      throws IOException, InterruptedException {
    List<SurveyedJob> surveyed = new ArrayList<>();
    for (Map.Entry<String, Yaml> entry : file.jobs().entrySet()) {
      Yaml job = entry.getValue();
      String id = prefix + entry.getKey();
      List<Scope> scopes = legs(file, job, callers);
      List<RunsOn> runners =
          job.has("runs-on")
              ? scopes.stream()
                  .map(scope -> new RunsOn(scope.evaluate(job.get("runs-on")).json()))
                  .toList()
              : List.of();
      List<PartialValue> conditions = callers.stream().map(scope -> scope.condition(job)).toList();
      boolean skipped = conditions.stream().noneMatch(PartialValue::mayBeTrue);
      Set<String> hazards = new LinkedHashSet<>(JobHazards.of(file, job, runners, isSecret));
      conditions.forEach(
          condition ->
              StepHazards.ofCondition(file, job, condition, "has an if").ifPresent(hazards::add));
      for (Scope scope : skipped ? List.<Scope>of() : scopes) {
        hazards.addAll(
            steps.of(
                file,
                job.get("steps"),
                scope.withEnv(file.root().get("env")).withEnv(job.get("env"))));
      }
      Survey called =
          job.get("uses").text().startsWith("./") ? call(file, id, job, scopes, isSecret) : null;
      List<String> needs = file.needs(job).stream().map(need -> prefix + need).toList();
      surveyed.add(new SurveyedJob(id, job, needs, List.copyOf(hazards), skipped, runners, called));
    }
    return new Survey(file, surveyed);
  }

  private List<Scope> legs(WorkflowFile file, Yaml job, List<Scope> callers) {
    List<Scope> scopes = new ArrayList<>();
    Yaml strategy = job.get("strategy");
    jobs++;
    for (Scope caller : callers) {
      PartialValue matrix =
          caller.evaluate(strategy instanceof Yaml.Mapping ? strategy.get("matrix") : strategy);
      List<PartialValue> own =
          Matrix.legs(
              strategy instanceof Yaml.Mapping ? matrix : matrix.at(List.of("matrix")),
              file.where(strategy));
      own.forEach(leg -> scopes.add(caller.inLeg(leg)));
      legs += own.size();
      if (jobs > MOST_JOBS || legs > MOST_LEGS) {
        throw new BadInputException(
            file.where(job)
                + ": the workflow is past the limit of 1,000 jobs or 10,000 legs; race a smaller one");
      }
    }
    if (scopes.isEmpty()) {
      throw new BadInputException(
          file.where(strategy)
              + ": the matrix has no legs on a push; give each of its keys a list of values");
    }
    return scopes;
  }

  private Survey call(
      WorkflowFile file, String id, Yaml job, List<Scope> scopes, Predicate<String> isSecret)
      throws IOException, InterruptedException {
    String where = file.where(job.get("uses"));
    String path = job.get("uses").text().substring(2);
    if (id.split("/", -1).length >= MOST_LEVELS) {
      throw new BadInputException(
          where
              + ": workflows call each other more than "
              + MOST_LEVELS
              + " deep; look for a loop");
    }
    Optional<byte[]> bytes = Snapshot.isWorkflow(path) ? snapshot.read(path) : Optional.empty();
    if (bytes.isEmpty()) {
      throw new BadInputException(
          where
              + ": the commit has no workflow "
              + path
              + "; correct the path, or commit the file");
    }
    WorkflowFile called = WorkflowFile.workflow(path, bytes.get());
    Yaml trigger = called.events().get("workflow_call");
    if (trigger == null) {
      throw new BadInputException(
          where + ": " + path + " cannot be called; give it the workflow_call trigger");
    }
    List<Scope> inside =
        scopes.stream()
            .map(scope -> scope.inWorkflow(trigger.get("inputs"), job.get("with")))
            .toList();
    return survey(called, id + "/", inside, passed(job.get("secrets"), isSecret));
  }

  /**
   * A called workflow has only the secrets that its caller passes, under the names given to them.
   */
  private static Predicate<String> passed(Yaml secrets, Predicate<String> isSecret) {
    if (secrets instanceof Yaml.Scalar) {
      return isSecret;
    }
    return name ->
        secrets.entries().entrySet().stream()
            .filter(entry -> name.equals("*") || entry.getKey().equalsIgnoreCase(name))
            .anyMatch(
                entry ->
                    WorkflowFile.keysRead(entry.getValue(), "secrets").keySet().stream()
                        .anyMatch(isSecret));
  }
}
