package furlong.race.copy;

import furlong.suite.ResultCaches;
import furlong.workflow.KnownSteps;
import furlong.workflow.yaml.Yaml;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.common.ScalarStyle;

/**
 * Makes every round do all of its work. The rounds have the same files, so a tool that replays
 * cached results, or that tests only what changed, would do next to nothing in them.
 */
final class FullWork {
  /** One command of a script, with its continued lines. */
  private static final Pattern COMMAND =
      Pattern.compile("(?:\\$\\{\\{.*?\\}\\}|\\\\\\n|[^\\n;&|])++");

  private static final String VALUE =
      "(?:\\$\\{\\{.*?\\}\\}|\\$\\([^)]*\\)|\"[^\"]*\"|'[^']*'|[^\\s)])++";
  private static final String RANGE = "[\"']?\\.*\\^?\\[[^\\]]*\\]\\^?\\.*[\"']?";

  /** The inputs in which actions take a command or its arguments. */
  private static final Set<String> COMMAND_INPUTS = Set.of("run", "command", "args", "arguments");

  private static final Map<Pattern, Map<String, Yaml>> AFFECTED = new LinkedHashMap<>();

  static {
    KnownSteps.section("affected")
        .entries()
        .forEach(
            (command, edits) ->
                AFFECTED.put(Pattern.compile(command, Pattern.DOTALL), edits.entries()));
  }

  private FullWork() {}

  /** A workflow with the variables that turn result caches off. */
  static Yaml.Mapping inWorkflow(Yaml.Mapping root) {
    return withVariables(root, name -> true);
  }

  /** A job. The variables of its container give way to the workflow's, so the job restates them. */
  static Yaml.Mapping inJob(Yaml.Mapping job) {
    Map<String, Yaml> own = new LinkedHashMap<>(job.get("container").get("env").entries());
    own.keySet().retainAll(ResultCaches.variables(Map.of()).keySet());
    own.putAll(job.get("env").entries());
    return own.isEmpty() || job.get("env") instanceof Yaml.Scalar
        ? job
        : withVariables(job.with("env", new Yaml.Mapping(own, 0)), own::containsKey);
  }

  static Yaml.Mapping inStep(Yaml.Mapping step) {
    return Yaml.Mapping.from(
        withVariables(step, step.get("env")::has)
            .map(
                "",
                (key, scalar) ->
                    COMMAND_INPUTS.contains(key)
                        ? scalar.with(ResultCaches.offIn(unfiltered(scalar.text())))
                        : scalar));
  }

  /** A script whose commands do all of their work, whichever files changed. */
  static String unfiltered(String script) {
    return COMMAND
        .matcher(script)
        .replaceAll(command -> Matcher.quoteReplacement(unfilteredCommand(command.group())));
  }

  private static String unfilteredCommand(String command) {
    String edited = command;
    for (Map.Entry<Pattern, Map<String, Yaml>> tool : AFFECTED.entrySet()) {
      if (tool.getKey().matcher(command).find()) {
        for (Map.Entry<String, Yaml> edit : tool.getValue().entrySet()) {
          edited =
              edited.replaceAll(
                  edit.getKey().replace("VALUE", VALUE).replace("RANGE", RANGE),
                  edit.getValue().text());
        }
      }
    }
    return edited;
  }

  /** An {@code env} that is one expression cannot be added to, and stays as it is. */
  private static Yaml.Mapping withVariables(Yaml.Mapping owner, Predicate<String> wanted) {
    if (!owner.get("env").text().isEmpty()) {
      return owner;
    }
    Map<String, Yaml> env = new LinkedHashMap<>(owner.get("env").entries());
    Map<String, String> current = new HashMap<>();
    env.forEach((name, value) -> current.put(name, value.text()));
    ResultCaches.variables(current)
        .forEach(
            (name, value) -> {
              if (wanted.test(name)) {
                env.put(name, new Yaml.Scalar(value, ScalarStyle.DOUBLE_QUOTED, 0));
              }
            });
    return env.isEmpty() ? owner : owner.with("env", new Yaml.Mapping(env, 0));
  }
}
