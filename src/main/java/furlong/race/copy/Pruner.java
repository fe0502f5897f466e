package furlong.race.copy;

import static java.util.Objects.requireNonNull;

import furlong.workflow.JobRole;
import furlong.workflow.KnownSteps;
import furlong.workflow.Scope;
import furlong.workflow.WorkflowFile;
import furlong.workflow.expression.Contexts;
import furlong.workflow.expression.Template;
import furlong.workflow.yaml.Yaml;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Takes jobs out of a workflow, with those that cannot do without them, and mends the rest. */
public final class Pruner {
  private final Map<String, LeftOut> leftOut;

  /**
   * Prepares to take jobs out.
   *
   * @param leftOut by id; it gains those that go with them
   */
  Pruner(Map<String, LeftOut> leftOut) {
    this.leftOut = leftOut;
  }

  /**
   * What is left of one arm's copies.
   *
   * @param copies the text of each by path; none if no job is left
   * @param dependents why each further job had to go, by id, completing "the job ..."
   */
  public record Pruned(Map<String, String> copies, Map<String, String> dependents) {}

  /** Drops the jobs that failed from copies that have already been made. */
  public static Pruned withoutFailed(Map<String, String> copies, Set<String> failed) {
    Map<String, LeftOut> leftOut = new LinkedHashMap<>();
    failed.forEach(id -> leftOut.put(id, new LeftOut(LeftOut.Kind.FAILED, "failed")));
    JobTree rest = new Pruner(leftOut).prune(JobTree.read(WorkflowFile.RACE_COPY, copies), "");
    Map<String, String> dependents = new LinkedHashMap<>();
    leftOut.forEach((id, why) -> dependents.put(id, why.reason().text()));
    dependents.keySet().removeAll(failed);
    return new Pruned(rest.jobs().isEmpty() ? Map.of() : rest.write(), dependents);
  }

  /** The ids of the jobs that need one of these, directly or through others. */
  public static Set<String> after(Map<String, String> copies, Set<String> ids) {
    Set<String> found = new HashSet<>();
    addThoseAfter(JobTree.read(WorkflowFile.RACE_COPY, copies), "", ids, found);
    return found;
  }

  private static void addThoseAfter(
      JobTree tree, String prefix, Set<String> ids, Set<String> found) {
    WorkflowFile file = new WorkflowFile(tree.path(), tree.root());
    for (String key : file.order()) {
      if (file.needs(tree.root().get("jobs").get(key)).stream()
          .map(prefix::concat)
          .anyMatch(
              need ->
                  found.contains(need)
                      || ids.stream().anyMatch(id -> (id + "/").startsWith(need + "/")))) {
        found.add(prefix + key);
      }
      JobTree inner = tree.called().get(key);
      if (inner != null && found.contains(prefix + key)) {
        inner.all().keySet().forEach(id -> found.add(prefix + key + "/" + id));
      } else if (inner != null) {
        addThoseAfter(inner, prefix + key + "/", ids, found);
      }
    }
  }

  JobTree prune(JobTree tree, String prefix) {
    WorkflowFile file = new WorkflowFile(tree.path(), tree.root());
    Map<String, Yaml> jobs = new LinkedHashMap<>(tree.jobs());
    Map<String, JobTree> called = new HashMap<>();
    // The jobs that each job waits for. A job that is gone is replaced by those that it waited for.
    Map<String, Set<String>> waits = new HashMap<>();
    Scope gone = Scope.EMPTY;
    for (String key : file.order()) {
      String id = prefix + key;
      Yaml job = requireNonNull(jobs.get(key));
      Set<String> needs = new LinkedHashSet<>();
      file.needs(job)
          .forEach(
              need ->
                  needs.addAll(
                      jobs.containsKey(need) ? Set.of(need) : requireNonNull(waits.get(need))));
      waits.put(key, needs);
      if (!leftOut.containsKey(id)) {
        jobs.put(key, mend(tree, prefix, key, needs));
      }
      JobTree inner = tree.called().get(key);
      if (inner != null && !leftOut.containsKey(id)) {
        JobTree rest = prune(inner, id + "/");
        called.put(key, rest);
        if (rest.jobs().isEmpty()) {
          leftOut.put(
              id, new LeftOut(worstWithin(id).orElseThrow(), "calls only jobs that are left out"));
        }
      }
      if (leftOut.containsKey(id)) {
        jobs.remove(key);
        gone = gone.with("jobs." + key, Scope.NOTHING);
      }
    }
    Yaml.Mapping root = tree.root().with("jobs", new Yaml.Mapping(jobs, 0));
    return new JobTree(
        tree.path(),
        prefix.isEmpty() ? root : root.with("on", Constants.in(root.get("on"), gone)),
        called);
  }

