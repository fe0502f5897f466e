package furlong.github.workflow;

import furlong.git.Snapshot;
import furlong.github.workflow.expression.PartialValue;
import furlong.github.workflow.yaml.Yaml;
import furlong.support.input.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a job's steps may do on a push, those of the repository's own composite actions included.
 */
final class StepHazards {
  private static final int MOST_LEVELS = 10;
  private static final int MOST_STEPS = 1_000_000;

  /**
   * A second line of defence, for credentials that the workflow does not show, such as a runner's
   * own. No such list can be complete.
   */
  private static final Pattern PUBLISHING =
      Pattern.compile(
          "\\b((npm|pnpm|yarn|cargo|poetry|uv) publish|(docker|podman|helm|gem|git|nuget) push|twine upload"
              + "|gh release (create|upload)|(terraform|tofu|kubectl) (apply|destroy|delete)|pulumi (up|destroy)"
              + "|helm (install|upgrade)|(mvn|cdk|firebase|flyctl|netlify|serverless|vercel|wrangler) deploy)\\b(?![^\\n;&|]{0,200}--dry-run)");

  private final Snapshot snapshot;
  private final Map<String, Optional<WorkflowFile>> actions = new HashMap<>();
  private int examined;

  StepHazards(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  /**
   * An {@code if} is a hazard where it depends on the event and is not certainly false on the
   * race's push.
   */
  static Optional<String> ofCondition(
      WorkflowFile file, Yaml owner, PartialValue condition, String what) {
    return condition.mayBeTrue() && condition.fromEvent()
        ? Optional.of(what + " that a push may turn true (" + file.where(owner.get("if")) + ")")
        : Optional.empty();
  }

  Set<String> of(WorkflowFile file, Yaml steps, Scope scope)
      throws IOException, InterruptedException {
    Set<String> found = new LinkedHashSet<>();
    examine(file, steps, scope, 0, found);
    return found;
  }

  /** Gives the scope that the steps leave behind. */
  private Scope examine(WorkflowFile file, Yaml steps, Scope before, int level, Set<String> found)
      throws IOException, InterruptedException {
    Scope scope = before;
    for (Yaml step : steps.items()) {
      if (level > MOST_LEVELS || ++examined > MOST_STEPS) {
        throw new BadInputException(
            file.where(step)
                + ": actions are nested more than "
                + MOST_LEVELS
                + " deep, or come to over a million steps; look for a loop");
      }
      Scope own = scope.withEnv(step.get("env"));
      PartialValue condition = own.condition(step);
      ofCondition(file, step, condition, "has a step with an if").ifPresent(found::add);
      if (!condition.mayBeTrue()) {
        continue;
      }
      Matcher publishing = PUBLISHING.matcher(step.get("run").text());
      if (publishing.find()) {
        found.add("runs " + publishing.group() + " (" + file.where(step.get("run")) + ")");
      }
      scope = scope.after(step.get("run").text());
      if (step.has("parallel")) {
        scope = examine(file, step.get("parallel"), scope, level + 1, found);
      }
      Optional<WorkflowFile> action = action(step.get("uses").text());
      if (action.isPresent()) {
        Yaml definition = action.get().root();
        Yaml inner = definition.get("runs").get("steps");
        examine(
            action.get(),
            inner,
            own.inAction(definition.get("inputs"), step.get("with")),
            level + 1,
            found);
        for (Yaml each : inner.items()) {
          scope = scope.after(each.get("run").text());
        }
      }
    }
    return scope;
  }

  private Optional<WorkflowFile> action(String uses) throws IOException, InterruptedException {
    if (!uses.startsWith("./")) {
      return Optional.empty();
    }
    Optional<WorkflowFile> action = actions.get(uses);
    if (action == null) {
      action = Optional.empty();
      for (String name : List.of("action.yaml", "action.yml")) {
        String path = Path.of(uses, name).normalize().toString();
        Optional<byte[]> bytes = snapshot.read(path);
        if (bytes.isPresent()) {
          action = Optional.of(WorkflowFile.action(path, bytes.get()));
        }
      }
      actions.put(uses, action);
    }
    return action;
  }
}
