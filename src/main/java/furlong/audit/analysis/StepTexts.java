package furlong.audit.analysis;

import static java.util.stream.Collectors.joining;

import furlong.workflow.CalledScripts;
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
  private static final Pattern PROGRAM_VARIABLE =
      Pattern.compile("(?m)^ *\\$\\{\\{ *env\\.(\\w+) *}}(.*)");

  private StepTexts() {}

  /** A step's action or script, and on further lines what that calls in the repository. */
  static String commands(Step step, Workflows files) {
    return CalledScripts.after(
        step.yaml().has("run") && !step.yaml().get("run").text().contains("${{")
            ? step.yaml().get("run").text()
            : step.content() + byVariablesNames(step),
        files);
  }

  /** A variable that holds a program is named after it, as in {@code ${{ env.CARGO }} test}. */
  private static String byVariablesNames(Step step) {
    return PROGRAM_VARIABLE
        .matcher(step.yaml().get("run").text())
        .results()
        .map(line -> "\n" + line.group(1).toLowerCase(Locale.ROOT) + line.group(2))
        .collect(joining());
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
}
