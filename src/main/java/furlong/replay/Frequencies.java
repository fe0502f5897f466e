package furlong.replay;

import furlong.history.analysis.History;
import furlong.workflow.Cron;
import furlong.workflow.WorkflowFile;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** How many runs a schedule makes, where an edit changes how often it fires. */
final class Frequencies {
  private static final String SCHEDULE = "schedule";

  private final Map<List<String>, Double> ratios = new HashMap<>();

  /**
   * The part of a run that each schedule has saved up, so that a seventh of a run a day is one a
   * week.
   */
  private final Map<List<String>, Double> owed = new HashMap<>();

  /** How many times an event's replayed runs would have happened. */
  int copies(EventReplay.Setting setting, List<ReplayedRun> runs) {
    if (!setting.event().event.name().equals(SCHEDULE)
        || runs.isEmpty()
        || setting.runs().isEmpty()) {
      return 1;
    }
    WorkflowFile old = setting.runs().get(0).workflow().graph().file();
    WorkflowFile file = runs.get(0).graph.file();
    List<String> key = List.of(old.path(), file.path());
    double ratio =
        ratios.computeIfAbsent(
            key,
            unseen ->
                old.root().get("on").get(SCHEDULE).hasContentOf(file.root().get("on").get(SCHEDULE))
                        || Cron.runsADay(old) == 0
                    ? 1
                    : Cron.runsADay(file) / Cron.runsADay(old));
    double due = owed.getOrDefault(key, 0.5) + ratio;
    owed.put(key, due - Math.floor(due));
    return (int) due;
  }

  /** The firings of schedules that no workflow had before, spread over the history. */
  static Stream<PastEvent> newlyScheduled(
      Difference difference, History history, List<PastEvent> events) {
    Predicate<WorkflowFile> scheduled = file -> file.events().containsKey(SCHEDULE);
    List<WorkflowFile> added =
        difference.after.stream()
            .filter(scheduled)
            .filter(file -> history.files().file(file.path()).filter(scheduled).isEmpty())
            .toList();
    boolean moved =
        difference.before.stream().filter(scheduled).count() + added.size()
            > difference.after.stream().filter(scheduled).count();
    if (added.isEmpty() || moved || events.isEmpty()) {
      return Stream.empty();
    }
    double days =
        events.get(0).first.workflow().covered().toSeconds()
            / (double) Duration.ofDays(1).toSeconds();
    long firings =
        Math.round(days * added.stream().mapToDouble(Cron::runsADay).average().orElseThrow());
    return LongStream.range(0, firings)
        .mapToObj(n -> events.get((int) (n * events.size() / firings)))
        .map(near -> near.implying(SCHEDULE, near.event.defaultBranch()));
  }
}
