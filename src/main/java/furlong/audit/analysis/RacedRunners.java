package furlong.audit.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import furlong.history.analysis.Costs;
import furlong.history.analysis.JobFamily;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastWorkflow;
import furlong.history.analysis.RaceVerdict;
import furlong.history.analysis.RaceVerdict.End;
import furlong.history.analysis.Spend;
import furlong.history.analysis.Tariff;
import furlong.history.analysis.WhatIf;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A race showed a cheaper or faster runner. */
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

  /** The cheapest that is surely cheaper, else the fastest that is surely faster. */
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
          series.current().tariff().equals(target)
              ? null
              : scope.races().ofMove(series, target).orElse(null);
      if (verdict instanceof RaceVerdict.Timed timed) {
        legs.put(series, timed);
      } else if (verdict != null) {
        return Optional.empty();
      }
    }
    if (legs.isEmpty()
        || literalRunner(family, scope).filter(target.runner()::equals).isPresent()) {
      return Optional.empty();
    }
    Spend today = Costs.of(jobs(legs), WhatIf.NOTHING).month();
    Spend then = Costs.of(jobs(legs), change(legs, target, End.HIGH)).month();
    boolean priced = today.unpricedSeconds() == 0 && then.unpricedSeconds() == 0;
    return Optional.of(
        new Move(
            family,
            arm,
            legs,
            priced ? today.minus(then).cost() : BigDecimal.ZERO,
            legs.values().stream().mapToDouble(leg -> leg.waiting().high()).max().orElseThrow()));
  }

  private static Proposal propose(List<Move> moves, AuditScope scope) {
    String arm = moves.get(0).arm();
    PastWorkflow workflow = moves.get(0).family().workflow();
    Tariff target = scope.billing().named(arm, workflow.waiver());
    Map<JobSeries, RaceVerdict.Timed> legs = new LinkedHashMap<>();
    moves.forEach(move -> legs.putAll(move.legs()));
    List<JobFamily> families = moves.stream().map(Move::family).toList();
    return Proposal.ofRunner("runner", workflow, arm, scope)
        .saying(
            "Move " + scope.show(families) + " to " + scope.alias().apply("runner", arm),
            RacedPatch.sentence(legs))
        .naming(families, scope)
        .raced(jobs(legs).toList(), end -> change(legs, target, end))
        .fixedBy(
            families.stream()
                .flatMap(family -> family.definition().stream())
                .map(
                    job -> new Fix.SetRunner(job.path(), job.id(), scope.billing().labelsOf(arm))));
  }

  /** The runner that the file names today. */
  private static Optional<String> literalRunner(JobFamily family, AuditScope scope) {
    return family.definition().map(job -> scope.billing().named(job.runsOn(), null).runner());
  }

  private static WhatIf change(Map<JobSeries, RaceVerdict.Timed> legs, Tariff target, End end) {
    return job -> requireNonNull(legs.get(job.past().series())).apply(job, target, end);
  }

  private static Stream<PastJob> jobs(Map<JobSeries, RaceVerdict.Timed> legs) {
    return legs.keySet().stream().flatMap(series -> series.jobs().stream());
  }
}
