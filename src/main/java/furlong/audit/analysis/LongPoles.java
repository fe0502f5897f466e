package furlong.audit.analysis;

import static furlong.audit.analysis.AuditScope.about;
import static java.util.Objects.requireNonNull;

import furlong.history.analysis.Billing;
import furlong.history.analysis.JobFamily;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.Tariff;
import furlong.model.Price;
import furlong.replay.CriticalJob;
import furlong.replay.Wait;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** One job decides the wait. Some job always does, so it must outlast the others by far. */
final class LongPoles implements ActionFinder {
  private static final double MOST_PUSHES = 0.5;
  private static final double LARGE_SHARE = 1.0 / 3;
  private static final double SHORTEST_SECONDS = 300;

  /** A shorter wait is good enough, whatever decides it. */
  private static final double LONG_WAIT_SECONDS = 720;

  @Override
  public Stream<Proposal> find(AuditScope scope) {
    if (scope.usualWait().map(Wait::medianSeconds).orElse(0.0) < LONG_WAIT_SECONDS) {
      return Stream.empty();
    }
    Map<JobSeries, CriticalJob> critical = new HashMap<>();
    scope.waits().criticalJobs().forEach(job -> critical.put(job.series(), job));
    return scope.jobs().flatMap(family -> find(family, critical, scope).stream());
  }

  /** One leg of a matrix may decide alone. Where shards take turns, it is all of them. */
  private static Optional<Proposal> find(
      JobFamily family, Map<JobSeries, CriticalJob> critical, AuditScope scope) {
    List<CriticalJob> legs =
        family.series().stream()
            .map(critical::get)
            .filter(Objects::nonNull)
            .sorted(Comparator.comparingDouble(job -> -job.share()))
            .toList();
    double share = Math.min(1, legs.stream().mapToDouble(CriticalJob::share).sum());
    if (share < MOST_PUSHES) {
      return Optional.empty();
    }
    JobSeries leg = legs.get(0).series();
    JobFamily alone =
        new JobFamily(
            leg.name(),
            family.series().stream().filter(series -> series.current() == leg).toList());
    return Optional.of(alone)
        .filter(one -> legs.get(0).share() >= MOST_PUSHES)
        .flatMap(one -> propose(one, leg, legs.get(0).share(), scope))
        .or(
            () ->
                family.series().size() == alone.series().size()
                    ? Optional.empty()
                    : propose(family, leg, share, scope));
  }

  private static Optional<Proposal> propose(
      JobFamily pole, JobSeries leg, double share, AuditScope scope) {
    Wait today = scope.waits().today().orElseThrow();
    Proposal proposal =
        Proposal.ofJob("long_pole", leg.workflow(), pole.name(), scope)
            .assuming(
                pole.series().stream(),
                (job, end) ->
                    scope.waits().includes(job.past().run()) ? job.less(job.seconds()) : job)
            .restingOn(ActionBasis.NEEDS_RACE)
            .forTheWaitAlone();
    Wait without =
        requireNonNull(
            scope.replay().of(proposal.change(scope.history().files())).middle().waitAfter());
    double gain = today.medianSeconds() - without.medianSeconds();
    boolean hasOthers =
        pole.jobs()
            .flatMap(job -> scope.waits().startedWith(job.run()).stream())
            .flatMap(run -> run.jobs().stream())
            .anyMatch(job -> !pole.series().contains(job.series()));
    if (!hasOthers || gain < Math.max(SHORTEST_SECONDS, LARGE_SHARE * today.medianSeconds())) {
      return Optional.empty();
    }
    List<String> race = new ArrayList<>();
    leg.definition()
        .ifPresent(
            defined -> race.addAll(List.of("--job", defined.job().path().replaceFirst("/.*", ""))));
    race.addAll(
        List.of("--arms", leg.today().runner() + "," + larger(leg.today(), scope.billing())));
    return Optional.of(
        proposal
            .saying(
                "Speed up " + scope.show(leg.workflow(), pole.name()),
                "It decides the wait of "
                    + Math.round(100 * share)
                    + "% of pushes. Split it, or give it a larger runner: the median wait can fall by "
                    + about(gain)
                    + " before other jobs decide.")
            .settledBy(race));
  }

  /** The same seller's next size up. */
  private static String larger(Tariff runner, Billing billing) {
    Price own = runner.price();
    return billing.runners().stream()
        .map(name -> billing.named(name, null))
        .filter(other -> other.system() == runner.system())
        .flatMap(other -> Stream.ofNullable(other.price()))
        .filter(
            price ->
                own != null
                    && price.provider().equals(own.provider())
                    && price.arch().equals(own.arch())
                    && price.vcpus() > own.vcpus())
        .min(Comparator.comparingInt(Price::vcpus))
        .map(Price::label)
        .orElse("LARGER_RUNNER");
  }
}
