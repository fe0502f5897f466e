package furlong.workflow;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.workflow.expression.PartialValue;
import furlong.workflow.expression.Template;
import furlong.workflow.yaml.Yaml;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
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
 * @param continuesOnError whether its failure is let pass, by its key or by the end of its script
 * @param variables its own {@code env}, with the leg's values put in
 * @param inner the steps of the repository's own action that it uses
 */
public record Step(
    Yaml yaml,
    String where,
    String name,
    String content,
    List<KnownSteps.Match> effects,
    boolean continuesOnError,
    String variables,
    List<Step> inner) {
  private static final int MOST_LEVELS = 10;
  private static final Pattern VARIABLE = Pattern.compile("\\$(?:\\{(\\w+)\\}|(\\w+))");
  private static final Pattern SWALLOWS_FAILURE =
      Pattern.compile(
          "\\|\\| *(true|:|exit 0|echo [^;&|\\n]*)$|^set \\+e\\b(?s:.*)\\n *(exit 0|true)$|; *(true|exit 0)$");
  private static final Pattern BUILD_SCRIPT =
      Pattern.compile("(?i)(^|\\s)\\S*/(build|compile)([-_.][\\w.-]*)?(\\s|$)");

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
    Yaml expanded = withVariables(step);
    String content =
        step.has("uses")
            ? KnownSteps.action(step) + " " + step.get("with").get("args").text()
            : expanded.get("run").text();
    List<Step> inner =
        workflows
            .actionOf(step)
            .map(
                action ->
                    all(
                        action,
                        action.root().get("runs").get("steps"),
                        scope.with(
                            "inputs",
                            PartialValue.of(
                                WorkflowInputs.ofCall(
                                    action.declared("inputs"), step.get("with"), scope))),
                        workflows,
                        level + 1))
            .orElse(List.of());
    return new Step(
        step,
        file.where(step),
        name,
        Template.parse("", content).text(scope, JobName.ANY).replaceAll("\\s+", " ").strip(),
        inner.isEmpty()
            ? effects(expanded, scope)
            : inner.stream().flatMap(each -> each.effects().stream()).toList(),
        isSet(step, "continue-on-error", scope) || SWALLOWS_FAILURE.matcher(script).find(),
        step.has("env") ? scope.partly(step.get("env")).toString() : "",
        inner);
  }

  /** A command that is passed in one of the step's own variables is the same command. */
  private static Yaml withVariables(Yaml step) {
    Yaml env = step.get("env");
    return !step.has("run") || env.entries().isEmpty()
        ? step
        : Yaml.Mapping.from(step)
            .with(
                "run",
                Yaml.of(
                    VARIABLE
                        .matcher(step.get("run").text())
                        .replaceAll(
                            found -> {
                              String name = requireNonNullElse(found.group(1), found.group(2));
                              return Matcher.quoteReplacement(
                                  env.has(name) ? env.get(name).text() : found.group());
                            })));
  }

  /** Itself, or the steps of the repository's action that it uses, at any depth. */
  public Stream<Step> leaves() {
    return inner.isEmpty() ? Stream.of(this) : inner.stream().flatMap(Step::leaves);
  }

  /** Its own time limit; empty if it has none that the file tells. */
  public Optional<Duration> limit() {
    return Optional.of(yaml.get("timeout-minutes").text())
        .filter(minutes -> minutes.matches("\\d{1,6}"))
        .map(minutes -> Duration.ofMinutes(Long.parseLong(minutes)));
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

  /** The project's own build script that it runs, which is known by its name. */
  public Optional<String> buildScript() {
    return BUILD_SCRIPT
        .matcher(content)
        .results()
        .map(script -> script.group().strip().replaceFirst("^\\./", ""))
        .findFirst();
  }

  /** Whether it builds and does not test. */
  public boolean builds() {
    return !kinds().contains(StepKind.TEST)
        && (kinds().contains(StepKind.BUILD) || (isWork() && buildScript().isPresent()));
  }

  private static List<KnownSteps.Match> effects(Yaml step, Scope scope) {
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
