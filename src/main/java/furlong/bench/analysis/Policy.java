package furlong.bench.analysis;

import static java.util.Objects.requireNonNull;

import furlong.model.Spread;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** What {@code bench check} asks of every group. */
public record Policy(int minSamples, int maxFailures, Duration maxP95RunnerTotal) {
  /** Why a check fails that has no group to apply to. */
  public static final String NO_MATCH = "no_matching_observations";

  public int requiredRunnerTotalSamples() {
    return Math.max(minSamples, Spread.FEWEST_FOR_P95);
  }

  public boolean passes(LedgerSummary summary) {
    return summary.matched() > 0 && failing(summary) == 0;
  }

  public long failing(LedgerSummary summary) {
    return summary.groups().stream().filter(group -> !reasons(group).isEmpty()).count();
  }

  /** Every reason why the group fails, in crabbox's words and order, and then Furlong's own. */
  public List<String> reasons(GroupSummary group) {
    List<String> reasons = new ArrayList<>();
    if (group.successes() < minSamples) {
      reasons.add("insufficient_successful_samples");
    }
    if (group.failures() > maxFailures) {
      reasons.add("max_failures_exceeded");
    }
    if (group.runnerTotal().n() < requiredRunnerTotalSamples()) {
      reasons.add("insufficient_runner_total_samples");
    }
    Long p95 = group.runnerTotal().p95Ms();
    if (p95 == null) {
      reasons.add("missing_p95_runner_total");
    } else if (p95 > maxP95RunnerTotal.toMillis()) {
      reasons.add("p95_runner_total_exceeded");
    } else if (isExceededByNewestCommit(group)) {
      reasons.add("newest_commit_p95_runner_total_exceeded");
    }
    return reasons;
  }

  /**
   * Whether the group's newest commit has the samples to be held to the limit alone, and exceeds
   * it.
   */
  public boolean isExceededByNewestCommit(GroupSummary group) {
    Spread newest = group.newestRunnerTotal();
    return newest.n() >= requiredRunnerTotalSamples()
        && requireNonNull(newest.p95Ms()) > maxP95RunnerTotal.toMillis();
  }
}
