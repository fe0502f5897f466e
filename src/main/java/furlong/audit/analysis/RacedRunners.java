package furlong.audit.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import furlong.history.analysis.JobFamily;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastWorkflow;
import furlong.history.analysis.RaceVerdict;
import furlong.history.analysis.Spend;
import furlong.history.analysis.Tariff;
import furlong.replay.Assumption;
import furlong.replay.Change;
import furlong.workflow.Edit;
import furlong.workflow.Job;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Proposes to move jobs to a runner that a race showed to be cheaper or faster. */
final class RacedRunners implements ActionFinder {
  /**
   * The legs of one job that a race has timed on another runner.
   *
   * @param saved a month, at the interval's worse end
   * @param waiting the ratio of the wait, at the same end, for the leg that gains least
   */
  private record Move(
      JobFamily family,
      String arm,
      Map<JobSeries, RaceVerdict.Timed> legs,
      BigDecimal saved,
      double waiting) {
    boolean isCheaper() {
      return saved.signum() > 0;
    }
  }

  private static final Comparator<Move> BEST_LAST =
      Comparator.comparing((Move move) -> move.saved().max(BigDecimal.ZERO))
          .thenComparing(move -> -move.waiting());

  @Override
  public Stream<Proposal> find(AuditScope scope) {
    return scope
        .jobs()
        .flatMap(family -> best(family, scope).stream())
        .collect(
            groupingBy(
                move -> List.of(move.family().workflow(), move.arm()),
                LinkedHashMap::new,
                toList()))
        .values()
        .stream()
        .map(moves -> propose(moves, scope));
  }

  /**
   * A job's best move: the cheapest that is surely cheaper, or else the fastest that is surely
   * faster.
   */
  private static Optional<Move> best(JobFamily family, AuditScope scope) {
    return family.series().stream()
        .flatMap(series -> scope.races().arms(series).stream())
        .distinct()
        .flatMap(arm -> move(family, arm, scope).stream())
        .filter(move -> move.isCheaper() || move.waiting() < 1)
        .max(BEST_LAST);
  }

  private static Optional<Move> move(JobFamily family, String arm, AuditScope scope) {
    Tariff target = scope.billing().named(arm, family.workflow().waiver());
    Map<JobSeries, RaceVerdict.Timed> legs = new LinkedHashMap<>();
    for (JobSeries series : family.series()) {
      RaceVerdict verdict =
          series.today().runner().equals(target.runner())
              ? null
              : scope.races().ofMove(series, target).orElse(null);
      if (verdict instanceof RaceVerdict.Timed timed) {
        legs.put(series, timed);
      } else if (verdict != null) {
        return Optional.empty();
      }
    }
    if (legs.isEmpty()) {
      return Optional.empty();
    }
    Spend saved =
        scope
            .replay()
            .of(
                new Change(
                    scope.history().files(),
                    legs.keySet().stream()
                        .collect(
                            Collectors.toMap(series -> series, series -> change(legs, target))),
                    true))
            .high()
            .saved()
            .month();
    boolean priced =
        target.price() != null
            && legs.keySet().stream().allMatch(series -> series.today().price() != null);
    return Optional.of(
        new Move(
            family,
            arm,
            legs,
            priced ? saved.cost() : BigDecimal.ZERO,
            legs.values().stream().mapToDouble(leg -> leg.waiting().high()).max().orElseThrow()));
  }

  private static Proposal propose(List<Move> moves, AuditScope scope) {
    String arm = moves.get(0).arm();
    PastWorkflow workflow = moves.get(0).family().workflow();
    Tariff target = scope.billing().named(arm, workflow.waiver());
    Map<JobSeries, RaceVerdict.Timed> legs = new LinkedHashMap<>();
    moves.forEach(move -> legs.putAll(move.legs()));
    List<JobFamily> families = moves.stream().map(Move::family).toList();
    List<Job> jobs = families.stream().flatMap(family -> family.entries().stream()).toList();
    List<String> labels = scope.billing().labelsOf(arm);
    return Proposal.ofRunner("runner", workflow, arm, scope)
        .saying(
            "Move " + scope.show(families) + " to " + scope.history().showRunner(arm),
            RacedPatch.sentence(legs))
        .naming(families)
        .assuming(legs.keySet().stream(), change(legs, target))
        .restingOn(ActionBasis.RACED)
        .editing(jobs.stream().flatMap(job -> Edit.runner(job, labels).stream()))
        .doubting(
            jobs.stream()
                .filter(job -> Edit.runner(job, labels).isEmpty())
                .map(
                    job ->
                        job.where() + ": the runner of " + job.id() + " is not written out there")
                .findFirst());
  }

  private static Assumption change(Map<JobSeries, RaceVerdict.Timed> legs, Tariff target) {
    return (job, end) -> job.raced(requireNonNull(legs.get(job.past().series())), target, end);
  }
}
