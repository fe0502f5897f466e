package furlong.workflow;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import furlong.workflow.yaml.Yaml;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What would make GitHub refuse to start a workflow, though it can be read. */
public final class Validity {
  private static final Set<String> WORKFLOW_KEYS =
      Set.of(
          "name",
          "run-name",
          "description",
          "on",
          "permissions",
          "env",
          "defaults",
          "concurrency",
          "jobs",
          "cache-mode");

  private static final Set<String> CALL_KEYS =
      Set.of(
          "name",
          "needs",
          "if",
          "permissions",
          "concurrency",
          "strategy",
          "uses",
          "with",
          "secrets",
          "cache-mode");
  private static final Set<String> JOB_KEYS =
      Set.of(
          "name",
          "needs",
          "if",
          "runs-on",
          "permissions",
          "environment",
          "concurrency",
          "outputs",
          "env",
          "defaults",
          "steps",
          "timeout-minutes",
          "strategy",
          "continue-on-error",
          "container",
          "services",
          "cache-mode",
          "snapshot");

  private Validity() {}

  /** The faults of one job, and of its file's top level. */
  static Stream<Requirements.Unmet> of(Job job) {
    Yaml yaml = job.yaml();
    Yaml matrix = yaml.get("strategy").get("matrix");
    return Stream.of(
            unknownKeys(job.file().root(), WORKFLOW_KEYS),
            unknownKeys(yaml, yaml.has("uses") ? CALL_KEYS : JOB_KEYS),
            Stream.concat(Stream.of(yaml), yaml.get("steps").items().stream())
                .filter(
                    owner ->
                        !WorkflowFile.keysRead(Yaml.of("if", owner.get("if")), "secrets").isEmpty())
                .map(owner -> "a secret in an if"),
            matrix.get("exclude").items().stream()
                .flatMap(leg -> leg.entries().keySet().stream())
                .filter(axis -> !matrix.has(axis))
                .map(axis -> "an exclude of " + axis + ", which its matrix lacks"),
            yaml.get("steps").items().stream()
                .flatMap(step -> job.graph().workflows().actionOf(step).stream())
                .filter(
                    action ->
                        action.root().get("runs").get("steps").items().stream()
                            .anyMatch(step -> step.has("run") && !step.has("shell")))
                .map(action -> "a run without a shell in " + action.path()),
            job.graph().workflows().calledBy(yaml).stream().flatMap(called -> ofCall(job, called)),
            job.caller().stream()
                .flatMap(Leg::withCallers)
                .map(Leg::job)
                .filter(Validity::statesPermissions)
                .limit(1)
                .flatMap(
                    caller ->
                        writes(job).stream()
                            .filter(
                                scope ->
                                    !writes(caller).contains(scope)
                                        && !writes(caller).contains("all")))
                .map(scope -> "the permission to write " + scope + ", which its caller lacks"))
        .flatMap(each -> each)
        .map(what -> new Requirements.Unmet(job.where(), "would be refused by GitHub for " + what));
  }

  public static boolean statesPermissions(Job job) {
    return job.yaml().has("permissions") || job.file().root().has("permissions");
  }

  /** The scopes that a job's file lets it write. */
  public static Set<String> writes(Job job) {
    Yaml permissions =
        (job.yaml().has("permissions") ? job.yaml() : job.file().root()).get("permissions");
    return permissions.text().equals("write-all")
        ? Set.of("all")
        : permissions.entries().keySet().stream()
            .filter(scope -> permissions.get(scope).text().equals("write"))
            .collect(toSet());
  }

  private static Stream<String> ofCall(Job job, WorkflowFile called) {
    return Stream.of("input", "secret")
        .flatMap(
            kind -> {
              Yaml given = job.yaml().get(kind.equals("input") ? "with" : "secrets");
              Map<String, Yaml> declared = called.declared(kind + "s").entries();
              return given.text().equals("inherit")
                  ? Stream.empty()
                  : Stream.concat(
                      given.entries().keySet().stream()
                          .filter(
                              name -> declared.keySet().stream().noneMatch(name::equalsIgnoreCase))
                          .map(
                              name ->
                                  "the "
                                      + kind
                                      + " "
                                      + name
                                      + ", which "
                                      + called.path()
                                      + " does not declare"),
                      declared.keySet().stream()
                          .filter(
                              name ->
                                  requireNonNull(declared.get(name))
                                          .get("required")
                                          .text()
                                          .equals("true")
                                      && given.entries().keySet().stream()
                                          .noneMatch(name::equalsIgnoreCase))
                          .map(
                              name ->
                                  "lacking the "
                                      + kind
                                      + " "
                                      + name
                                      + ", which "
                                      + called.path()
                                      + " requires"));
            });
  }

  private static Stream<String> unknownKeys(Yaml owner, Set<String> known) {
    return owner.entries().keySet().stream()
        .filter(key -> !known.contains(key))
        .map(key -> "the key " + key);
  }
}
