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
 * leave today's runner warm and every other arm cold for good.
 */
final class CacheSaving {
  private static final String RESTORE = "actions/cache/restore";

  private final List<Yaml> steps;
  private final Scope merge;

  /**
   * For the steps of one file.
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
        && steps.stream().noneMatch(CacheSaving::saves)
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
      // Any other destination, such as a registry, is shared with real runs.
      with =
          onMerge.text().matches("(?s).*type=(registry|s3|azblob).*")
                  || !onMerge.text().contains("type=")
              ? with.without("cache-to")
              : with.with("cache-to", onMerge);
    }
    return with.entries().isEmpty() ? step.without("with") : step.with("with", with);
  }

  /** A job's or a workflow's {@code cache-mode}. A branch's cache is its own, so it may write. */
  static Yaml.Mapping writable(Yaml.Mapping owner) {
    return owner.get("cache-mode").text().equals("read")
        ? owner.with("cache-mode", Yaml.of("write"))
        : owner;
  }

  private static boolean saves(Yaml step) {
    return KnownSteps.action(step).matches("[^/]+/cache(/save)?|swatinem/rust-cache");
  }

  /** Only the restoring action has these outputs. */
  private boolean readsKeys(Yaml step) {
    return step.has("id")
        && WorkflowFile.pathsRead(new Yaml.Sequence(steps, 0), "steps").stream()
            .anyMatch(path -> path.endsWith("-key"));
  }

  /** A step that only ever reads another job's entry would, by saving first, take its place. */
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
