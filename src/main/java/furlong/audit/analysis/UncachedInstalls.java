package furlong.audit.analysis;

import static furlong.audit.analysis.AuditScope.about;
import static java.util.Objects.requireNonNull;

import furlong.history.analysis.JobFamily;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastJob;
import furlong.history.analysis.WhatIf;
import furlong.workflow.WorkflowOutline;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** An install step is a large share of a job, and its set-up action has no cache. */
final class UncachedInstalls implements ActionFinder {
  private static final double LARGE_SHARE = 0.15;

  /** Restoring a cache takes some seconds too. */
  private static final double SHORTEST_SECONDS = 20;

  @Override
  public Stream<Proposal> find(AuditScope scope) {
    // What is released should not be built from a cache that another run could have written.
    return scope
        .jobs()
        .flatMap(
            family ->
                family.definition().stream()
                    .filter(job -> !job.uncached().isEmpty() && !job.deploys())
                    .flatMap(job -> find(family, job, scope).stream()));
  }

  private static Optional<Proposal> find(
      JobFamily family, WorkflowOutline.Job job, AuditScope scope) {
    Map<JobSeries, Double> install = new HashMap<>();
    double installing = 0;
    double running = 0;
    for (JobSeries series : family.series()) {
      double seconds = series.meanSeconds(job.installSteps());
      install.put(series, seconds);
      installing += seconds * series.jobs().size();
      running += series.meanSuccessSeconds() * series.jobs().size();
    }
    double mean = installing / family.jobs().count();
    if (mean < SHORTEST_SECONDS || installing < LARGE_SHARE * running) {
      return Optional.empty();
    }
    String advice = "Turn on the cache of " + job.uncached() + " in " + scope.show(family);
    String reason =
        "Installing takes "
            + about(mean)
            + ", which is "
            + Math.round(100 * installing / running)
            + "% of the job. ";
    Proposal proposal =
        Proposal.ofJob("uncached", family.workflow(), family.name(), scope)
            .fixedBy(Stream.of(new Fix.EnableCache(job.path(), job.id())));
    RacedPatch raced = new RacedPatch(proposal, List.of(family), scope);
    if (raced.failed(family)) {
      return Optional.empty();
    } else if (!raced.timed().isEmpty()) {
      List<PastJob> jobs =
          raced.timed().keySet().stream().flatMap(series -> series.jobs().stream()).toList();
      return Optional.of(
              proposal
                  .saying(advice, reason + raced.sentence())
                  .raced(jobs, end -> each -> raced.apply(each, each.tariff(), end)))
          .filter(
              found -> raced.timed().values().stream().anyMatch(race -> race.running().high() < 1));
    }
    WhatIf noInstall =
        each ->
            each.cutAt(
                Math.max(0, each.seconds() - requireNonNull(install.get(each.past().series()))));
    return Optional.of(
        proposal
            .saying(advice, reason + "A cache saves only the part that is downloading.")
            .atBest(family.jobs().toList(), noInstall)
            .settledByItsPatch());
  }
}
