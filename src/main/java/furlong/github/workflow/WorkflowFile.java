package furlong.github.workflow;

import furlong.github.workflow.expression.ExpressionException;
import furlong.github.workflow.expression.Template;
import furlong.github.workflow.yaml.Yaml;
import furlong.github.workflow.yaml.YamlReader;
import furlong.support.input.BadInputException;
import furlong.support.input.Names;
import furlong.support.input.Problems;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A workflow or an action's definition, all of whose expressions can be read. */
public record WorkflowFile(String path, Yaml root) {
  private static final List<String> KEYS =
      List.of(
          "name",
          "run-name",
          "description",
          "on",
          "permissions",
          "env",
          "defaults",
          "concurrency",
          "jobs");

  private static final List<String> EVALUATED =
      List.of("run-name", "permissions", "env", "defaults", "jobs", "runs");

  /** Reads a workflow, and reports together what would keep it from being examined. */
  public static WorkflowFile workflow(String path, byte[] bytes) {
    WorkflowFile file = action(path, bytes);
    Map<String, Yaml> jobs = file.jobs();
    if (jobs.isEmpty()) {
      throw new BadInputException(path + ":1: it has no jobs; name a GitHub Actions workflow");
    }
    Problems problems = new Problems();
    file.root
        .entries()
        .forEach(
            (key, value) -> {
              if (!KEYS.contains(key)) {
                problems.add(file.where(value), Names.unknown("workflow key", key, KEYS));
              }
            });
    jobs.forEach((id, job) -> file.checkJob(id, job, problems));
    problems.throwIfAny();
    return file;
  }

  static WorkflowFile action(String path, byte[] bytes) {
    WorkflowFile file = new WorkflowFile(path, YamlReader.read(path, bytes));
    Problems problems = new Problems();
    file.evaluated()
        .visit(
            "",
            (key, scalar) -> {
              try {
                Template.parse(key, scalar.text());
              } catch (ExpressionException e) {
                problems.add(
                    file.where(scalar),
                    "cannot read an expression: " + e.getMessage() + "; correct it and commit");
              }
            });
    problems.throwIfAny();
    return file;
  }

  /** GitHub shows a workflow that has no name by its path. */
  public String name() {
    String name = root.get("name").text();
    return name.isBlank() ? path : name;
  }

  Map<String, Yaml> jobs() {
    return root.get("jobs").entries();
  }

  /** The ids of the jobs that one needs, spelt as they are defined. */
  List<String> needs(Yaml job) {
    return job.get("needs").texts().stream()
        .map(
            need ->
                jobs().keySet().stream().filter(need::equalsIgnoreCase).findFirst().orElse(need))
        .toList();
  }

  /**
   * The events that start it, with their filters, in whichever of its three forms {@code on} has.
   */
  public Map<String, Yaml> events() {
    Map<String, Yaml> events = new LinkedHashMap<>(root.get("on").entries());
    root.get("on").texts().forEach(event -> events.put(event, Yaml.Mapping.EMPTY));
    return events;
  }

  public String where(Yaml value) {
    return path + ":" + Math.max(1, value.line());
  }

  /** The keys of a context that are read anywhere in a value, each with where it first is. */
  static Map<String, Yaml> keysRead(Yaml value, String context) {
    Map<String, Yaml> found = new LinkedHashMap<>();
    value.visit(
        "",
        (key, scalar) ->
            Template.parse(key, scalar.text())
                .keysOf(context)
                .forEach(name -> found.putIfAbsent(name, scalar)));
    return found;
  }

  /**
   * The parts in which GitHub looks for expressions. A description, say, may show one as an
   * example.
   */
  Yaml evaluated() {
    List<Yaml> parts = new ArrayList<>(EVALUATED.stream().map(root::get).toList());
    Yaml call = root.get("on").get("workflow_call");
    for (Yaml declarations : List.of(root.get("inputs"), call.get("inputs"), call.get("outputs"))) {
      declarations
          .entries()
          .values()
          .forEach(each -> parts.add(Yaml.Mapping.from(each).without("description")));
    }
    return new Yaml.Sequence(parts, 0);
  }

  private void checkJob(String id, Yaml job, Problems problems) {
    if (!id.matches("[A-Za-z_][\\w-]*")) {
      problems.add(where(job), "\"" + id + "\" is no job id; use letters, digits, - and _");
    }
    if (job.has("uses") == job.has("runs-on")) {
      problems.add(where(job), "job " + id + " must have either runs-on or uses");
    }
    for (String need : needs(job)) {
      if (!jobs().containsKey(need)) {
        problems.add(where(job.get("needs")), Names.unknown("job", need, jobs().keySet()));
      }
    }
  }
}
