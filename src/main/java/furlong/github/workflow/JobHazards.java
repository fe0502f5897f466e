package furlong.github.workflow;

import furlong.github.workflow.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** What a job's own settings give it the power to do. */
final class JobHazards {
  static final String OWN_TOKEN = "github_token";

  /** Any other key, such as {@code snapshot}, which saves a runner image, may do anything. */
  private static final Set<String> UNDERSTOOD =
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
          "uses",
          "with",
          "secrets");

  private JobHazards() {}

  /** Each reason completes "the job ...", and ends with its place. */
  static List<String> of(
      WorkflowFile file, Yaml job, List<RunsOn> runners, Predicate<String> isSecret) {
    List<String> found = new ArrayList<>();
    BiConsumer<String, Yaml> add = (what, at) -> found.add(what + " (" + file.where(at) + ")");
    if (job.has("environment")) {
      add.accept("has an environment", job.get("environment"));
    }
    Yaml permissions = (job.has("permissions") ? job : file.root()).get("permissions");
    if (Permissions.write(permissions)) {
      add.accept("has write permissions", permissions);
    }
    if (job.get("secrets") instanceof Yaml.Scalar inherit) {
      add.accept("inherits every secret", inherit);
    }
    for (Yaml part : List.of(file.root().get("env"), file.root().get("defaults"), job)) {
      WorkflowFile.keysRead(part, "secrets")
          .forEach(
              (name, at) -> {
                if (isSecret.test(name)) {
                  add.accept(
                      name.equals("*")
                          ? "can read any secret"
                          : "uses the secret " + name.toUpperCase(Locale.ROOT),
                      at);
                }
              });
    }
    if (job.has("uses") && !job.get("uses").text().startsWith("./")) {
      add.accept("calls the remote workflow " + job.get("uses").text(), job.get("uses"));
    }
    runners.stream()
        .filter(runner -> !runner.isHosted())
        .map(
            runner ->
                "runs on "
                    + runner.display()
                    + ", which "
                    + (runner.labels().contains("self-hosted") ? "is" : "may be")
                    + " self-hosted")
        .forEach(what -> add.accept(what, job.get("runs-on")));
    job.entries().keySet().stream()
        .filter(key -> !UNDERSTOOD.contains(key))
        .forEach(
            key ->
                add.accept(
                    "has the key " + key + ", whose effect Furlong cannot judge", job.get(key)));
    return found;
  }
}