  /** The job without the needs that are gone. Where it cannot run so, it is left out. */
  private Yaml mend(JobTree tree, String prefix, String key, Set<String> remaining) {
    Yaml.Mapping job = Yaml.Mapping.from(tree.root().get("jobs").get(key));
    List<String> needs = new WorkflowFile(tree.path(), tree.root()).needs(job);
    List<String> missing = needs.stream().filter(need -> loss(prefix + need).isPresent()).toList();
    if (missing.isEmpty()) {
      return job;
    }
    boolean gathers = JobRole.gathers(key, job);
    Scope scope = remaining.isEmpty() ? Scope.EMPTY.with("needs", Scope.NOTHING) : Scope.EMPTY;
    for (String need : missing) {
      LeftOut.Kind kind = loss(prefix + need).orElseThrow();
      boolean goesOn =
          switch (kind) {
            case SKIPPED -> Template.parse("if", job.get("if").text()).checksStatus();
            case BYPASSED -> gathers || !uses(tree, job, need, remaining);
            case BLOCKED, FAILED -> gathers;
          };
      if (!goesOn || (gathers && (remaining.isEmpty() || looksFor(job, need)))) {
        leftOut.put(
            prefix + key,
            new LeftOut(
                gathers ? LeftOut.Kind.BYPASSED : kind,
                "needs " + prefix + need + ", which is left out"));
        return job;
      }
      if (!remaining.contains(need)) {
        scope =
            scope
                .with("needs." + need, Scope.NOTHING)
                .settling(
                    "needs." + need + ".result",
                    kind == LeftOut.Kind.SKIPPED ? "skipped" : "success");
      }
    }
    Optional<Yaml.Mapping> mended = Constants.inJob(job, scope, Constants.StepRule.AS_IT_IS);
    if (mended.isEmpty()) {
      leftOut.put(
          prefix + key,
          new LeftOut(
              LeftOut.Kind.SKIPPED,
              "does not run without " + prefix + missing.get(0) + ", which is left out"));
      return job;
    }
    return remaining.isEmpty()
        ? mended.get().without("needs")
        : mended.get().with("needs", Yaml.of(List.copyOf(remaining)));
  }

  /** Why a job is missing for those that need it: it is left out, or a job that it calls failed. */
  private Optional<LeftOut.Kind> loss(String id) {
    return Optional.ofNullable(leftOut.get(id))
        .map(LeftOut::kind)
        .or(() -> worstWithin(id).filter(LeftOut.Kind.FAILED::equals));
  }

  private Optional<LeftOut.Kind> worstWithin(String caller) {
    return leftOut.entrySet().stream()
        .filter(job -> job.getKey().startsWith(caller + "/"))
        .map(job -> job.getValue().kind())
        .max(Comparator.naturalOrder());
  }

  /** Whether a job reads another's outputs, or downloads what only that one can have uploaded. */
  private static boolean uses(JobTree tree, Yaml job, String need, Set<String> remaining) {
    String outputs = need.toLowerCase(Locale.ROOT) + ".outputs";
    return WorkflowFile.pathsRead(job, "needs").stream().anyMatch(path -> path.startsWith(outputs))
        || (KnownSteps.uses(job.get("steps"), "download-artifact")
            && uploads(tree, need)
            && remaining.stream().noneMatch(other -> uploads(tree, other)));
  }

  private static boolean uploads(JobTree tree, String key) {
    Yaml job = tree.root().get("jobs").get(key);
    return job.has("uses") || KnownSteps.uses(job.get("steps"), "upload-artifact|^[.$]/");
  }

  /** Whether a script is handed all the results, and picks out this job's by name. */
  private static boolean looksFor(Yaml job, String need) {
    Pattern name = Pattern.compile("[.\"'\\[]" + Pattern.quote(need) + "(?![\\w-])");
    return WorkflowFile.pathsRead(job, "needs").contains("*")
        && job.get("steps").items().stream()
            .map(
                step ->
                    Template.parse(
                        "", step.get("run").text() + step.get("with").get("script").text()))
            .anyMatch(script -> name.matcher(script.text(Contexts.UNKNOWN, "")).find());
  }
}
