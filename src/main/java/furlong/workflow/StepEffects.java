package furlong.workflow;

import furlong.workflow.expression.Template;
import furlong.workflow.yaml.Yaml;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a step does, as far as {@link KnownSteps} can tell. Every feature asks here. */
public final class StepEffects {
  private static final Pattern OWN_CLUSTER =
      Pattern.compile("(?i)\\b(kind|minikube|k3d|k3s|microk8s)\\b");
  private static final Pattern PUSHING_OUTPUT =
      Pattern.compile("(?m)push=true|(^|output=)type=registry");

  private StepEffects() {}

  /**
   * Each command of a script, or what a remote action does with its inputs.
   *
   * @param legs what each leg knows, by which a command that a matrix gives is recognised
   */
  public static List<KnownSteps.Match> of(Yaml step, List<Scope> legs) {
    if (!step.has("uses")) {
      return ofScript(step.get("run").text(), legs);
    }
    String name = KnownSteps.action(step);
    Yaml with = step.get("with");
    if (KnownSteps.switches().stream()
            .anyMatch(key -> with.get(key).text().matches("(?i)true|always"))
        || PUSHING_OUTPUT
            .matcher(with.get("outputs").text() + "\n" + with.get("set").text())
            .find()) {
      return List.of(new KnownSteps.Match(StepKind.PUBLISH, name, null));
    }
    Optional<String> program = KnownSteps.programOf(name);
    if (program.isPresent()) {
      String arguments =
          Stream.of("command", "args", "arguments")
              .map(key -> with.get(key).text())
              .collect(Collectors.joining(" "));
      return ofScript(program.get() + " " + arguments.replace('\n', ' '), legs);
    }
    StepKind kind =
        name.equals("actions/github-script")
            ? KnownSteps.ofJavaScript(with.get("script").text())
            : KnownSteps.ofAction(name);
    List<KnownSteps.Match> effects =
        new ArrayList<>(List.of(new KnownSteps.Match(kind, name, null)));
    // Some actions retry a command, or run it in another machine.
    Stream.of("run", "command")
        .forEach(key -> effects.addAll(ofScript(with.get(key).text(), legs)));
    return effects;
  }

  public static List<KnownSteps.Match> ofScript(String script, List<Scope> legs) {
    Template template = Template.parse("", script);
    return (template.hasExpressions()
            ? legs.stream().map(leg -> template.guess(leg)).distinct()
            : Stream.of(script))
        .flatMap(text -> Script.commands(text).stream())
        .toList();
  }

  /** Whether the steps start a cluster of their own, so that changing a cluster deploys nothing. */
  public static boolean startOwnCluster(Yaml steps) {
    return steps.items().stream()
        .anyMatch(
            step ->
                OWN_CLUSTER
                    .matcher(
                        step.get("uses").text() + " " + step.get("run").text().replace("kind:", ""))
                    .find());
  }
}
