package furlong.replay;

import static java.util.Objects.requireNonNull;

import furlong.history.analysis.History;
import furlong.history.analysis.PastRun;
import furlong.history.analysis.RaceVerdict.End;
import furlong.model.PushedCommit;
import furlong.workflow.Certainty;
import furlong.workflow.Event;
import furlong.workflow.JobGraph;
import furlong.workflow.Leg;
import furlong.workflow.WorkflowFile;
import furlong.workflow.Workflows;
import furlong.workflow.yaml.Yaml;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which workflows an edit touches, and which of them each past event starts once it is made. */
final class Difference {
  /** The old version of each workflow that is edited, removed, or calls one that is. */
  final List<WorkflowFile> before;

  /** The same for the edited files, with those that are new. */
  final List<WorkflowFile> after;

  private final History history;
  private final Workflows edited;
  private final Graphs graphs;
  private final Function<PushedCommit, Optional<List<String>>> changedFiles;
  private final Map<List<List<JobGraph>>, Mapping> mappings = new HashMap<>();
  private final Map<List<String>, Boolean> sameTriggers = new HashMap<>();
  private @Nullable List<Leg> allLegs;
  private @Nullable Groups groups;
  private boolean doubtsFilter;

  Difference(
      History history,
      Workflows edited,
      Graphs graphs,
      Function<PushedCommit, Optional<List<String>>> changedFiles) {
    this.history = history;
    this.edited = edited;
    this.graphs = graphs;
    this.changedFiles = changedFiles;
    Workflows old = history.files();
    Set<String> touched = new HashSet<>();
    Stream.of(old, edited)
        .forEach(
            files ->
                files.files().stream()
                    .filter(
                        file ->
                            files.withCalled(file).stream()
                                .anyMatch(each -> differs(each, old, edited)))
                    .forEach(file -> touched.add(file.path())));
    this.before = old.files().stream().filter(file -> touched.contains(file.path())).toList();
    this.after = edited.files().stream().filter(file -> touched.contains(file.path())).toList();
  }

  private static boolean differs(WorkflowFile file, Workflows old, Workflows edited) {
    Optional<WorkflowFile> one = old.file(file.path());
    Optional<WorkflowFile> other = edited.file(file.path());
    if (one.isEmpty() || other.isEmpty() || old == edited) {
      return old != edited;
    }
    boolean sameText =
        one.get() == other.get()
            || (edited.text(file.path()).isPresent()
                && Arrays.equals(
                    old.text(file.path()).orElse(null), edited.text(file.path()).get()));
    return !sameText || !edited.hasActionsOf(old, file);
  }

  boolean touches(PastRun run) {
    WorkflowFile file = run.workflow().graph().file();
    for (WorkflowFile each : before) {
      if (each == file) {
        return true;
      }
    }
    return false;
  }

  /** The groups for one pass. Each end of a range has the same, unless a filter is in doubt. */
  Groups groups(List<PastEvent> events, Pass pass) {
    if (groups == null || doubtsFilter) {
      groups = new Groups();
      for (PastEvent event : changesGroups() ? events : List.<PastEvent>of()) {
        EventReplay.Setting setting = setting(event, pass.end(), pass.notes());
        if (setting != null) {
          groups.add(
              event,
              setting.runs().stream().map(setting::graphOf).toList(),
              setting.mapping().after);
        }
      }
    }
    groups.releaseAll();
    return groups;
  }

  /** Whether any {@code concurrency} may differ, without which no group need be followed. */
  private boolean changesGroups() {
    Function<List<WorkflowFile>, List<String>> starts =
        files ->
            files.stream()
                .map(file -> file.path() + file.name() + file.root().get("on").content())
                .toList();
    List<Object> keys = groupKeys(edited, after);
    return !keys.equals(groupKeys(history.files(), before))
        || (!keys.isEmpty() && !starts.apply(before).equals(starts.apply(after)));
  }

  private static List<Object> groupKeys(Workflows files, List<WorkflowFile> callers) {
    return callers.stream()
        .flatMap(file -> files.withCalled(file).stream())
        .flatMap(file -> Stream.concat(Stream.of(file.root()), file.jobs().values().stream()))
        .filter(owner -> owner.has("concurrency"))
        .map(owner -> owner.get("concurrency").content())
        .toList();
  }

  /** Whether an edited workflow has a trigger for this event that its old version had not. */
  boolean mayGain(String event) {
    return after.stream()
        .anyMatch(file -> file.events().containsKey(event) && !hasSameTrigger(file, event));
  }

  /** The event in the touched workflows; absent if it starts none of them, before or after. */
  EventReplay.@Nullable Setting setting(PastEvent event, End end, Notes notes) {
    // This runs for each event in each replay, where loops are much quicker than streams.
    List<PastRun> runs = new ArrayList<>(event.runs);
    runs.removeIf(run -> !touches(run));
    List<WorkflowFile> starting = new ArrayList<>(after);
    starting.removeIf(file -> !starts(file, event, runs, end, notes));
    if (runs.isEmpty() && starting.isEmpty()) {
      return null;
    }
    EventReplay.Setting setting =
        new EventReplay.Setting(event, runs, mapping(starting, event.event));
    // Where a workflow that would have started has no run, the history has a gap and not a saving.
    return starting.removeIf(file -> isInGap(file, setting))
        ? new EventReplay.Setting(event, runs, mapping(starting, event.event))
        : setting;
  }

