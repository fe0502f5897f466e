package furlong.audit.analysis;

import static furlong.audit.analysis.AuditScope.about;
import static furlong.output.Units.count;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import furlong.history.analysis.JobFamily;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastWorkflow;
import furlong.history.analysis.Tariff;
import furlong.model.Price;
import furlong.workflow.Edit;
import furlong.workflow.JobGraph;
import furlong.workflow.Leg;
import furlong.workflow.Requirements;
import furlong.workflow.RunsOn;
import furlong.workflow.Scope;
import furlong.workflow.Workflows;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Seconds of work are billed as a minute, which a slim runner sells for a third of the price. */
final class RoundedUpJobs implements ActionFinder {

  /**
   * The slim runner has one vCPU where the usual one has two, so its jobs are replayed at half the
   * speed.
   */
  private static final double SLOWDOWN = 2;

  /** At that speed, such a job still takes one minute. */
  private static final int SHORT_SECONDS = 30;

  /** A slim runner stops a job after 15 minutes. */
  private static final int LONGEST_SECONDS = 300;

  /** A job needs this many successes before its usual time is trusted. */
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
    Tariff slim = scope.billing().named(RunsOn.SLIM, workflow.waiver());
    RacedPatch raced = new RacedPatch(proposal, fitting, scope);
    List<JobFamily> untried = fitting.stream().filter(family -> !raced.failed(family)).toList();
    // Jobs that cannot move are proposed only where none can, so that their saving is still shown.
    List<JobFamily> movable = untried.stream().filter(family -> canMove(family, scope)).toList();
    List<JobFamily> families = movable.isEmpty() ? untried : movable;
    Stream<JobSeries> series = families.stream().flatMap(family -> family.series().stream());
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
      proposal.assuming(series, raced.on(slim)).restingOn(ActionBasis.RACED);
      reason += raced.sentence();
    } else {
      proposal.assuming(series, (job, end) -> job.on(slim, SLOWDOWN)).settledByItsPatch();
      reason +=
          "The figures allow for half the speed. A slim runner has fewer tools, and no Docker.";
    }
    return Optional.of(
        proposal
            .saying("Move " + scope.show(families) + " to " + RunsOn.SLIM, reason)
            .naming(families)
            .editing(families.stream().flatMap(RoundedUpJobs::edits))
            .doubting(
                families.stream()
                    .flatMap(family -> family.definition().flatMap(Leg::publishes).stream())
                    .findFirst()));
  }

  private static Stream<Edit> edits(JobFamily family) {
    return family.entries().stream()
        .flatMap(job -> Edit.runner(job, List.of(RunsOn.SLIM)).stream());
  }

  private static boolean canMove(JobFamily family, AuditScope scope) {
    return family
        .definition()
        .map(
            leg -> {
              Workflows moved = Edit.apply(edits(family).toList(), scope.history().files());
              JobGraph graph =
                  new JobGraph(
                      moved,
                      moved.file(leg.job().graph().file().path()).orElseThrow(),
                      Scope.EMPTY);
              return leg.publishes().isEmpty()
                  && graph
                      .legs()
                      .filter(each -> each.job().path().equals(leg.job().path()))
                      .allMatch(
                          each ->
                              Requirements.unmetBy(each).size()
                                  <= Requirements.unmetBy(leg).size());
            })
        .orElse(true);
  }

  private static boolean fits(JobFamily family, AuditScope scope) {
    Tariff slim = scope.billing().named(RunsOn.SLIM, family.workflow().waiver());
    IntSummaryStatistics successes =
        family.jobs().filter(PastJob::succeeded).mapToInt(PastJob::seconds).summaryStatistics();
    return successes.getCount() >= FEWEST_SUCCESSES
        && successes.getAverage() <= SHORT_SECONDS
        && successes.getMax() <= LONGEST_SECONDS
        && family.series().stream()
            .allMatch(
                series ->
                    isDearer(series.today(), slim) && scope.races().ofMove(series, slim).isEmpty())
        && edits(family).count() == family.entries().size()
        && edits(family).noneMatch(scope::isTaken);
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
