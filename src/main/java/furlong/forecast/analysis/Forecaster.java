package furlong.forecast.analysis;

import static java.util.Objects.requireNonNull;

import furlong.forecast.analysis.Forecast.Basis;
import furlong.forecast.analysis.Forecast.Bill;
import furlong.history.analysis.Billing;
import furlong.history.analysis.Costs;
import furlong.history.analysis.History;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastJob;
import furlong.history.analysis.RaceEvidence;
import furlong.history.analysis.RaceVerdict.End;
import furlong.history.analysis.Spend;
import furlong.history.analysis.Tariff;
import furlong.history.analysis.Wait;
import furlong.history.analysis.Waits;
import furlong.history.analysis.Waiver;
import furlong.history.analysis.WhatIf;
import furlong.model.Results;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prices a history on the runners that its jobs have now, and on each that they could move to. */
public final class Forecaster {
  /** The name of the bill in which no job moves. */
  private static final String TODAY = "today";

  private static final Comparator<Placement> DEAREST_FIRST =
      Comparator.comparing((Placement job) -> job.month(End.MIDDLE), Spend.DEAREST_FIRST);

  private final History history;
  private final Billing billing;
  private final RaceEvidence races;
  private final Waits waits;
  private final List<Placement> today;
  private final Map<Set<List<Object>>, Forecast.PullRequestWait> waitsByMoves = new HashMap<>();

  /** A job now, and in some bill. */
  private record Move(Placement from, Placement to) {
    boolean isPriced() {
      return from.isPriced() && to.isPriced();
    }
  }

  /** The races come as {@link RaceEvidence} takes them. */
  public Forecaster(History history, List<List<Results>> races) {
    this.history = history;
    this.billing = history.billing();
    this.races = new RaceEvidence(races, billing);
    this.waits = new Waits(history);
    this.today = Placement.today(history).stream().sorted(DEAREST_FIRST).toList();
  }

  /** With no runner wanted, the options are all to which some job may move. */
  public Forecast forecast(List<String> wanted) {
    Stream<String> known =
        Stream.concat(
            billing.runners().stream(),
            today.stream().flatMap(job -> races.arms(job.job).stream()));
    Set<String> seen = new HashSet<>();
    List<Bill> options = new ArrayList<>();
    for (String runner : wanted.isEmpty() ? known.toList() : wanted) {
      if (seen.add(billing.named(runner, null).runner())) {
        List<Move> moves = movesTo(runner);
        if (!wanted.isEmpty() || moves.stream().anyMatch(move -> move.to().basis != Basis.KEPT)) {
          options.add(bill(runner, moves));
        }
      }
    }
    options.sort(
        Comparator.comparing(
            bill -> bill.figures().saving(),
            Comparator.nullsLast(Comparator.comparing(Range::value).reversed())));
    return new Forecast(
        history,
        month(today.stream(), End.MIDDLE),
        waits,
        bill(TODAY, today.stream().map(job -> new Move(job, job)).toList()),
        options);
  }

  private List<Move> movesTo(String runner) {
    // Only the waiver makes one runner's tariff differ between jobs.
    Map<@Nullable Waiver, Tariff> tariffs = new HashMap<>();
    return today.stream()
        .map(
            job ->
                new Move(
                    job,
                    job.moveTo(
                        runner,
                        tariffs.computeIfAbsent(
                            job.job.workflow().waiver(), waiver -> billing.named(runner, waiver)),
                        races)))
        .toList();
  }

  private Bill bill(String runner, List<Move> moves) {
    Predicate<Move> measured = move -> move.to().basis == Basis.MEASURED && move.isPriced();
    return new Bill(
        runner,
        figures(moves, billing::due),
        moves.stream().anyMatch(measured) ? saving(moves, measured, billing::due) : null,
        pullRequests(moves),
        moves.stream()
            .filter(move -> move.to().basis == Basis.SAME_SPEED_ASSUMED)
            .collect(
                Collectors.groupingBy(
                    move -> wantedRace(move.from(), runner),
                    LinkedHashMap::new,
                    Collectors.reducing(
                        Spend.NONE, move -> move.from().month(End.MIDDLE), Spend::plus)))
            .entrySet()
            .stream()
            .sorted(Map.Entry.comparingByValue(Spend.DEAREST_FIRST))
            .map(Map.Entry::getKey)
            .toList(),
        moves.stream().map(Forecaster::line).toList());
  }

