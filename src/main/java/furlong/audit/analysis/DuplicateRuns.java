package furlong.audit.analysis;

import static furlong.output.Units.count;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import furlong.history.analysis.History;
import furlong.history.analysis.PastRun;
import furlong.history.analysis.PastWorkflow;
import furlong.workflow.Certainty;
import furlong.workflow.Edit;
import furlong.workflow.Event;
import furlong.workflow.FilterPatterns;
import furlong.workflow.NamedRefs;
import furlong.workflow.WorkflowFile;
import furlong.workflow.yaml.Yaml;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One commit was tested by both {@code push} and {@code pull_request}. */
final class DuplicateRuns implements ActionFinder {
  /** A filter with more names than this is no longer one that a team would keep. */
  private static final int MOST_BRANCHES = 12;

  /** A branch with this many pushes, most of them for no pull request, is one that lasts. */
  private static final int LASTING_PUSHES = 5;

  @Override
  public Stream<Proposal> find(AuditScope scope) {
    return scope
        .workflows()
        .filter(
            workflow ->
                workflow
                    .graph()
                    .file()
                    .events()
                    .keySet()
                    .containsAll(List.of("push", "pull_request")))
        .flatMap(workflow -> find(workflow, scope).stream());
  }

  private static Optional<Proposal> find(PastWorkflow workflow, AuditScope scope) {
    Set<List<String>> checked =
        workflow.runs().stream()
            .filter(run -> run.isOn("pull_request") && !run.commit().isEmpty())
            .map(run -> List.of(run.head(), run.commit()))
            .collect(toSet());
    String main = scope.replay().defaultBranch(workflow.repository());
    Map<String, List<PastRun>> pushes =
        workflow.runs().stream()
            .filter(
                run ->
                    run.isOn("push")
                        && !run.branch().isEmpty()
                        && !scope.history().checkout().tags().contains(run.branch()))
            .collect(groupingBy(PastRun::branch, TreeMap::new, toList()));
    Predicate<PastRun> hasTwin = run -> checked.contains(List.of(run.head(), run.commit()));
    // A branch is a pull request's if its last push was, and not if it is merged into another now
    // and then.
    Set<String> topics =
        pushes.values().stream()
            .filter(
                runs ->
                    runs.stream().filter(hasTwin).count() * 2 >= runs.size()
                        || (hasTwin.test(runs.get(runs.size() - 1))
                            && runs.size() < LASTING_PUSHES))
            .map(runs -> runs.get(0).branch())
            .filter(branch -> !branch.equals(main))
            .collect(toSet());
    long twins =
        topics.stream()
            .flatMap(branch -> requireNonNull(pushes.get(branch)).stream())
            .filter(hasTwin)
            .count();
    if (twins == 0 || !startsOnTopics(workflow, topics)) {
      return Optional.empty();
    }
    WorkflowFile file = workflow.graph().file();
    return Optional.of(
        Proposal.of("duplicate", workflow, scope)
            .saying(
                "Stop running " + scope.show(workflow) + " twice for each push to a pull request",
                count(twins, "commit")
                    + " ran for both push and pull_request. With push narrowed to the branches that have no pull request, a topic branch is tested once it has one.")
            .editing(narrowed(file, kept(file, main, pushes, topics, scope.history())))
            .doubting(
                Optional.of(
                        file.where(file.root().get("on"))
                            + ": nothing tells which branch is the default")
                    .filter(why -> main.isEmpty())));
  }

  private static boolean startsOnTopics(PastWorkflow workflow, Set<String> topics) {
    return topics.stream().anyMatch(branch -> startsOn(branch, workflow.graph().file()));
  }

  private static boolean startsOn(String branch, WorkflowFile file) {
    return new Event("push", "", branch, false, false, "", "", "", "", "", 0)
            .starts(file, Optional::empty)
        != Certainty.NO;
  }

  /** The branches whose pushes nothing else would test, of those that start the workflow today. */
  private static List<String> kept(
      WorkflowFile file,
      String main,
      Map<String, List<PastRun>> pushes,
      Set<String> topics,
      History history) {
    List<WorkflowFile> files = history.checkout().workflows().files();
    List<String> named =
        Stream.of(
                Stream.of(main),
                NamedRefs.branches(files).stream(),
                Stream.ofNullable(history.rules())
                    .flatMap(rules -> rules.protectedBranches().stream()))
            .flatMap(each -> each)
            .filter(branch -> !branch.isEmpty() && !topics.contains(branch))
            .toList();
    Map<String, Long> others =
        pushes.entrySet().stream()
            .filter(
                branch ->
                    !topics.contains(branch.getKey())
                        && !branch.getKey().startsWith(NamedRefs.MERGE_QUEUE))
            .filter(branch -> !FilterPatterns.match(named, branch.getKey(), file.path()))
            .collect(
                groupingBy(
                    branch -> pattern(branch.getKey(), topics),
                    TreeMap::new,
                    Collectors.summingLong(branch -> branch.getValue().size())));
    Stream<String> busiest =
        others.keySet().stream()
            .sorted(Comparator.comparing(branch -> -others.getOrDefault(branch, 0L)))
            .limit(MOST_BRANCHES);
    Stream<String> queue =
        Stream.of(NamedRefs.MERGE_QUEUE + "**")
            .filter(pattern -> !file.events().containsKey("merge_group"));
    return Stream.of(named.stream(), busiest, queue)
        .flatMap(each -> each)
        .distinct()
        .filter(pattern -> startsOn(NamedRefs.example(pattern), file))
        .toList();
  }

  /** A branch stands for all in its folder, unless pull requests come from there too. */
  private static String pattern(String branch, Set<String> topics) {
    String folder = branch.substring(0, branch.indexOf('/') + 1);
    return folder.isEmpty() || topics.stream().anyMatch(topic -> topic.startsWith(folder))
        ? branch.replaceAll("[+!]", "\\\\$0")
        : folder + "**";
  }

  /** Naming branches would stop the runs for tags, unless those are named too. */
  private static Stream<Edit> narrowed(WorkflowFile file, List<String> branches) {
    Yaml on = file.root().get("on");
    List<String> keys = List.of("on", "push", "branches");
    if (on.get("push").has("branches") || on.get("push").has("branches-ignore")) {
      return Stream.of(
          new Edit(
              file.path(),
              keys,
              Edit.list(branches),
              "",
              on.get("push").has("branches") ? null : "branches-ignore"));
    }
    Map<String, Object> filters = new LinkedHashMap<>();
    filters.put("branches", Edit.list(branches));
    filters.put("tags", "['**']");
    if (on instanceof Yaml.Mapping) {
      return filters.entrySet().stream()
          .map(
              filter ->
                  Edit.set(file, List.of("on", "push", filter.getKey()), filter.getValue(), ""));
    }
    Map<String, Object> events = new LinkedHashMap<>();
    on.texts().forEach(event -> events.put(event, event.equals("push") ? filters : ""));
    return Stream.of(Edit.set(file, List.of("on"), events, ""));
  }
}