  /**
   * The touched workflows under an event, of which these edited ones start. A file that is only
   * ever called is no source of legs.
   */
  Mapping mapping(List<WorkflowFile> starting, Event event) {
    List<JobGraph> old = new ArrayList<>(before.size());
    for (WorkflowFile file : before) {
      if (!graphs.workflowsAt(file.path()).isEmpty() || file.events().containsKey(event.name())) {
        old.add(graphs.of(history.files(), file, event));
      }
    }
    List<JobGraph> now = new ArrayList<>(starting.size());
    starting.forEach(file -> now.add(graphs.of(edited, file, event)));
    return mapping(old, now);
  }

  Mapping mapping(List<JobGraph> old, List<JobGraph> now) {
    return mappings.computeIfAbsent(
        List.of(old, now),
        unseen -> new Mapping(old, now, this::allLegs, leg -> graphs.historyOf(leg).isPresent()));
  }

  private Stream<Leg> allLegs() {
    if (allLegs == null) {
      allLegs =
          history.workflows().stream()
              .filter(workflow -> !workflow.isInferred())
              .flatMap(workflow -> workflow.graph().legs())
              .toList();
    }
    return allLegs.stream();
  }

  private boolean hasSameTrigger(WorkflowFile file, String event) {
    return sameTriggers.computeIfAbsent(
        List.of(file.path(), event),
        unseen ->
            history
                .files()
                .file(file.path())
                .filter(
                    old ->
                        event.isEmpty()
                            || Objects.equals(
                                Optional.ofNullable(old.events().get(event)).map(Yaml::content),
                                Optional.ofNullable(file.events().get(event)).map(Yaml::content)))
                .isPresent());
  }

  private boolean starts(
      WorkflowFile file, PastEvent past, List<PastRun> runs, End end, Notes notes) {
    Event event = past.event;
    boolean ran =
        runs.stream().anyMatch(run -> run.workflow().graph().file().path().equals(file.path()));
    WorkflowFile old = history.files().file(file.path()).orElse(null);
    if (hasSameTrigger(file, event.name())
        || (ran && old != null && !old.events().containsKey(event.name()))) {
      return ran;
    }
    if (!past.startsSeveral()) {
      // Such an event is one workflow's own, and passes to another only with the trigger.
      return file.events().containsKey(event.name())
          && (ran
              || (past.runs.isEmpty() && (old == null || !old.events().containsKey(event.name())))
              || runs.stream()
                  .anyMatch(
                      run ->
                          edited
                              .file(run.workflow().graph().file().path())
                              .filter(same -> same.events().containsKey(event.name()))
                              .isEmpty()));
    }
    Certainty starts = event.starts(file, () -> changedFiles.apply(past.push));
    Certainty started =
        old == null ? Certainty.NO : event.starts(old, () -> changedFiles.apply(past.push));
    if (starts == Certainty.MAYBE
        && !(started == Certainty.MAYBE && hasSamePaths(requireNonNull(old), file, event.name()))) {
      notes.estimate(
          List.of(file.path(), event.name()),
          () -> Notes.file(file.path()) + ": its filter may or may not let some runs start");
      notes.unknown(
          List.of(file.path(), event.name()),
          () ->
              Notes.file(file.path())
                  + ": the filter of "
                  + event.name()
                  + " cannot be applied to runs whose commits or default branch this checkout lacks; fetch them, with refs/pull/*/head");
      doubtsFilter = true;
      return end == End.MIDDLE ? ran : end == End.HIGH;
    }
    return starts != Certainty.NO
        && (ran
            || started == Certainty.NO
            || (started == Certainty.MAYBE && starts == Certainty.YES));
  }

  private static boolean hasSamePaths(WorkflowFile old, WorkflowFile file, String event) {
    return Stream.of("paths", "paths-ignore")
        .allMatch(
            key ->
                old.root()
                    .get("on")
                    .get(event)
                    .get(key)
                    .hasContentOf(file.root().get("on").get(event).get(key)));
  }

  private boolean isInGap(WorkflowFile file, EventReplay.Setting setting) {
    PastEvent past = setting.event();
    if (!past.startsSeveral() || history.files().file(file.path()).isPresent()) {
      return false;
    }
    JobGraph graph = graphs.of(edited, file, past.event);
    return EventReplay.sourceOf(graph, setting) == null
        && graph
            .legs()
            .flatMap(leg -> setting.mapping().modelOf(leg).stream())
            .map(old -> old.job().graph().file())
            .anyMatch(
                source ->
                    setting.runs().stream()
                            .noneMatch(run -> run.workflow().graph().file() == source)
                        && past.event.starts(source, () -> changedFiles.apply(past.push))
                            != Certainty.NO);
  }
}