  /** {@code race} takes one label, or the name of an arm that has several. */
  private static Forecast.WantedRace wantedRace(Placement job, String to) {
    return new Forecast.WantedRace(
        job.job.workflow(), job.job.labels().size() == 1 ? job.runner : job.tariff.runner(), to);
  }

  /** A plan's free minutes belong to no one job. */
  private static Forecast.Line line(Move move) {
    Placement to = move.to();
    return new Forecast.Line(
        to.job,
        to.runs.all().size(),
        to.runner,
        to.tariff,
        to.basis,
        to.measured,
        to.month(End.MIDDLE).seconds(),
        figures(List.of(move), Spend::cost));
  }

  /**
   * Jobs that move to a runner with no price would seem to have become free, so that has no bill.
   */
  private static Forecast.Figures figures(List<Move> moves, Function<Spend, BigDecimal> due) {
    List<Placement> jobs = moves.stream().map(Move::to).toList();
    Range waiting =
        Range.ofSeconds(
            end -> jobs.stream().mapToDouble(job -> job.monthWaitingSeconds(end)).sum());
    if (jobs.stream().noneMatch(Placement::isPriced)
        || jobs.stream().anyMatch(job -> job.basis.moves() && !job.isPriced())) {
      return new Forecast.Figures(null, null, waiting);
    }
    Costs costs = jobs.stream().map(job -> job.costs(End.MIDDLE)).reduce(Costs.NONE, Costs::plus);
    return new Forecast.Figures(
        new Forecast.Money(
            costs.history().cost(),
            Range.over(end -> due.apply(month(jobs.stream(), end))),
            costs.month().listValue(),
            costs.monthRounding().cost(),
            jobs.stream().map(Placement::monthFailed).reduce(BigDecimal.ZERO, BigDecimal::add)),
        moves.stream().anyMatch(Move::isPriced) ? saving(moves, Move::isPriced, due) : null,
        waiting);
  }

  /** What is saved if just the chosen moves are made. */
  private static Range saving(
      List<Move> moves, Predicate<Move> chosen, Function<Spend, BigDecimal> due) {
    BigDecimal now = due.apply(month(moves.stream().map(Move::from), End.MIDDLE));
    return Range.over(
        end ->
            now.subtract(
                due.apply(
                    month(
                        moves.stream().map(move -> chosen.test(move) ? move.to() : move.from()),
                        end))));
  }

  private static Spend month(Stream<Placement> jobs, End end) {
    return jobs.map(job -> job.month(end)).reduce(Spend.NONE, Spend::plus);
  }

  private Forecast.@Nullable PullRequestWait pullRequests(List<Move> moves) {
    if (waits.today().isEmpty()) {
      return null;
    }
    Map<JobSeries, Placement> moved =
        moves.stream()
            .map(Move::to)
            .filter(job -> job.basis.moves())
            .collect(Collectors.toMap(job -> job.job, job -> job));
    // Unraced runners of one size all move the same jobs in the same way.
    return waitsByMoves.computeIfAbsent(
        moved.values().stream()
            .map(job -> List.<Object>of(job.job, Optional.ofNullable(job.measured)))
            .collect(Collectors.toSet()),
        unseen -> replayWaits(moved));
  }

  private Forecast.PullRequestWait replayWaits(Map<JobSeries, Placement> moved) {
    Map<End, Wait> at = new EnumMap<>(End.class);
    for (End end : End.values()) {
      WhatIf change =
          run -> {
            Placement job = moved.get(run.past().series().current());
            return job == null ? run : job.replay(run, end);
          };
      at.put(
          end,
          waits
              .after(
                  change,
                  moved.values().stream().flatMap(job -> job.runs.all().stream()).map(PastJob::run))
              .orElseThrow());
    }
    return new Forecast.PullRequestWait(
        Range.ofSeconds(end -> requireNonNull(at.get(end)).medianSeconds()),
        Range.ofSeconds(end -> requireNonNull(at.get(end)).p90Seconds()));
  }
}
