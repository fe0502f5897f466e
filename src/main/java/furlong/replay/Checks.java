package furlong.replay;

import static java.util.stream.Collectors.toSet;

import furlong.history.analysis.History;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastRun;
import furlong.model.RepositoryRules;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which runs and jobs people wait for: the required checks where those are known, and else all but
 * a bot's.
 */
final class Checks {
  /** A bot that labels or greets a pull request takes less than this. */
  private static final int BOT_SECONDS = 60;

  /** Whether the history has a pull request. If not, people wait for pushes. */
  final boolean ofPullRequests;

  private final Set<JobSeries> required;

  Checks(History history) {
    ofPullRequests = history.runs().anyMatch(PastRun::checksPullRequest);
    RepositoryRules rules = history.rules();
    required =
        rules == null || !ofPullRequests || history.hasSeveralRepositories()
            ? Set.of()
            : history
                .series()
                .filter(series -> series.isAmong(rules.requiredChecks()))
                .collect(toSet());
  }

  boolean areRequired() {
    return !required.isEmpty();
  }

  /** Whether a run shows that there was a push to wait for. */
  boolean opens(PastRun run) {
    return ofPullRequests ? run.checksPullRequest() : run.isOn("push");
  }

  boolean waitsFor(PastRun run) {
    return run.jobs().stream()
        .anyMatch(
            job ->
                areRequired()
                    ? required.contains(job.series())
                    : !run.isOn("pull_request_target")
                        || job.series().meanSuccessSeconds() >= BOT_SECONDS);
  }

  /** Whether a job of such a run counts. A new job has no series. */
  boolean waitsFor(@Nullable JobSeries job) {
    return !areRequired() || (job != null && required.contains(job));
  }
}
