package furlong.race.copy;

import furlong.support.input.Json;
import furlong.workflow.KnownSteps;
import furlong.workflow.Scope;
import furlong.workflow.StepKind;
import furlong.workflow.WorkflowFile;
import furlong.workflow.yaml.Yaml;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The outputs of the known change filters, for a pull request that changes everything. */
final class ChangeFilters {
  private ChangeFilters() {}

  /**
   * A scope with the filters' outputs that a job reads. A list of changed files is left to the run.
   */
  static Scope settle(Yaml job, Scope before) {
    Scope scope = before;
    for (Yaml step : job.get("steps").items()) {
      if (!isFilter(step)) {
        continue;
      }
      String outputs = step.get("id").text().toLowerCase(Locale.ROOT) + ".outputs.";
      for (String path : WorkflowFile.pathsRead(job, "steps")) {
        String value =
            path.startsWith(outputs) ? value(step, path.substring(outputs.length())) : null;
        scope = value == null ? scope : scope.settling("steps." + path, value);
      }
    }
    return scope;
  }

  /**
   * A settled job without the filters that nothing reads any more. On a push a filter needs a
   * checkout with history, which it does not on a pull request, so it could fail.
   */
  static Yaml.Mapping withoutUnread(Yaml.Mapping job) {
    if (job.get("steps").items().stream().noneMatch(ChangeFilters::isFilter)) {
      return job;
    }
    Set<String> read = WorkflowFile.keysRead(job, "steps");
    return Constants.inJob(
            job,
            Scope.EMPTY,
            (step, scope) ->
                Optional.of(Yaml.Mapping.from(step))
                    .filter(
                        each ->
                            !isFilter(each)
                                || read.contains("*")
                                || read.contains(each.get("id").text().toLowerCase(Locale.ROOT))))
        .orElse(job);
  }

  static boolean isFilter(Yaml step) {
    return step.get("uses").text().contains("@")
        && KnownSteps.ofAction(KnownSteps.action(step)) == StepKind.FILTER;
  }

  private static @Nullable String value(Yaml step, String output) {
    String action = KnownSteps.action(step);
    if (action.endsWith("skip-duplicate-actions")) {
      return output.equals("should_skip") ? "false" : null;
    } else if (action.endsWith("changed-files")) {
      if (output.matches(
          "(.*_)?(any_(changed|modified)|only_(changed|modified|deleted)|any_deleted)")) {
        return String.valueOf(output.matches(".*any_(changed|modified)"));
      }
      return output.endsWith("_count") ? "1" : null;
    }
    List<String> names = filterNames(step);
    if (names.stream().anyMatch(output::equalsIgnoreCase)) {
      return "true";
    } else if (output.equals("changes")) {
      return names.isEmpty() ? null : Json.MAPPER.valueToTree(names).toString();
    }
    return output.endsWith("_count") ? "1" : output.matches(".*(_files|\\*)") ? null : "true";
  }

  /**
   * The names of a step's filters. There are none if the filters are in a file, or are computed.
   */
  private static List<String> filterNames(Yaml step) {
    return Pattern.compile("(?m)^[\"']?([\\w./@-]+)[\"']?\\s*:")
        .matcher(step.get("with").get("filters").text())
        .results()
        .map(name -> name.group(1))
        .toList();
  }
}
