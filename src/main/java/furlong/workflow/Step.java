package furlong.workflow;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.workflow.expression.PartialValue;
import furlong.workflow.expression.Template;
import furlong.workflow.yaml.Yaml;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A step as one leg runs it.
 *
 * @param name what GitHub calls it, as a pattern of {@link JobName}
 * @param content its action without the version, or its script, with the leg's values put in. The
 *     arguments of a container's action are part of it. Two steps with the same content run the
 *     same commands.
 * @param effects what it does; for the repository's own action, what the steps of that do
 */
public record Step(
    Yaml yaml,
    String where,
    String name,
    String content,
    List<KnownSteps.Match> effects,
    boolean continuesOnError) {
  private static final int MOST_LEVELS = 10;
  private static final Pattern BUILD_SCRIPT =
      Pattern.compile("(?i)(^|\\s)\\S*/(build|compile)[\\w.-]*(\\s|$)");

  static List<Step> all(
      WorkflowFile file, Yaml steps, Scope scope, Workflows workflows, int level) {
    return steps.items().stream()
        .filter(
            step ->
                level <= MOST_LEVELS
                    && !step.entries().isEmpty()
                    && scope.condition(step).mayBeTrue())
        .flatMap(
            step ->
                step.has("parallel")
                    ? all(file, step.get("parallel"), scope, workflows, level + 1).stream()
                    : Stream.of(of(file, step, scope, workflows, level)))
        .toList();
  }

  static Step of(WorkflowFile file, Yaml step, Scope scope, Workflows workflows, int level) {
    String script = Template.parse("", step.get("run").text()).text(scope, JobName.ANY).strip();
    String name =
        step.has("name")
            ? Template.parse("", step.get("name").text()).text(scope, JobName.ANY).strip()
            : "Run "
                + (step.has("uses")
                    ? step.get("uses").text().strip()
                    : script.lines().findFirst().orElse("").strip());
    return new Step(
        step,
        file.where(step),
        name,
        (step.has("uses")
                ? KnownSteps.action(step)
                    + " "
                    + Template.parse("", step.get("with").get("args").text())
                        .text(scope, JobName.ANY)
                : script)
            .replaceAll("\\s+", " ")
            .strip(),
        effects(step, scope, workflows, level),
        isSet(step, "continue-on-error", scope));
  }

  /** Whether a key is certainly true. */
  static boolean isSet(Yaml owner, String key, Scope scope) {
    return owner.has(key) && Certainty.of(scope.evaluate(owner.get(key))) == Certainty.YES;
  }

  public Set<StepKind> kinds() {
    return effects.stream().map(KnownSteps.Match::kind).collect(Collectors.toSet());
  }

  /** Whether it builds, tests or checks something, and does not only prepare or report. */
  public boolean isWork() {
    return effects.stream().anyMatch(effect -> effect.kind().isWork());
  }

  public boolean downloadsArtifacts() {
    return content.endsWith("download-artifact");
  }

  /** Whether it builds and does not test. A project's own script is known by its name. */
  public boolean builds() {
    return !kinds().contains(StepKind.TEST)
        && (kinds().contains(StepKind.BUILD) || (isWork() && BUILD_SCRIPT.matcher(content).find()));
  }

  private static List<KnownSteps.Match> effects(
      Yaml step, Scope scope, Workflows workflows, int level) {
    WorkflowFile action =
        workflows.actionOf(step).filter(file -> file.root().get("runs").has("steps")).orElse(null);
    if (action != null) {
      JsonNode inputs = WorkflowInputs.ofCall(action.declared("inputs"), step.get("with"), scope);
      return all(
              action,
              action.root().get("runs").get("steps"),
              scope.with("inputs", PartialValue.of(inputs)),
              workflows,
              level + 1)
          .stream()
          .flatMap(inner -> inner.effects().stream())
          .toList();
    }
    // An input that may be an order to publish is taken for one.
    Yaml.Mapping with = Yaml.Mapping.from(step.get("with"));
    for (String key : KnownSteps.switches()) {
      if (with.get(key).text().contains("${{")) {
        JsonNode order = scope.evaluate(with.get(key)).asText().json();
        with =
            with.with(
                key,
                Yaml.of(
                    order != null
                        ? order.asText()
                        : String.valueOf(scope.evaluate(with.get(key)).mayBeTrue())));
      }
    }
    return StepEffects.of(Yaml.Mapping.from(step).with("with", with), List.of(scope));
  }
}
