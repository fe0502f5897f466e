package furlong.replay;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.history.analysis.History;
import furlong.history.analysis.PastRun;
import furlong.model.PushedCommit;
import furlong.workflow.Event;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One thing that happened in a repository, with the runs that it started. It is equal only to
 * itself.
 */
final class PastEvent {
  /** A run that begins further from the first was started by something else, such as a label. */
  static final long TOGETHER_SECONDS = 120;

  private static final Set<String> START_SEVERAL =
      Set.of("push", "pull_request", "pull_request_target", "merge_group");
  private static final String OTHER_ACTIVITY = "labeled";

  final Event event;
  final PushedCommit push;
  final List<PastRun> runs;

  /** The run that dates it, and stands for it as evidence. */
  final PastRun first;

  /** Its place among the history's events. */
  final int index;

  /** Whether it is a pull request's new commit whose push started no run that is known. */
  boolean hidesPush;

  private PastEvent(Event event, PushedCommit push, List<PastRun> runs, PastRun first, int index) {
    this.event = event;
    this.push = push;
    this.runs = runs;
    this.first = first;
    this.index = index;
  }

  /** All of a history's, oldest first. */
  static List<PastEvent> of(History history) {
    Map<String, String> defaultBranches = new HashMap<>();
    history.repositories().forEach(name -> defaultBranches.put(name, defaultBranch(history, name)));
    List<PastEvent> events = new ArrayList<>();
    Map<List<String>, PastEvent> latest = new HashMap<>();
    Set<String> pushed = new HashSet<>();
    history
        .runs()
        .sorted(Comparator.comparingLong(PastRun::created).thenComparingLong(PastRun::id))
        .forEachOrdered(
            run -> {
              String name = requireNonNullElse(run.event(), "");
              List<String> lane = List.of(run.workflow().repository(), name, run.head());
              PastEvent last = latest.get(lane);
              if (last != null && START_SEVERAL.contains(name) && last.alsoStarted(run)) {
                last.runs.add(run);
                return;
              }
              String before =
                  last == null || last.first.commit().equals(run.commit())
                      ? null
                      : last.first.commit();
              boolean tag = name.equals("push") && history.checkout().tags().contains(run.branch());
              String main = requireNonNull(defaultBranches.get(lane.get(0)));
              Event event =
                  new Event(
                      name,
                      activity(run, last),
                      run.branch(),
                      tag,
                      run.isFromFork(),
                      run.head(),
                      main,
                      run.commit(),
                      repositoryOf(run, history),
                      main,
                      run.id());
              PastEvent made =
                  new PastEvent(
                      event,
                      new PushedCommit(run.commit(), name.equals("push") ? before : null),
                      new ArrayList<>(List.of(run)),
                      run,
                      events.size());
              events.add(made);
              latest.put(lane, made);
              if (name.equals("push")) {
                pushed.add(run.commit());
              }
            });
    for (PastEvent each : events) {
      each.hidesPush =
          each.event.name().equals("pull_request")
              && each.event.bringsCode()
              && !each.event.fork()
              && pushed.add(each.first.commit());
    }
    return events;
  }

  /** A schedule runs on no other branch than the default one. Empty if nothing tells. */
  static String defaultBranch(History history, String repository) {
    return history.workflows().stream()
        .filter(workflow -> workflow.repository().equals(repository))
        .flatMap(workflow -> workflow.runs().stream())
        .filter(run -> Boolean.TRUE.equals(run.onDefaultBranch()) || run.isOn("schedule"))
        .max(Comparator.comparingLong(PastRun::created))
        .map(PastRun::branch)
        .orElse(history.checkout().defaultBranch());
  }

  /** An event of another name at the same moment, which started no run that is known. */
  PastEvent implying(String name, String ref) {
    return new PastEvent(
        new Event(
            name,
            "",
            ref,
            false,
            false,
            ref,
            event.base(),
            event.commit(),
            event.repository(),
            event.defaultBranch(),
            -event.id()),
        push,
        List.of(),
        first,
        index);
  }

  private static String repositoryOf(PastRun run, History history) {
    return run.workflow().isInferred() && history.hasSeveralRepositories()
        ? ""
        : history.checkout().repository();
  }

  private boolean alsoStarted(PastRun run) {
    return run.created() - first.created() <= TOGETHER_SECONDS
        && !run.commit().isEmpty()
        && run.commit().equals(first.commit())
        && runs.stream()
            .noneMatch(other -> other.workflow().graph().file() == run.workflow().graph().file());
  }

  /**
   * GitHub does not record it, so it is what the order of the runs and the workflow's trigger
   * allow.
   */
  private static String activity(PastRun run, @Nullable PastEvent last) {
    if (!run.checksPullRequest() || run.event() == null) {
      return "";
    }
    String likely =
        last == null
            ? Event.OPENED
            : last.first.commit().equals(run.commit()) ? OTHER_ACTIVITY : Event.SYNCHRONIZE;
    List<String> allowed =
        Event.activities(run.workflow().graph().file().root().get("on").get(run.event()));
    return allowed.contains(likely) || allowed.isEmpty()
        ? likely
        : allowed.stream()
            .filter(other -> !other.equals(Event.OPENED) && !other.equals(Event.SYNCHRONIZE))
            .filter(other -> likely.equals(OTHER_ACTIVITY))
            .findFirst()
            .orElse(allowed.get(0));
  }

  /** Whether every workflow with such a trigger sees it, as they do not another's schedule. */
  boolean startsSeveral() {
    return START_SEVERAL.contains(event.name());
  }
}
