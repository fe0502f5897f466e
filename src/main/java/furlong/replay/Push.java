package furlong.replay;

import furlong.history.analysis.History;
import furlong.history.analysis.PastRun;
import furlong.model.Outcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The runs, of any workflow, that somebody waited for after one push. It is equal only to itself.
 */
final class Push {
  private final PastRun first;
  private final List<PastRun> runs = new ArrayList<>(2);
  private long at;

  private record Branch(String repository, String head) {}

  private Push(PastRun first) {
    this.first = first;
    this.at = first.created();
  }

  /**
   * Every push to a pull request whose checks somebody waited for, or else every push. One that a
   * newer push replaced before its checks ended is left out.
   */
  static List<Push> waitedFor(History history, Checks checks) {
    Map<Branch, List<PastRun>> byBranch = new HashMap<>();
    history
        .runs()
        .filter(
            run ->
                checks.opens(run)
                    || (run.isOn("push") && !Boolean.TRUE.equals(run.onDefaultBranch())))
        .filter(checks::waitsFor)
        .forEach(
            run ->
                byBranch
                    .computeIfAbsent(
                        new Branch(run.workflow().repository(), run.head()),
                        unseen -> new ArrayList<>(2))
                    .add(run));
    List<Push> waited = new ArrayList<>();
    for (List<PastRun> runs : byBranch.values()) {
      List<Push> pushes = pushes(runs, checks);
      for (int i = 0; i < pushes.size(); i++) {
        if (i + 1 == pushes.size() || !pushes.get(i).isOvertakenBy(pushes.get(i + 1))) {
          waited.add(pushes.get(i));
        }
      }
    }
    waited.sort(Comparator.comparingLong(Push::at).thenComparingLong(push -> push.first.id()));
    return waited;
  }

  /** The pushes to one branch, oldest first. */
  private static List<Push> pushes(List<PastRun> runs, Checks checks) {
    runs.sort(Comparator.comparingLong(PastRun::created).thenComparingLong(PastRun::id));
    List<Push> pushes = new ArrayList<>();
    Map<String, Push> byCommit = new HashMap<>();
    for (PastRun run : runs) {
      if (checks.opens(run) && !byCommit.containsKey(commit(run))) {
        pushes.add(new Push(run));
        byCommit.put(commit(run), pushes.get(pushes.size() - 1));
      }
    }
    for (PastRun run : runs) {
      Push push = byCommit.get(commit(run));
      if (push != null && (run.checksPullRequest() || !push.isLate(run))) {
        push.runs.add(run);
        push.at = Math.min(push.at, run.created());
      }
    }
    return pushes;
  }

  private static String commit(PastRun run) {
    return run.commit().isEmpty() ? "run " + run.id() : run.commit();
  }

  private boolean isLate(PastRun run) {
    return Math.abs(run.created() - first.created()) > PastEvent.TOGETHER_SECONDS;
  }

  /** Outside a pull request every commit counts, so only a cancellation ends the wait for one. */
  private boolean isOvertakenBy(Push next) {
    return first.isReplacedBy(next.first)
        && runs.stream()
            .flatMap(run -> run.unfinishedAt(next.at).stream())
            .anyMatch(job -> first.checksPullRequest() || job.outcome() == Outcome.CANCELLED);
  }

  /** In seconds since the epoch. */
  long at() {
    return at;
  }

  /**
   * When the wait for one of its runs began. Nobody waits for a check before a label has started
   * it.
   */
  long waitingSince(PastRun run) {
    return isLate(run) ? run.created() : at;
  }

  List<PastRun> runs() {
    return runs;
  }

  double toMonth() {
    return first.workflow().toMonth();
  }
}
