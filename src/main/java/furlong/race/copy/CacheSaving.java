package furlong.race.copy;

import furlong.workflow.KnownSteps;
import furlong.workflow.Scope;
import furlong.workflow.WorkflowFile;
import furlong.workflow.yaml.Yaml;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Lets the copies save their caches. Many workflows save only on the default branch, which would
 * leave every arm cold in every round.
 */
public final class CacheSaving {
  private static final String RESTORE = "actions/cache/restore";

  private final List<Yaml> steps;
  private final Scope merge;

  /**
   * Prepares to edit the steps of one workflow or action.
   *
   * @param merge a push to the default branch
   */
  CacheSaving(WorkflowFile file, Scope merge) {
    this.merge = merge;
    this.steps =
        Stream.concat(file.jobs().values().stream(), Stream.of(file.root().get("runs")))
            .flatMap(owner -> owner.get("steps").items().stream())
            .toList();
  }

  /** The original step, changed so that it saves what it restores. */
  Yaml saving(Yaml original, Scope scope) {
    Yaml.Mapping step = Yaml.Mapping.from(original);
    String action = KnownSteps.action(step);
    if (saves(step) && !scope.condition(step).mayBeTrue()) {
      step =
          step.with(
              "if",
              Constants.inOwner(Yaml.of("if", step.get("if")), scope.with(merge))
                  .map(kept -> kept.has("if") ? kept.get("if") : Yaml.of("success()"))
                  .orElse(step.get("if")));
    } else if (action.equals(RESTORE)
        && steps.stream().noneMatch(other -> saves(other) && hasSamePaths(other, original))
        && !step.get("with").has("lookup-only")
        && !readsKeys(step)) {
      step = step.with("uses", Yaml.of(step.get("uses").text().replaceFirst("(?i)/restore@", "@")));
    }
    Yaml.Mapping with = Yaml.Mapping.from(step.get("with"));
    for (Map.Entry<String, Yaml> input : KnownSteps.saving().entrySet()) {
      boolean isDefault =
          input.getKey().equals("cache-read-only")
              && action.matches("gradle/(actions/setup-gradle|gradle-build-action)");
      if ((isDefault || with.has(input.getKey()))
          && (input.getKey() + action).contains("cache")
          && !isSavedElsewhere(step, input)) {
        with = with.with(input.getKey(), input.getValue());
      }
    }
    if (with.has("cache-to")) {
      Yaml onMerge = Constants.in(with.get("cache-to"), scope.with(merge));
      // A copy may not write to a registry or a bucket, which real runs read.
      with =
          onMerge.text().matches("(?s).*type=(registry|s3|azblob).*")
                  || !onMerge.text().contains("type=")
              ? with.without("cache-to")
              : with.with("cache-to", onMerge);
    }
    return with.entries().isEmpty() ? step.without("with") : step.with("with", with);
  }

  /** A job or a workflow that may save caches. What a branch saves reaches no other branch. */
  static Yaml.Mapping writable(Yaml.Mapping owner) {
    return owner.get("cache-mode").text().equals("read")
        ? owner.with("cache-mode", Yaml.of("write"))
        : owner;
  }

  /**
   * Copies in which these jobs save caches and restore none. That is how an arm's first run fills
   * its branch with entries of its own where their keys cannot be changed; later runs find those
   * before the default branch's. A job that has, or inherits, a narrower mode keeps it.
   */
  public static Map<String, String> onlySaving(Map<String, String> copies, List<String> ids) {
    JobTree tree = JobTree.read(WorkflowFile.RACE_COPY, copies);
    for (String id : ids) {
      if (mayUseCaches(tree, id)) {
        tree = tree.withJob(id, job -> job.with("cache-mode", Yaml.of("write-only")));
      }
    }
    return tree.write();
  }

  private static boolean mayUseCaches(JobTree tree, String id) {
    String[] keys = id.split("/", 2);
    JobTree inner = tree.called().get(keys[0]);
    return Stream.of(tree.root(), tree.root().get("jobs").get(keys[0]))
            .allMatch(owner -> owner.get("cache-mode").text().matches("|write"))
        && (inner == null || mayUseCaches(inner, keys[1]));
  }

  private static boolean hasSamePaths(Yaml step, Yaml other) {
    return step.get("with")
        .get("path")
        .text()
        .strip()
        .equals(other.get("with").get("path").text().strip());
  }

  private static boolean saves(Yaml step) {
    return KnownSteps.action(step).matches("[^/]+/cache(/save)?|swatinem/rust-cache");
  }

  /** Whether a step reads the key outputs, which the action that also saves does not have. */
  private boolean readsKeys(Yaml step) {
    return step.has("id")
        && WorkflowFile.pathsRead(new Yaml.Sequence(steps, 0), "steps").stream()
            .anyMatch(path -> path.endsWith("-key"));
  }

  /**
   * Whether a step only reads an entry that another job saves. If it saved too, it could finish
   * first and take that entry's place.
   */
  private boolean isSavedElsewhere(Yaml step, Map.Entry<String, Yaml> input) {
    Yaml with = step.get("with");
    String never = with.get(input.getKey()).text();
    return never.equals("false")
        && with.has("shared-key")
        && steps.stream()
            .map(other -> other.get("with"))
            .anyMatch(
                other ->
                    other.get("shared-key").text().equals(with.get("shared-key").text())
                        && !other.get(input.getKey()).text().equals(never));
  }
}
