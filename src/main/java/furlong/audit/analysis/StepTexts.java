package furlong.audit.analysis;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import furlong.support.input.Json;
import furlong.workflow.Job;
import furlong.workflow.Leg;
import furlong.workflow.Step;
import furlong.workflow.Workflows;
import furlong.workflow.yaml.Yaml;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The texts in which {@link Tool} looks for its patterns. */
final class StepTexts {
  private static final Pattern PACKAGE_SCRIPT =
      Pattern.compile("\\b(?:npm|pnpm|yarn|bun)(?: run)? ([\\w:.-]+)");
  private static final Pattern MAKE_RULE = Pattern.compile("\\bmake (\\w[\\w-]*)");
  private static final Pattern SHELL_SCRIPT =
      Pattern.compile("(?:^|\\s)(?:\\./)?(\\w[\\w./-]*\\.sh)\\b");
  private static final Pattern PROGRAM_VARIABLE =
      Pattern.compile("(?m)^ *\\$\\{\\{ *env\\.(\\w+) *}}(.*)");
  private static final int MOST_LEVELS = 2;

  private StepTexts() {}

  /** A step's action or script, and on further lines what that calls in the repository. */
  static String commands(Step step, Workflows files) {
    return withCalled(
        step.yaml().has("run") && !step.yaml().get("run").text().contains("${{")
            ? step.yaml().get("run").text()
            : step.content() + byVariablesNames(step),
        files,
        0);
  }

  /** A variable that holds a program is named after it, as in {@code ${{ env.CARGO }} test}. */
  private static String byVariablesNames(Step step) {
    return PROGRAM_VARIABLE
        .matcher(step.yaml().get("run").text())
        .results()
        .map(line -> "\n" + line.group(1).toLowerCase(Locale.ROOT) + line.group(2))
        .collect(joining());
  }

  /** A script of the repository's package.json; empty if it has none of that name. */
  static String packageScript(String name, Workflows files) {
    try {
      return Json.MAPPER.readTree(files.read("package.json")).path("scripts").path(name).asText();
    } catch (JsonProcessingException e) {
      return "";
    }
  }

  /**
   * All that a job and its own actions set, as {@code key: value}, and what they cache, as {@code
   * cached: paths}.
   */
  static String settings(Leg leg) {
    Job job = leg.job();
    StringBuilder text = new StringBuilder();
    Stream.of(job.file().root().get("env"), job.file().root().get("defaults"), job.yaml())
        .forEach(part -> append(part, text));
    Stream.concat(
            Stream.of(job.yaml()),
            job.yaml().get("steps").items().stream()
                .flatMap(step -> job.graph().workflows().actionOf(step).stream())
                .map(action -> action.root().get("runs")))
        .flatMap(owner -> owner.get("steps").items().stream())
        .forEach(
            step -> {
              append(step, text);
              if (step.get("uses").text().contains("cache")) {
                text.append("cached: ")
                    .append(step.get("with").get("path").text().replace('\n', ' '))
                    .append('\n');
              }
            });
    return text.toString();
  }

  private static void append(Yaml value, StringBuilder text) {
    value.visit(
        "",
        (key, scalar) ->
            text.append(key.isEmpty() ? scalar.text() + ": " : key + ": " + scalar.text())
                .append('\n'));
  }

  private static String withCalled(String script, Workflows files, int level) {
    if (level == MOST_LEVELS) {
      return script;
    }
    return Stream.of(
            found(PACKAGE_SCRIPT, script).map(name -> packageScript(name, files)),
            found(MAKE_RULE, script)
                .flatMap(
                    rule ->
                        Pattern.compile("(?m)^" + rule + ":.*+((?:\\r?\\n\\t.*+)++)")
                            .matcher(files.read("Makefile"))
                            .results()
                            .map(recipe -> recipe.group(1))),
            found(SHELL_SCRIPT, script).map(files::read))
        .flatMap(each -> each)
        .map(called -> "\n" + withCalled(called.replaceAll("(?m)^\\s*#.*", ""), files, level + 1))
        .collect(joining("", script, ""));
  }

  private static Stream<String> found(Pattern pattern, String script) {
    return pattern.matcher(script).results().map(each -> each.group(1)).distinct();
  }
}
