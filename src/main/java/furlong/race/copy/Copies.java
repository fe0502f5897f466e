package furlong.race.copy;

import static java.util.Objects.requireNonNull;

import furlong.git.Snapshot;
import furlong.support.input.BadInputException;
import furlong.support.input.Names;
import furlong.support.input.Problems;
import furlong.workflow.JobGraph;
import furlong.workflow.JobRole;
import furlong.workflow.RunsOn;
import furlong.workflow.Scope;
import furlong.workflow.WorkflowFile;
import furlong.workflow.Workflows;
import furlong.workflow.yaml.Yaml;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One arm's copies of a workflow and of all that it calls, and what they hold and leave out. */
public final class Copies {
  private final WorkflowFile file;
  private final Survey survey;
  private final Map<String, Yaml> originals;
  private final Set<String> unasked = new HashSet<>();
  private final List<RunsOn> keptRunners = new ArrayList<>();
  private final JobTree tree;
  private final Optional<byte[]> lock;

  /** Refuses if a job that is named cannot be raced, or if none of the workflow's work is left. */
  public Copies(Snapshot snapshot, WorkflowFile file, CopyOptions options)
      throws IOException, InterruptedException {
    this.file = file;
    this.survey = new Survey(snapshot, file, options);
    Scope inputs = survey.event.inputs();
    WorkflowCall start =
        new WorkflowCall(
            "",
            survey.event.scopes(),
            inputs,
            List.of(inputs),
            SecretAccess.passing(options.secrets()),
            List.of(""),
            null,
            false);
    JobTree whole = WorkflowSettler.settle(survey, file, start).tree();
    this.originals = whole.all();
    Set<String> named = named(options);
    Workflows actions = survey.actions.asRepository();
    Scope event = survey.event.scopes().get(0);
    JobTree pruned = new Pruner(survey.leftOut).prune(whole, "");
    JobTree supplied =
        LostArtifacts.without(
            pruned,
            pruned.graph(actions, event),
            () -> new JobGraph(actions.with(survey.calls.found()), file, Scope.EMPTY),
            survey);
    JobTree today = narrowed(new Pruner(survey.leftOut).prune(supplied, ""), named);
    check(today, named);
    Target target = options.target();
    this.tree =
        target == null
            ? today
            : moved(today, new Move(survey, target, today.graph(actions, event)), target, snapshot);
    this.lock = snapshot.read(ActionsLock.PATH);
  }

  private JobTree moved(JobTree today, Move move, Target target, Snapshot snapshot)
      throws IOException, InterruptedException {
    JobTree moved = move.apply(today);
    keptRunners.addAll(move.keptRunners());
    if (move.isFutile()) {
      Problems problems = new Problems();
      problems.add(
          file.path(),
          "none of its work can move to "
              + target.display()
              + "; race runners of the architecture that it has today:");
      move.reasons().forEach(reason -> problems.add("  " + reason));
      problems.throwIfAny();
    }
    if (move.takesTestsToAnotherArchitecture()) {
      ArchitectureTests.warning(snapshot).ifPresent(warning -> survey.note("", warning));
    }
    return moved;
  }

  public WorkflowFile file() {
    return file;
  }

  /**
   * Whether the copies act out a pull request. A workflow without that trigger has its own event
   * acted out.
   */
  public boolean actsAsPullRequest() {
    return survey.event.isPullRequest();
  }

  /**
   * The text of each file by path: the workflows, then the other files that had to be changed or
   * added.
   */
  public Map<String, String> files() {
    String tag = survey.options.change().tag();
    Yaml.Mapping root =
        Yaml.of("name", Yaml.of(tag))
            .with(
                "on",
                Yaml.of(
                    "push",
                    Yaml.of("branches", Yaml.of(List.of(survey.options.change().branch())))))
            .with("permissions", Permissions.unstated());
    for (Map.Entry<String, Yaml> entry :
        tree.root().without("name").without("on").entries().entrySet()) {
      root = root.with(entry.getKey(), entry.getValue());
    }
    Map<String, String> files = new JobTree(WorkflowFile.RACE_COPY, root, tree.called()).write();
    lock.ifPresent(
        text ->
            files.put(ActionsLock.PATH, ActionsLock.covering(text, file.path(), files.keySet())));
    files.putAll(survey.actions.changed());
    if (files.values().stream().anyMatch(text -> text.contains(CacheKeys.KEY_FILE))) {
      files.put(CacheKeys.KEY_FILE, "key: " + tag + "\n");
    }
    raced().stream()
        .filter(job -> job.caches().hashesLegFile())
        .forEach(job -> files.putAll(CacheKeys.legFiles(job)));
    return files;
  }

  /** The jobs that run, in the workflow's order. */
  public List<SurveyedJob> raced() {
    return surveyed(tree.all().keySet());
  }

  /** The jobs that run, and those that are left out. */
  public List<SurveyedJob> all() {
    return surveyed(originals.keySet());
  }

