package furlong.audit.analysis;

import static furlong.audit.analysis.AuditScope.about;
import static furlong.audit.analysis.AuditScope.count;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import furlong.history.analysis.JobFamily;
import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastWorkflow;
import furlong.history.analysis.Tariff;
import furlong.model.Price;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Seconds of work are billed as a minute, which a slim runner sells for a third of the price. */
final class RoundedUpJobs implements ActionFinder {
  private static final String SLIM = "ubuntu-slim";

  /** It has one vCPU for two, so its jobs are replayed at half the speed. */
  private static final double SLOWDOWN = 2;

  /** At that speed, such a job still takes one minute. */
  private static final int SHORT_SECONDS = 30;

  /** A slim runner stops a job after 15 minutes. */
  private static final int LONGEST_SECONDS = 300;

  /** With fewer, its normal time is not known. */
  private static final int FEWEST_SUCCESSES = 5;

  @Override
  public Stream<Proposal> find(AuditScope scope) {
    return scope
        .jobs()
        .filter(family -> fits(family, scope))
        .collect(groupingBy(JobFamily::workflow, LinkedHashMap::new, toList()))
        .entrySet()
        .stream()
        .flatMap(each -> find(each.getKey(), each.getValue(), scope).stream());
  }

  private static Optional<Proposal> find(
      PastWorkflow workflow, List<JobFamily> fitting, AuditScope scope) {
    Proposal proposal = Proposal.of("rounding", workflow, scope);
    Tariff slim = scope.billing().named(SLIM, workflow.waiver());
    RacedPatch raced = new RacedPatch(proposal, fitting, scope);
    List<JobFamily> families = fitting.stream().filter(family -> !raced.failed(family)).toList();
    if (families.isEmpty()) {
      return Optional.empty();
    }
    List<PastJob> jobs = families.stream().flatMap(JobFamily::jobs).toList();
    String reason =
        count(jobs.size(), "run")
            + " took "
            + about(jobs.stream().mapToInt(PastJob::seconds).average().orElse(0))
            + " on average, and each was billed a whole minute. ";
    if (families.stream().allMatch(raced::timedAll)) {
      proposal.raced(jobs, end -> job -> raced.apply(job, slim, end));
      reason += raced.sentence();
    } else {
      proposal.replaying(jobs, job -> job.on(slim, SLOWDOWN)).settledByItsPatch();
      reason +=
          "The figures allow for half the speed. A slim runner has fewer tools, and no Docker.";
    }
    return Optional.of(
        proposal
            .saying("Move " + scope.show(families) + " to " + SLIM, reason)
            .naming(families, scope)
            .fixedBy(
                families.stream()
                    .flatMap(family -> family.definition().stream())
                    .map(job -> new Fix.SetRunner(job.path(), job.id(), List.of(SLIM)))));
  }

  private static boolean fits(JobFamily family, AuditScope scope) {
    Tariff slim = scope.billing().named(SLIM, family.workflow().waiver());
    IntSummaryStatistics successes =
        family.jobs().filter(PastJob::succeeded).mapToInt(PastJob::seconds).summaryStatistics();
    return successes.getCount() >= FEWEST_SUCCESSES
        && successes.getAverage() <= SHORT_SECONDS
        && successes.getMax() <= LONGEST_SECONDS
        && family.series().stream()
            .allMatch(
                series ->
                    isDearer(series.current().tariff(), slim)
                        && scope.races().ofMove(series, slim).isEmpty())
        && family
            .definition()
            .map(
                job ->
                    !job.needsDocker()
                        && !job.deploys()
                        && isDearer(scope.billing().named(job.runsOn(), null), slim))
            .orElse(true);
  }

  private static boolean isDearer(Tariff runner, Tariff slim) {
    Price price = runner.price();
    Price least = slim.price();
    return price != null
        && least != null
        && runner.system() == slim.system()
        && price.provider().equals(least.provider())
        && price.arch().equals(least.arch())
        && price.perHour().compareTo(least.perHour()) > 0;
  }
}
