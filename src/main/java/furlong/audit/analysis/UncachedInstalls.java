package furlong.audit.analysis;

import static furlong.audit.analysis.AuditScope.about;
import static java.util.Objects.requireNonNull;

import furlong.history.analysis.JobFamily;
import furlong.history.analysis.JobSeries;
import furlong.replay.Assumption;
import furlong.workflow.Leg;
import java.util.Arrays;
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
    return scope
        .jobs()
        .flatMap(
            family ->
                family
                    .definition()
                    .flatMap(
                        leg ->
                            MissingCache.of(leg).flatMap(cache -> find(family, leg, cache, scope)))
                    .stream());
  }

  private static Optional<Proposal> find(
      JobFamily family, Leg leg, MissingCache cache, AuditScope scope) {
    Map<JobSeries, Double> install = new HashMap<>();
    double installing = 0;
    double running = 0;
    for (JobSeries series : family.series()) {
      double seconds =
          series.meanSeconds(
              cache.installSteps().stream()
                  .flatMapToInt(step -> Arrays.stream(series.stepsNamed(step)))
                  .distinct()
                  .toArray());
      install.put(series, seconds);
      installing += seconds * series.jobs().size();
      running += series.meanSuccessSeconds() * series.jobs().size();
    }
    double mean = installing / family.jobs().count();
    if (mean < SHORTEST_SECONDS || installing < LARGE_SHARE * running) {
      return Optional.empty();
    }
    String advice = "Turn on the cache of " + cache.action() + " in " + scope.show(family);
    String reason =
        "Installing takes "
            + about(mean)
            + ", which is "
            + Math.round(100 * installing / running)
            + "% of the job. ";
    Proposal proposal =
        Proposal.ofJob("uncached", family.workflow(), family.name(), scope)
            .editing(cache.edits(leg.job()))
            // What is released should not be built from a cache that another run could have
            // written.
            .doubting(leg.publishes().map(why -> why + ", so it should not use a cache"));
    RacedPatch raced = new RacedPatch(proposal, List.of(family), scope);
    if (raced.failed(family)) {
      return Optional.empty();
    } else if (!raced.timed().isEmpty()) {

      return Optional.of(
              proposal
                  .saying(advice, reason + raced.sentence())
                  .assuming(raced.timed().keySet().stream(), raced.on(null))
                  .restingOn(ActionBasis.RACED))
          .filter(
              found -> raced.timed().values().stream().anyMatch(race -> race.running().high() < 1));
    }
    Assumption noInstall = (job, end) -> job.less(requireNonNull(install.get(job.past().series())));
    return Optional.of(
        proposal
            .saying(advice, reason + "A cache saves only the part that is downloading.")
            .assuming(family.series().stream(), noInstall)
            .restingOn(ActionBasis.NEEDS_RACE)
            .settledByItsPatch());
  }
}
