package furlong.forecast.analysis;

import static java.util.Objects.requireNonNull;

import furlong.forecast.analysis.Forecast.Basis;
import furlong.forecast.analysis.Forecast.Bill;
import furlong.history.analysis.Billing;
import furlong.history.analysis.Costs;
import furlong.history.analysis.History;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.RaceEvidence;
import furlong.history.analysis.RaceVerdict.End;
import furlong.history.analysis.Spend;
import furlong.history.analysis.Tariff;
import furlong.history.analysis.Waiver;
import furlong.replay.Assumption;
import furlong.replay.Change;
import furlong.replay.Prediction;
import furlong.replay.Replay;
import furlong.replay.Wait;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
  private final Replay replay;
  private final List<Placement> today;

  /** A job now, and in some bill. */
  private record Move(Placement from, Placement to) {
    boolean isPriced() {
      return from.isPriced() && to.isPriced();
    }
  }

  public Forecaster(Replay replay) {
    this.history = replay.history();
    this.billing = history.billing();
    this.races = replay.races();
    this.replay = replay;
    this.today = Placement.today(history).stream().sorted(DEAREST_FIRST).toList();
  }

  /** With no runner wanted, the options are all to which some job may move. */
  public Forecast forecast(List<String> wanted) {
    Stream<String> known =
        Stream.concat(
            billing.runners().stream(),
            today.stream().flatMap(job -> races.arms(job.job()).stream()));
    Set<String> seen = new HashSet<>();
    List<Bill> options = new ArrayList<>();
    for (String runner : wanted.isEmpty() ? known.toList() : wanted) {
      if (seen.add(billing.named(runner, null).runner())) {
        List<Move> moves = movesTo(runner);
        if (!wanted.isEmpty() || moves.stream().anyMatch(move -> move.to().basis() != Basis.KEPT)) {
          options.add(bill(runner, moves));
        }
      }
    }
    options.sort(
        Comparator.comparing(
            bill -> bill.figures().saving(),
            Comparator.nullsLast(Comparator.comparing(Range::value).reversed())));
    return forecastOf(options);
  }

  /** The bill and the wait as they are. */
  Forecast today() {
    return forecastOf(List.of());
  }

  private Forecast forecastOf(List<Bill> options) {
    return new Forecast(
        history,
        month(today.stream(), End.MIDDLE),
        replay.waits(),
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
                            job.job().workflow().waiver(), waiver -> billing.named(runner, waiver)),
                        races)))
        .toList();
  }

  private Bill bill(String runner, List<Move> wanted) {
    Map<JobSeries, Assumption> assumptions = new HashMap<>();
    wanted.stream()
        .map(Move::to)
        .filter(job -> job.basis().moves())
        .forEach(job -> job.series().forEach(series -> assumptions.put(series, job.assumption())));
    Prediction prediction =
        replay.of(new Change(history.files(), assumptions, !assumptions.isEmpty()));
    List<Move> moves =
        wanted.stream().map(move -> new Move(move.from(), move.to().pricedBy(prediction))).toList();
    Predicate<Move> measured = move -> move.to().basis() == Basis.MEASURED && move.isPriced();
    return new Bill(
        runner,
        figures(moves, billing::due),
        moves.stream().anyMatch(measured) ? saving(moves, measured, billing::due) : null,
        pullRequests(prediction),
        moves.stream()
            .filter(move -> move.to().basis() == Basis.SAME_SPEED_ASSUMED)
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
        job.job().workflow(),
        job.job().labelsToday().size() == 1 ? job.runner() : job.tariff().runner(),
        to);
  }

  /** A plan's free minutes belong to no one job. */
  private static Forecast.Line line(Move move) {
    Placement to = move.to();
    return new Forecast.Line(
        to.job(),
        to.runs(),
        to.runner(),
        to.tariff(),
        to.basis(),
        to.measured(),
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
            end -> jobs.stream().mapToDouble(job -> job.at(end).monthWaitingSeconds()).sum());
    if (jobs.stream().noneMatch(Placement::isPriced)
        || jobs.stream().anyMatch(job -> job.basis().moves() && !job.isPriced())) {
      return new Forecast.Figures(null, null, waiting);
    }
    Costs costs =
        jobs.stream().map(job -> job.at(End.MIDDLE).costs()).reduce(Costs.NONE, Costs::plus);
    return new Forecast.Figures(
        new Forecast.Money(
            costs.history().cost(),
            Range.over(end -> due.apply(month(jobs.stream(), end)))
                .widenedBy(costs.month().marginOf(due.apply(costs.month()))),
            costs.month().listValue(),
            costs.monthRounding().cost(),
            jobs.stream()
                .map(job -> job.at(End.MIDDLE).monthFailed())
                .reduce(BigDecimal.ZERO, BigDecimal::add)),
        moves.stream().anyMatch(Move::isPriced) ? saving(moves, Move::isPriced, due) : null,
        waiting);
  }

  /** What is saved if just the chosen moves are made. */
  private static Range saving(
      List<Move> moves, Predicate<Move> chosen, Function<Spend, BigDecimal> due) {
    Spend now = month(moves.stream().map(Move::from), End.MIDDLE);
    Function<End, Spend> then =
        end -> month(moves.stream().map(move -> chosen.test(move) ? move.to() : move.from()), end);
    Range saving = Range.over(end -> due.apply(now).subtract(due.apply(then.apply(end))));
    return saving.widenedBy(now.minus(then.apply(End.MIDDLE)).marginOf(saving.value()));
  }

  private static Spend month(Stream<Placement> jobs, End end) {
    return jobs.map(job -> job.month(end)).reduce(Spend.NONE, Spend::plus);
  }

  private static Forecast.@Nullable PullRequestWait pullRequests(Prediction prediction) {
    Function<End, Wait> wait = end -> requireNonNull(prediction.at(end).waitAfter());
    return prediction.middle().waitAfter() == null
        ? null
        : new Forecast.PullRequestWait(
            Range.ofSeconds(end -> wait.apply(end).medianSeconds()),
            Range.ofSeconds(end -> wait.apply(end).p90Seconds()));
  }
}
