package furlong.audit.analysis;

import static furlong.audit.analysis.AuditScope.about;
import static furlong.output.Units.count;

import furlong.history.analysis.JobFamily;
import furlong.history.analysis.PastJob;
import furlong.workflow.Edit;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A job ran far beyond its normal time, and did not succeed. */
final class HungJobs implements ActionFinder {
  /** A job needs this many successes before its usual time is trusted. */
  private static final int FEWEST_SUCCESSES = 5;

  private static final int STEP_MINUTES = 5;

  /** A job that is stopped at its timeout takes this long to end. */
  private static final int STOPPING_MINUTES = 6;

  @Override
  public Stream<Proposal> find(AuditScope scope) {
    return scope.jobs().flatMap(family -> find(family, scope).stream());
  }

  private static Optional<Proposal> find(JobFamily family, AuditScope scope) {
    IntSummaryStatistics successes =
        family.jobs().filter(PastJob::succeeded).mapToInt(PastJob::seconds).summaryStatistics();
    if (successes.getCount() < FEWEST_SUCCESSES) {
      return Optional.empty();
    }
    int longest = successes.getMax();
    double roomy = Math.max(longest * 1.5 / 60, longest / 60.0 + STEP_MINUTES);
    long minutes = (long) Math.ceil(roomy / STEP_MINUTES) * STEP_MINUTES;
    List<PastJob> hung = family.jobs().filter(job -> job.seconds() > minutes * 60).toList();
    int worst = hung.stream().mapToInt(PastJob::seconds).max().orElse(0);
    if (worst <= 2L * longest
        || family
            .definition()
            .filter(leg -> hasOne(leg.job().yaml().get("timeout-minutes").text(), minutes, worst))
            .isPresent()) {
      return Optional.empty();
    }
    return Optional.of(
        Proposal.ofJob("hung", family.workflow(), family.name(), scope)
            .saying(
                "Stop " + scope.show(family) + " after " + minutes + " minutes",
                count(hung.size(), "run")
                    + " went on for up to "
                    + about(worst)
                    + " without succeeding. The longest of "
                    + count(successes.getCount(), "successful run")
                    + " took "
                    + about(longest)
                    + ".")
            .editing(
                family.entries().stream()
                    .filter(job -> !job.yaml().has("uses"))
                    .map(
                        job -> Edit.set(job, "timeout-minutes", Long.toString(minutes), "runs-on")))
            // The limit of a job in another repository's workflow can only be assumed.
            .assuming(
                family.series().stream()
                    .filter(
                        series ->
                            series.leg().filter(leg -> leg.job().yaml().has("uses")).isPresent()),
                (job, end) -> job.less(Math.max(0, job.seconds() - 60.0 * minutes)))
            .detail("timeoutMinutes", minutes));
  }

  /**
   * Whether the job has a timeout that is computed, is close enough, or was set after the hangs.
   */
  private static boolean hasOne(String timeout, long wanted, int worstSeconds) {
    if (!timeout.matches("\\d{1,6}")) {
      return !timeout.isEmpty();
    }
    long has = Long.parseLong(timeout);
    return has <= 2 * wanted || worstSeconds > (has + STOPPING_MINUTES) * 60;
  }
}
