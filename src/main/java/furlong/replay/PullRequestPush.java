package furlong.replay;

import furlong.history.analysis.History;
import furlong.history.analysis.PastRun;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The runs, of any workflow, that one push to a pull request started. It is equal only to itself.
 */
final class PullRequestPush {

  private final PastRun first;
  private final List<PastRun> runs = new ArrayList<>(2);
  private long at;

  private record Branch(String repository, String head) {}

  private PullRequestPush(PastRun first) {
    this.first = first;
    this.at = first.created();
  }

  /**
   * Every push whose checks somebody waited for. One that was replaced by a newer push before its
   * checks ended is left out, whether or not they were cancelled.
   */
  static List<PullRequestPush> waitedFor(History history) {
    Map<Branch, List<PastRun>> byBranch = new HashMap<>();
    history
        .runs()
        .filter(
            run ->
                run.checksPullRequest()
                    || (run.isOn("push") && !Boolean.TRUE.equals(run.onDefaultBranch())))
        .forEach(
            run ->
                byBranch
                    .computeIfAbsent(
                        new Branch(run.workflow().repository(), run.head()),
                        unseen -> new ArrayList<>(2))
                    .add(run));
    List<PullRequestPush> waited = new ArrayList<>();
    for (List<PastRun> runs : byBranch.values()) {
      List<PullRequestPush> pushes = pushes(runs);
      for (int i = 0; i < pushes.size(); i++) {
        if (i + 1 == pushes.size() || !pushes.get(i).isOvertakenBy(pushes.get(i + 1))) {
          waited.add(pushes.get(i));
        }
      }
    }
    waited.sort(
        Comparator.comparingLong(PullRequestPush::at).thenComparingLong(push -> push.first.id()));
    return waited;
  }

  /** The pushes to one branch, oldest first. */
  private static List<PullRequestPush> pushes(List<PastRun> runs) {
    runs.sort(Comparator.comparingLong(PastRun::created).thenComparingLong(PastRun::id));
    List<PullRequestPush> pushes = new ArrayList<>();
    Map<String, PullRequestPush> byCommit = new HashMap<>();
    for (PastRun run : runs) {
      if (run.checksPullRequest() && !byCommit.containsKey(commit(run))) {
        pushes.add(new PullRequestPush(run));
        byCommit.put(commit(run), pushes.get(pushes.size() - 1));
      }
    }
    for (PastRun run : runs) {
      PullRequestPush push = byCommit.get(commit(run));
      if (push != null
          && Math.abs(run.created() - push.first.created()) <= PastEvent.TOGETHER_SECONDS) {
        push.runs.add(run);
        push.at = Math.min(push.at, run.created());
      }
    }
    return pushes;
  }

  private static String commit(PastRun run) {
    return run.commit().isEmpty() ? "run " + run.id() : run.commit();
  }

  private boolean isOvertakenBy(PullRequestPush next) {
    return first.isReplacedBy(next.first)
        && runs.stream().anyMatch(run -> !run.unfinishedAt(next.at).isEmpty());
  }

  /** In seconds since the epoch. */
  long at() {
    return at;
  }

  List<PastRun> runs() {
    return runs;
  }

  double toMonth() {
    return first.workflow().toMonth();
  }
}
