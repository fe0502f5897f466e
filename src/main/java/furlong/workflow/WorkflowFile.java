package furlong.workflow;

import furlong.support.input.BadInputException;
import furlong.support.input.Names;
import furlong.support.input.Problems;
import furlong.workflow.expression.ExpressionException;
import furlong.workflow.expression.Template;
import furlong.workflow.yaml.Yaml;
import furlong.workflow.yaml.YamlReader;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A workflow or an action's definition, all of whose expressions can be read. It is equal only to
 * itself.
 */
public final class WorkflowFile {
  /**
   * Where a race puts its copy of a workflow. A path of its own keeps it out of the real workflow's
   * history and run numbers.
   */
  public static final String RACE_COPY = ".github/workflows/furlong-race.yml";

  private static final List<String> EVALUATED =
      List.of("run-name", "concurrency", "permissions", "env", "defaults", "jobs", "runs");

  private final String path;
  private final Yaml root;

  public WorkflowFile(String path, Yaml root) {
    this.path = path;
    this.root = root;
  }

  public String path() {
    return path;
  }

  public Yaml root() {
    return root;
  }

  /** Reads a workflow, and reports together what would keep it from being examined. */
  public static WorkflowFile workflow(String path, byte[] bytes) {
    WorkflowFile file = action(path, bytes);
    Map<String, Yaml> jobs = file.jobs();
    if (jobs.isEmpty()) {
      throw new BadInputException(path + ":1: it has no jobs; name a GitHub Actions workflow");
    }
    Problems problems = new Problems();
    jobs.forEach((id, job) -> file.checkJob(id, job, problems));
    problems.throwIfAny();
    return file;
  }

  public static WorkflowFile action(String path, byte[] bytes) {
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

  public Map<String, Yaml> jobs() {
    return root.get("jobs").entries();
  }

  /** The ids of the jobs that one needs, spelt as they are defined. */
  public List<String> needs(Yaml job) {
    return job.get("needs").texts().stream()
        .map(
            need ->
                jobs().containsKey(need)
                    ? need
                    : jobs().keySet().stream()
                        .filter(need::equalsIgnoreCase)
                        .findFirst()
                        .orElse(need))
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

  /** The keys of its jobs, each after those that it needs. */
  public List<String> order() {
    Set<String> done = new LinkedHashSet<>();
    jobs().keySet().forEach(key -> visit(key, new HashSet<>(), done));
    return List.copyOf(done);
  }

  private void visit(String key, Set<String> open, Set<String> done) {
    if (done.contains(key)) {
      return;
    }
    if (!open.add(key)) {
      throw new BadInputException(
          path + ": job " + key + " needs itself, through other jobs or directly; break the loop");
    }
    needs(root.get("jobs").get(key)).forEach(need -> visit(need, open, done));
    done.add(key);
  }

  /** The path that a {@code uses} names, if it is in the same repository. */
  public static Optional<String> ownPath(String uses) {
    return uses.startsWith("./") || uses.startsWith("$/")
        ? Optional.of(uses.substring(2))
        : Optional.empty();
  }

  /** What is read of a context anywhere in a value, as {@link Template#pathsOf} gives it. */
  public static Set<String> pathsRead(Yaml value, String context) {
    Set<String> found = new LinkedHashSet<>();
    value.visit(
        "", (key, scalar) -> found.addAll(Template.parse(key, scalar.text()).pathsOf(context)));
    return found;
  }

  /** The first key of each of those. */
  public static Set<String> keysRead(Yaml value, String context) {
    return pathsRead(value, context).stream()
        .map(path -> path.replaceFirst("\\..*", ""))
        .collect(Collectors.toSet());
  }

  /** The {@code inputs} or {@code outputs} of an action or a call, without their descriptions. */
  public Yaml.Mapping declared(String key) {
    Yaml owner = root.has("runs") ? root : root.get("on").get("workflow_call");
    Map<String, Yaml> declared = new LinkedHashMap<>(owner.get(key).entries());
    declared.replaceAll((name, each) -> Yaml.Mapping.from(each).without("description"));
    return new Yaml.Mapping(declared, 0);
  }

  /**
   * The parts in which GitHub looks for expressions. A description, say, may show one as an
   * example.
   */
  Yaml evaluated() {
    List<Yaml> parts = new ArrayList<>(EVALUATED.stream().map(root::get).toList());
    parts.addAll(List.of(declared("inputs"), declared("outputs")));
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

  /** Where the definition of the repository's own action in this directory may be. */
  public static List<String> actionPaths(String directory) {
    // A job may check the repository out into a folder, whose name then comes first.
    String inner =
        (directory + "/")
            .replaceAll("(?<![^/])\\.?/", "")
            .replaceFirst("^[^/]+/(?=\\.github/)", "");
    return List.of(inner + "action.yml", inner + "action.yaml");
  }
}
