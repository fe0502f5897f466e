package furlong.replay;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import furlong.history.analysis.History;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastRun;
import furlong.history.analysis.PastWorkflow;
import furlong.history.analysis.RaceEvidence;
import furlong.history.analysis.RaceVerdict.End;
import furlong.model.PushedCommit;
import furlong.workflow.JobGraph;
import furlong.workflow.WorkflowFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A history, ready to be run through changes. It is not for several threads. */
public final class Replay {
  /**
   * A workflow costs nothing until somebody calls or starts it, and a schedule says how often it
   * runs.
   */
  private static final Set<String> NEED_NO_HISTORY =
      Set.of("workflow_call", "workflow_dispatch", "schedule");

  private final History history;
  private final RaceEvidence races;
  private final Graphs graphs;
  private final List<PastEvent> events;
  private final Difference none;
  private final Waits waits;
  private final Map<PastRun, PushedCommit> pushOf = new HashMap<>();
  private @Nullable Map<PushedCommit, List<String>> changedFiles;

  public Replay(History history, RaceEvidence races) {
    this.history = history;
    this.races = races;
    this.graphs = new Graphs(history);
    this.events = PastEvent.of(history);
    this.none = new Difference(history, history.files(), graphs, this::changedFiles);
    Pass unchanged = pass(Change.editing(history.files()), End.MIDDLE);
    Groups groups = new Groups();
    this.waits =
        new Waits(
            history,
            events,
            (event, run) ->
                EventReplay.replay(alone(event, run), groups, unchanged, attempt -> {}).get(0));
  }

  public History history() {
    return history;
  }

  public RaceEvidence races() {
    return races;
  }

  /** The waits as they were. */
  public Waits waits() {
    return waits;
  }

  /** The default branch of one of the history's repositories; empty if nothing tells. */
  public String defaultBranch(String repository) {
    return PastEvent.defaultBranch(history, repository);
  }

  /**
   * The files that a run's event changed, as a path filter sees them; empty if the checkout lacks
   * its commits.
   */
  public Optional<List<String>> changedFiles(PastRun run) {
    if (pushOf.isEmpty()) {
      events.forEach(event -> event.runs.forEach(each -> pushOf.put(each, event.push)));
    }
    return changedFiles(requireNonNull(pushOf.get(run)));
  }

  /** Prices a change, and finds what it loses. */
  public Prediction of(Change change) {
    return of(change, true, true);
  }

  /** The same without its range: both ends are the middle. */
  public Prediction middleOf(Change change) {
    return of(change, true, false);
  }

  /** Only prices a change, which is much quicker. Its losses are left empty. */
  public Prediction priceOf(Change change) {
    return of(change, false, true);
  }

  private Prediction of(Change change, boolean withLosses, boolean withRange) {
    Difference difference = new Difference(history, change.files(), graphs, this::changedFiles);
    Pass middle = pass(change, End.MIDDLE);
    Replayed replayed = run(middle, difference);
    List<Loss> losses = withLosses ? losses(middle, difference) : List.of();
    boolean ranged = withRange && (change.ranged() || !middle.notes().estimates().isEmpty());
    Prediction prediction =
        new Prediction(
            ranged ? run(pass(change, End.LOW), difference) : replayed,
            replayed,
            ranged ? run(pass(change, End.HIGH), difference) : replayed,
            losses,
            middle.notes().estimates(),
            middle.notes().assumptions(),
            middle.notes().unknowns());
    if (change.files() != history.files()) {
      graphs.forget(change.files());
    }
    return prediction;
  }

  private Pass pass(Change change, End end) {
    return new Pass(history, graphs, races, change, end, new Notes(), new PastLosses());
  }

