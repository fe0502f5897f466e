package furlong.workflow;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import furlong.workflow.yaml.Yaml;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A job with one combination of its matrix. It takes a runner, or calls a workflow. */
public final class Leg {
  private static final int DEFAULT_LIMIT_MINUTES = 360;
  private static final int SLIM_LIMIT_MINUTES = 15;

  private final Job job;
  private final JsonNode values;
  private final Scope scope;
  private final List<String> names;
  private final RunsOn runsOn;
  private List<Job> called = List.of();
  private @Nullable List<Step> steps;
  private final @Nullable Duration limit;
  private final boolean continuesOnError;

  Leg(Job job, JsonNode values, Scope scope) {
    this.job = job;
    this.values = values;
    this.scope = scope;
    this.names = JobName.of(job.id(), job.yaml(), job.matrix(), values, scope);
    this.runsOn =
        new RunsOn(
            job.yaml().has("runs-on") ? scope.evaluate(job.yaml().get("runs-on")).json() : null);
    this.continuesOnError = Step.isSet(job.yaml(), "continue-on-error", scope);
    JsonNode stated =
        job.yaml().has("timeout-minutes")
            ? scope.evaluate(job.yaml().get("timeout-minutes")).json()
            : IntNode.valueOf(DEFAULT_LIMIT_MINUTES);
    int most = runsOn.isSlim() ? SLIM_LIMIT_MINUTES : Integer.MAX_VALUE;
    this.limit =
        stated == null || stated.asDouble() <= 0 || job.yaml().has("uses")
            ? null
            : Duration.ofSeconds(Math.round(60 * Math.min(stated.asDouble(), most)));
  }

  void call(List<Job> jobs) {
    called = jobs;
  }

  public Job job() {
    return job;
  }

  /** This leg, then the one that calls it, and so on. */
  public Stream<Leg> withCallers() {
    return Stream.concat(Stream.of(this), job.caller().stream().flatMap(Leg::withCallers));
  }

  /** Its {@code matrix} context. */
  public JsonNode values() {
    return values;
  }

  /** The text of each value of its matrix and of its callers', by the job and the axis. */
  public Map<String, String> allValues() {
    Map<String, String> all = new TreeMap<>(job.caller().map(Leg::allValues).orElse(Map.of()));
    values
        .properties()
        .forEach(
            value ->
                all.put(
                    job.id() + "." + value.getKey(),
                    String.join(", ", JobName.texts(Stream.of(value.getValue())))));
    return all;
  }

  /** What tells it from every other leg of the repository, under any event. */
  public String key() {
    return job.graph().file().path() + " " + job.path() + " " + allValues();
  }

  public Scope scope() {
    return scope;
  }

  /** The jobs of the workflow that it calls; none if it calls none that is at hand. */
  public List<Job> called() {
    return called;
  }

  /** What GitHub calls it, as a pattern of {@link JobName}. */
  public String name() {
    return job.caller().map(caller -> caller.name() + JobName.CALLS).orElse("") + names.get(0);
  }

  List<String> ownNames() {
    return names;
  }

  public RunsOn runsOn() {
    return runsOn;
  }

  /** How long it may run; absent if only the run can tell. */
  public @Nullable Duration limit() {
    return limit;
  }

  /** Whether its failure certainly leaves the run green. */
  public boolean continuesOnError() {
    return continuesOnError;
  }

  /** The steps that may run. A call of a workflow that is not at hand counts as one step. */
  public synchronized List<Step> steps() {
    if (steps == null) {
      Workflows workflows = job.graph().workflows();
      steps =
          !job.yaml().has("uses")
              ? Step.all(job.file(), job.yaml().get("steps"), scope, workflows, 0)
              : called.isEmpty()
                  ? List.of(Step.of(job.file(), job.yaml(), scope, workflows, 0))
                  : List.of();
    }
    return steps;
  }

  public JobRole role() {
    return JobRole.of(
        job.id(),
        job.yaml(),
        steps().stream().flatMap(step -> step.kinds().stream()).collect(Collectors.toSet()));
  }

  /** Why it may publish or deploy, in words with their place; empty if it does neither. */
  public Optional<String> publishes() {
    Yaml yaml = job.yaml();
    Yaml environment =
        yaml.get("environment").has("name")
            ? yaml.get("environment").get("name")
            : yaml.get("environment");
    if (!environment.text().isEmpty() && scope.evaluate(environment).mayBeTrue()) {
      return Optional.of(job.file().where(environment) + " deploys to an environment");
    } else if (yaml.has("snapshot")) {
      return Optional.of(job.file().where(yaml.get("snapshot")) + " saves an image");
    } else if (!yaml.has("steps")
        && called.isEmpty()
        && JobRole.isNamedOnlyForPublishing(job.id(), yaml)) {
      return Optional.of(
          yaml.has("uses")
              ? job.file().where(yaml.get("uses"))
                  + " calls a workflow that is named for publishing"
              : "The job " + name() + " is named for publishing");
    }
    boolean ownCluster = StepEffects.startOwnCluster(yaml.get("steps"));
    return steps().stream()
        .flatMap(
            step ->
                step.effects().stream()
                    .filter(
                        effect ->
                            effect.kind() == StepKind.PUBLISH
                                || (effect.kind() == StepKind.CLUSTER && !ownCluster))
                    .map(effect -> step.where() + " publishes, with " + effect.words()))
        .findFirst();
  }
}
