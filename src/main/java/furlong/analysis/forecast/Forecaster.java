package furlong.analysis.forecast;

import static java.util.Objects.requireNonNull;

import furlong.analysis.forecast.Forecast.Basis;
import furlong.analysis.forecast.Forecast.Bill;
import furlong.analysis.forecast.Forecast.Line;
import furlong.analysis.forecast.Forecast.Measured;
import furlong.analysis.forecast.Forecast.Money;
import furlong.analysis.forecast.Forecast.Range;
import furlong.model.Cost;
import furlong.model.Filter;
import furlong.model.ImportedJob;
import furlong.model.Measurement;
import furlong.model.Price;
import furlong.model.Results;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Takes a ledger's records one by one, and prices the imported jobs among them on each runner. */
public final class Forecaster implements Consumer<Measurement> {
  /** The name of the bill in which no job moves. */
  private static final String TODAY = "today";

  private final Filter filter;
  private final Map<List<Object>, JobHistory> jobs = new LinkedHashMap<>();
  private final Map<String, LongSummaryStatistics> moments = new HashMap<>();
  private long otherRecords;

  /** A job with its runner and its figures today. */
  private record Placed(JobHistory history, PricedRunner runner, long days, Line today) {}

  public Forecaster(Filter filter) {
    this.filter = filter;
  }

  @Override
  public void accept(Measurement record) {
    if (!filter.accepts(record)) {
      return;
    }
    ImportedJob job = record.job();
    Instant at = record.endedAt();
    if (job == null || at == null) {
      otherRecords++;
      return;
    }
    moments
        .computeIfAbsent(job.run().repository(), unseen -> new LongSummaryStatistics())
        .accept(at.getEpochSecond());
    jobs.computeIfAbsent(
            List.of(job.run().repository(), job.run().workflow(), job.name(), job.labels()),
            unseen -> new JobHistory(job))
        .add(job, record);
  }

  /**
   * The forecast for all that was taken.
   *
   * @param wanted the names of the runners to move to; if empty, all to which some job may move
   * @param races the results of past races, oldest first
   */
  public Forecast finish(List<PricedRunner> known, List<String> wanted, List<Results> races) {
    String currency = currency(new Runners(known, null));
    Runners runners = new Runners(known, currency);
    RaceRatios ratios = new RaceRatios(races, runners);
    SortedMap<String, Long> days = new TreeMap<>();
    moments.forEach(
        (repository, span) ->
            days.put(repository, Duration.ofSeconds(span.getMax() - span.getMin()).toDays() + 1));
    List<Placed> placed =
        jobs.values().stream()
            .map(
                history ->
                    place(
                        history,
                        runners.of(history.job.labels()),
                        requireNonNull(days.get(history.job.run().repository()))))
            .sorted(
                Comparator.comparing(
                    job ->
                        job.today().money() == null
                            ? BigDecimal.ONE
                            : job.today().money().monthly().value().negate()))
            .toList();
    Stream<PricedRunner> targets =
        wanted.isEmpty()
            ? Stream.concat(runners.all().stream(), ratios.raced().stream())
            : wanted.stream().map(runners::named);
    List<Bill> options =
        targets
            .distinct()
            .map(
                target ->
                    Bill.of(
                        target.name(),
                        placed.stream().map(job -> move(job, target, ratios)).toList()))
            .filter(bill -> !wanted.isEmpty() || bill.runs(line -> line.basis() != Basis.KEPT) > 0)
            .sorted(
                Comparator.comparing(
                    Bill::saving,
                    Comparator.nullsLast(Comparator.comparing(Range::value).reversed())))
            .toList();
    List<Price> prices =
        Stream.concat(
                placed.stream().map(Placed::runner),
                options.stream().map(bill -> runners.named(bill.runner())))
            .map(PricedRunner::price)
            .filter(Objects::nonNull)
            .distinct()
            .toList();
    return new Forecast(
        currency,
        days,
        Bill.of(TODAY, placed.stream().map(Placed::today).toList()),
        options,
        prices,
        otherRecords);
  }

  /** The currency in which most of the jobs are priced today. */
  private String currency(Runners runners) {
    Map<String, Long> runs = new TreeMap<>();
    for (JobHistory history : jobs.values()) {
      Price price = runners.of(history.job.labels()).price();
      if (price != null) {
        runs.merge(price.currency(), history.runs(), Long::sum);
      }
    }
    return runs.isEmpty()
        ? Cost.USD
        : Collections.max(runs.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  private static Placed place(JobHistory history, PricedRunner runner, long days) {
    ImportedJob job = history.job;
    String labels = job.labels().isEmpty() ? runner.name() : String.join(",", job.labels());
    Money money = runner.price() == null ? null : history.money(runner.price(), Range.ONE, days);
    return new Placed(
        history,
        runner,
        days,
        new Line(
            new Forecast.JobName(job.run().repository(), job.run().workflow(), job.name(), labels),
            history.runs(),
            labels,
            Basis.KEPT,
            null,
            money,
            money == null ? null : Range.ZERO,
            history.waitingSeconds(Range.ONE, days)));
  }

  private static Line move(Placed job, PricedRunner target, RaceRatios ratios) {
    Line today = job.today();
    if (job.runner().equals(target)) {
      return today;
    }
    RaceRatios.Verdict verdict = ratios.of(job.history().job, job.runner(), target).orElse(null);
    if (verdict instanceof RaceRatios.Verdict.Failed) {
      return new Line(
          today.job(),
          today.runs(),
          today.runner(),
          Basis.FAILED_THERE,
          null,
          today.money(),
          today.saving(),
          today.waitingSeconds());
    }
    Measured measured =
        verdict instanceof RaceRatios.Verdict.Passed passed ? passed.measured() : null;
    if (measured == null && !job.runner().isLike(target)) {
      return today;
    }
    Money money =
        target.price() == null
            ? null
            : job.history()
                .money(
                    target.price(), measured == null ? Range.ONE : measured.running(), job.days());
    return new Line(
        today.job(),
        today.runs(),
        target.name(),
        measured == null ? Basis.SAME_SPEED_ASSUMED : Basis.MEASURED,
        measured,
        money,
        money == null || today.money() == null
            ? null
            : saving(today.money().monthly().value(), money.monthly()),
        job.history()
            .waitingSeconds(measured == null ? Range.ONE : measured.waiting(), job.days()));
  }

  private static Range saving(BigDecimal today, Range then) {
    return new Range(
        today.subtract(then.value()), today.subtract(then.high()), today.subtract(then.low()));
  }
}