  private List<Loss> losses(Pass pass, Difference difference) {
    if (!difference.before.isEmpty() || !difference.after.isEmpty()) {
      String main =
          events.stream()
              .filter(event -> !event.event.repository().isEmpty())
              .map(event -> event.event.defaultBranch())
              .findFirst()
              .orElse("");
      new Situations(pass, difference).check(main.isEmpty() ? "main" : main);
      Set<String> seen = events.stream().map(event -> event.event.name()).collect(toSet());
      for (WorkflowFile file : difference.after) {
        file.events().keySet().stream()
            .filter(name -> !seen.contains(name) && !NEED_NO_HISTORY.contains(name))
            .filter(
                name -> difference.before.stream().noneMatch(old -> old.events().containsKey(name)))
            .forEach(
                name ->
                    pass.notes()
                        .unknown(
                            List.of(file.path(), name),
                            () ->
                                Notes.file(file.path())
                                    + ": the history has no "
                                    + name
                                    + " event, so its runs are in no figure"));
      }
    }
    return pass.losses().finish();
  }

  private Replayed run(Pass pass, Difference difference) {
    Replayed replayed = new Replayed(history);
    List<PastEvent> edited = eventsOf(difference);
    Groups groups = difference.groups(edited, pass);
    Waits.After after = waits.after();
    Frequencies frequencies = new Frequencies();
    // Settings are made as they are needed, since a large history has no room for them all.
    for (PastEvent event : edited) {
      EventReplay.Setting setting = difference.setting(event, pass.end(), pass.notes());
      if (setting == null) {
        continue;
      }
      List<RecordedAttempt> recorded = new ArrayList<>(1);
      List<ReplayedRun> runs = EventReplay.replay(setting, groups, pass, recorded::add);
      int copies = frequencies.copies(setting, runs);
      if (pass.end() == End.MIDDLE) {
        pass.losses().compare(setting, recorded, copies == 0 ? List.of() : runs);
      }
      replayed.add(setting, runs, copies, true);
      after.replace(setting, runs);
    }
    Set<PastWorkflow> assumed =
        pass.change().assumptions().keySet().stream().map(JobSeries::workflow).collect(toSet());
    for (PastEvent event : assumed.isEmpty() ? List.<PastEvent>of() : events) {
      for (PastRun run : event.runs) {
        if (assumed.contains(run.workflow()) && !difference.touches(run) && isChanged(run, pass)) {
          EventReplay.Setting setting = alone(event, run);
          List<ReplayedRun> runs = EventReplay.replay(setting, groups, pass, attempt -> {});
          replayed.add(setting, runs, 1, false);
          after.replace(setting, runs);
        }
      }
    }
    replayed.waitFor(after.summary().orElse(null));
    return replayed;
  }

  private static boolean isChanged(PastRun run, Pass pass) {
    for (PastJob job : run.jobs()) {
      if (pass.change().assumptions().containsKey(job.series())
          && !pass.timing(job).equals(Timing.asItRan(job))) {
        return true;
      }
    }
    return false;
  }

  /** One run of a workflow that the edit does not touch. */
  private EventReplay.Setting alone(PastEvent event, PastRun run) {
    List<JobGraph> graph =
        List.of(graphs.of(history.files(), run.workflow().graph().file(), event.event));
    return new EventReplay.Setting(event, List.of(run), none.mapping(graph, graph));
  }

  /** The events that may start a touched workflow, with those that only the edit makes matter. */
  private List<PastEvent> eventsOf(Difference difference) {
    if (difference.before.isEmpty() && difference.after.isEmpty()) {
      return List.of();
    }
    boolean pushes = difference.mayGain("push");
    Stream<PastEvent> implied =
        events.stream()
            .filter(event -> pushes && event.hidesPush)
            .map(event -> event.implying("push", event.event.ref()));
    return Stream.of(
            events.stream(), implied, Frequencies.newlyScheduled(difference, history, events))
        .flatMap(each -> each)
        .sorted(Comparator.comparingInt(event -> event.index))
        .toList();
  }

  /** Git is asked only once a path filter has changed, and then for all the pushes at once. */
  private Optional<List<String>> changedFiles(PushedCommit push) {
    if (changedFiles == null) {
      changedFiles =
          history
              .checkout()
              .changedFiles()
              .apply(
                  events.stream()
                      .filter(PastEvent::startsSeveral)
                      .map(event -> event.push)
                      .collect(toSet()));
    }
    return Optional.ofNullable(changedFiles.get(push));
  }
}
