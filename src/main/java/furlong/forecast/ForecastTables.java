package furlong.forecast;

import furlong.forecast.analysis.BillParts;
import furlong.forecast.analysis.Forecast;
import furlong.forecast.analysis.Forecast.Basis;
import furlong.forecast.analysis.Forecast.Bill;
import furlong.forecast.analysis.Forecast.Line;
import furlong.forecast.analysis.Range;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastWorkflow;
import furlong.history.analysis.RaceVerdict;
import furlong.history.analysis.Spend;
import furlong.model.Price;
import furlong.output.Table;
import furlong.output.TableEntry;
import furlong.output.Units;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The tables of a forecast's jobs and prices. */
record ForecastTables(Forecast forecast, boolean severalRepositories) {
  private static final int DEAREST = 10;
  private static final int MOST_ROWS = 100;

  ForecastTables(Forecast forecast) {
    this(forecast, forecast.history().repositories().size() > 1);
  }

  Optional<Table> dearest() {
    return jobs(forecast.today().lines().stream()
            .filter(line -> line.figures().money() != null)
            .limit(DEAREST)
            .toList())
        .build("The dearest jobs")
        .ifAnyRows();
  }

  Optional<Table> unpriced() {
    List<Line> lines =
        forecast.today().lines().stream()
            .filter(line -> line.figures().money() == null && line.monthSeconds() > 0)
            .toList();
    return jobs(first(lines))
        .build(
            "Jobs without a price in "
                + forecast.currency()
                + ", which are not in the bill"
                + Table.partOf(lines.size(), MOST_ROWS))
        .ifAnyRows();
  }

  private Table.Builder<Line> jobs(List<Line> lines) {
    return Table.of(lines)
        .text("Job", line -> name(line.job()))
        .text("Runner", Line::runner)
        .number(
            "Cost a month", line -> line.figures().money(), money -> value(money.monthly().value()))
        .number(
            "List value a month",
            line -> line.figures().money(),
            money -> listValue(money.listValue()))
        .count("Minutes a month", line -> Math.round(line.monthSeconds() / 60));
  }

  Table parts(BillParts parts) {
    String by = parts.by().key();
    Function<BillParts.Part, Spend> monthOf = part -> part.costs().month();
    return Table.of(first(parts.parts()))
        .text(by.substring(0, 1).toUpperCase(Locale.ROOT) + by.substring(1), BillParts.Part::name)
        .number(
            "Cost a month",
            monthOf,
            month -> month.isUnpriced() ? TableEntry.text("no price") : value(month.cost()))
        .number(
            "List value a month",
            monthOf,
            month -> month.isUnpriced() ? TableEntry.ABSENT : listValue(month.listValue()))
        .percent("Share", BillParts.Part::share)
        .count("Minutes a month", monthOf.andThen(month -> Math.round(month.seconds() / 60)))
        .percent(
            "Unpriced",
            monthOf.andThen(month -> month.unpricedShare() > 0 ? month.unpricedShare() : null))
        .build("Today's bill by " + by + Table.partOf(parts.parts().size(), MOST_ROWS));
  }

  /** A row for each job and runner that a race has timed, or on which the job failed. */
  Optional<Table> measured() {
    record Row(Bill bill, Line line) {}
    List<Row> rows =
        forecast.options().stream()
            .flatMap(bill -> bill.lines().stream().map(line -> new Row(bill, line)))
            .filter(
                row -> row.line().measured() != null || row.line().basis() == Basis.FAILED_THERE)
            .toList();
    return Table.of(first(rows))
        .text("Job", row -> name(row.line().job()))
        .text("Runner", row -> row.bill().runner())
        .number(
            "Time over today's",
            row -> row.line().measured(),
            race -> shown(Range.of(race.running()), ratio -> Units.ratio(ratio.doubleValue())))
        .textEntry("Race", row -> race(row.line().measured()))
        .build("Measured by race" + Table.partOf(rows.size(), MOST_ROWS))
        .ifAnyRows();
  }

  private static TableEntry race(RaceVerdict.@Nullable Timed race) {
    return race == null
        ? TableEntry.text("failed there, so it keeps its runner").toned(TableEntry.Tone.BAD)
        : TableEntry.text(Units.count(race.rounds(), "round") + " on " + race.date());
  }

  private static <R> List<R> first(List<R> rows) {
    return rows.stream().limit(MOST_ROWS).toList();
  }

  Table prices() {
    return Table.of(forecast.prices())
        .text("Runner", Price::label)
        .money("A minute", forecast.currency(), price -> price.amountFor(Duration.ofMinutes(1)))
        .text("Billed by", Price::rule)
        .text("As of", price -> price.asOf().toString())
        .textEntry("Source", price -> TableEntry.text(price.source()).linked(price.source()))
        .remarks("Note", Price::note)
        .build();
  }

  String name(JobSeries job) {
    return name(job.workflow(), job.name());
  }

  String name(PastWorkflow workflow, String job) {
    return BillParts.name(workflow, severalRepositories) + " / " + job;
  }

  static TableEntry shown(Range range, Function<BigDecimal, String> unit) {
    String interval =
        range.isExact()
            ? ""
            : " (" + unit.apply(range.low()) + " to " + unit.apply(range.high()) + ")";
    return TableEntry.number(unit.apply(range.value()) + interval, range.value().doubleValue());
  }

  /**
   * A list value is shown only where GitHub waives some of the bill. Otherwise it would repeat the
   * cost.
   */
  private TableEntry listValue(BigDecimal amount) {
    return forecast.month().waived().isEmpty() ? TableEntry.ABSENT : value(amount);
  }

  private TableEntry value(BigDecimal amount) {
    return TableEntry.money(amount, forecast.currency());
  }
}