  /** The reasons by id, each completing "the job ...", apart from jobs that were not asked for. */
  public Map<String, Remark> leftOut() {
    Map<String, Remark> reasons = new LinkedHashMap<>();
    for (String id : originals.keySet()) {
      if (survey.leftOut.containsKey(id) && !unasked.contains(id)) {
        reasons.put(id, survey.leftOut.get(id).reason());
      }
    }
    return reasons;
  }

  /** The runners of the legs that cannot move to the arm's. */
  public List<RunsOn> keptRunners() {
    return keptRunners;
  }

  public List<String> notes() {
    return Stream.concat(Stream.of(""), tree.all().keySet().stream())
        .flatMap(id -> survey.notes.getOrDefault(id, Set.of()).stream())
        .toList();
  }

  private List<SurveyedJob> surveyed(Set<String> ids) {
    return ids.stream().map(survey.jobs::get).filter(Objects::nonNull).toList();
  }

  private Set<String> named(CopyOptions options) {
    Set<String> named = new LinkedHashSet<>();
    for (String name : options.jobs()) {
      List<String> byName =
          originals.keySet().stream()
              .filter(
                  id -> requireNonNull(originals.get(id)).get("name").text().equalsIgnoreCase(name))
              .toList();
      named.add(
          originals.keySet().stream()
              .filter(name::equalsIgnoreCase)
              .findFirst()
              .or(() -> byName.size() == 1 ? Optional.of(byName.get(0)) : Optional.empty())
              .orElseThrow(
                  () ->
                      new BadInputException(
                          file.path() + ": " + Names.unknown("job", name, originals.keySet()))));
    }
    return named;
  }

  /** The tree with only the named jobs, and all that they call and need. */
  private JobTree narrowed(JobTree pruned, Set<String> named) {

    if (named.isEmpty()) {
      return pruned;
    }
    Set<String> asked = wanted(originals, named);
    originals.keySet().stream().filter(id -> !asked.contains(id)).forEach(unasked::add);
    if (!pruned.all().keySet().containsAll(named)) {
      return pruned;
    }
    Set<String> wanted = wanted(pruned.all(), named);
    pruned.all().keySet().stream()
        .filter(id -> !wanted.contains(id))
        .forEach(
            id ->
                survey.leftOut.put(
                    id,
                    new LeftOut(LeftOut.Kind.BLOCKED, "is not needed by a job that --job names")));
    return new Pruner(survey.leftOut).prune(pruned, "");
  }

  private static Set<String> wanted(Map<String, Yaml> jobs, Set<String> named) {
    Set<String> wanted = new HashSet<>();
    Set<String> seen = new HashSet<>(named);
    for (Deque<String> open = new ArrayDeque<>(named); !open.isEmpty(); ) {
      String whole = open.removeFirst();
      jobs.keySet().stream().filter(id -> id.startsWith(whole + "/")).forEach(wanted::add);
      for (String id = whole; !id.isEmpty(); id = id.replaceFirst("/?[^/]*$", "")) {
        wanted.add(id);
        String prefix = id.substring(0, id.lastIndexOf('/') + 1);
        for (String need : jobs.getOrDefault(id, Yaml.Mapping.EMPTY).get("needs").texts()) {
          jobs.keySet().stream()
              .filter((prefix + need)::equalsIgnoreCase)
              .filter(seen::add)
              .forEach(open::add);
        }
      }
    }
    return wanted;
  }

  private void check(JobTree left, Set<String> named) {
    Set<String> kept = left.all().keySet();
    List<SurveyedJob> raced = surveyed(kept);
    List<String> lost = named.stream().filter(id -> !kept.contains(id)).toList();
    Predicate<SurveyedJob> isMain = job -> job.role().compareTo(JobRole.BUILDS) <= 0;
    boolean workLost =
        raced.stream().allMatch(job -> job.role() == JobRole.PLUMBING)
            || (raced.stream().noneMatch(isMain)
                && all().stream().filter(isMain).anyMatch(job -> !job.publishes()));
    if (named.isEmpty() ? !workLost : lost.isEmpty()) {
      return;
    }
    Problems problems = new Problems();
    problems.add(
        file.path(),
        named.isEmpty()
            ? "none of its build or test work is left to race:"
            : "cannot race " + String.join(", ", lost) + ":");
    for (String id : leftOut().keySet()) {
      LeftOut why = requireNonNull(survey.leftOut.get(id));
      problems.add(
          "  "
              + id
              + " "
              + why.reason().text()
              + (why.remedy().isEmpty() ? "" : "; " + why.remedy()));
    }
    if (named.isEmpty() && !raced.isEmpty()) {
      problems.add(
          "To race what is left all the same, name it: --job "
              + raced.stream().map(SurveyedJob::id).collect(Collectors.joining(",")));
    }
    problems.throwIfAny();
  }
}
