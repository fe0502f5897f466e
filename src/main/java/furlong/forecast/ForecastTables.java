package furlong.forecast;

import furlong.forecast.analysis.BillParts;
import furlong.forecast.analysis.Forecast;
import furlong.forecast.analysis.Forecast.Basis;
import furlong.forecast.analysis.Forecast.Bill;
import furlong.forecast.analysis.Forecast.Line;
import furlong.forecast.analysis.Forecast.Money;
import furlong.forecast.analysis.Range;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastWorkflow;
import furlong.history.analysis.RaceVerdict;
import furlong.history.analysis.Spend;
import furlong.output.Format;
import furlong.output.Table;
import furlong.output.Table.Column;
import furlong.output.TableEntry;
import furlong.output.Units;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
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
    List<List<TableEntry>> rows = new ArrayList<>();
    for (Line line : forecast.today().lines()) {
      Money money = line.figures().money();
      if (money != null && rows.size() < DEAREST) {
        rows.add(
            List.of(
                TableEntry.text(name(line.job())),
                TableEntry.text(line.runner()),
                value(money.monthly().value()),
                listValue(money.listValue()),
                minutes(line.monthSeconds())));
      }
    }
    return listing(
        "The dearest jobs",
        List.of(
            Column.text("Job"),
            Column.text("Runner"),
            Column.number("Cost a month"),
            Column.number("List value a month"),
            Column.number("Minutes a month")),
        rows);
  }

  Table parts(BillParts parts) {
    String by = parts.by().key();
    return listing(
            "Today's bill by " + by,
            List.of(
                Column.text(by.substring(0, 1).toUpperCase(Locale.ROOT) + by.substring(1)),
                Column.number("Cost a month"),
                Column.number("List value a month"),
                Column.number("Share"),
                Column.number("Minutes a month"),
                Column.number("Unpriced")),
            parts.parts().stream().map(this::row).toList())
        .orElseThrow();
  }

  private List<TableEntry> row(BillParts.Part part) {
    Spend month = part.costs().month();
    return List.of(
        TableEntry.text(part.name()),
        month.isUnpriced() ? TableEntry.text("no price") : value(month.cost()),
        month.isUnpriced() ? TableEntry.ABSENT : listValue(month.listValue()),
        percent(part.share()),
        minutes(month.seconds()),
        month.unpricedShare() > 0 ? percent(month.unpricedShare()) : TableEntry.ABSENT);
  }

  Optional<Table> unpriced() {
    return listing(
        "Jobs without a price in " + forecast.currency() + ", which are not in the bill",
        List.of(Column.text("Job"), Column.text("Runner"), Column.number("Minutes a month")),
        forecast.today().lines().stream()
            .filter(line -> line.figures().money() == null && line.monthSeconds() > 0)
            .map(
                line ->
                    List.of(
                        TableEntry.text(name(line.job())),
                        TableEntry.text(line.runner()),
                        minutes(line.monthSeconds())))
            .toList());
  }

  Optional<Table> measured() {
    List<List<TableEntry>> rows = new ArrayList<>();
    for (Bill bill : forecast.options()) {
      for (Line line : bill.lines()) {
        RaceVerdict.Timed race = line.measured();
        if (race != null) {
          rows.add(
              List.of(
                  TableEntry.text(name(line.job())),
                  TableEntry.text(bill.runner()),
                  shown(Range.of(race.running()), ratio -> Units.ratio(ratio.doubleValue())),
                  TableEntry.text(Units.count(race.rounds(), "round") + " on " + race.date())));
        } else if (line.basis() == Basis.FAILED_THERE) {
          rows.add(
              List.of(
                  TableEntry.text(name(line.job())),
                  TableEntry.text(bill.runner()),
                  TableEntry.ABSENT,
                  TableEntry.text("failed there, so it keeps its runner")
                      .toned(TableEntry.Tone.BAD)));
        }
      }
    }
    return listing(
        "Measured by race",
        List.of(
            Column.text("Job"),
            Column.text("Runner"),
            Column.number("Time over today's"),
            Column.text("Race")),
        rows);
  }

  private static Optional<Table> listing(
      String caption, List<Column> columns, List<List<TableEntry>> rows) {
    String part =
        rows.size() > MOST_ROWS
            ? " (" + MOST_ROWS + " of " + Units.count(rows.size()) + "; JSON and CSV have all)"
            : "";
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Table(caption + part, columns, rows.stream().limit(MOST_ROWS).toList())
                .withoutEmptyColumns());
  }

  /** A terminal has no room for the notes on what each price leaves out. */
  Table prices(Format format) {
    return new Table(
            "",
            List.of(
                Column.text("Runner"),
                Column.number("A minute"),
                Column.text("Billed by"),
                Column.text("As of"),
                Column.text("Source"),
                Column.text("Note")),
            forecast.prices().stream()
                .map(
                    price ->
                        List.of(
                            TableEntry.text(price.label()),
                            value(price.amountFor(Duration.ofMinutes(1))),
                            TableEntry.text(price.rule()),
                            TableEntry.text(price.asOf().toString()),
                            TableEntry.text(price.source()).linked(price.source()),
                            TableEntry.text(format == Format.TABLE ? null : price.note())))
                .toList())
        .withoutEmptyColumns();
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

  /** It needs a column only where GitHub waives something. */
  private TableEntry listValue(BigDecimal amount) {
    return forecast.month().waived().isEmpty() ? TableEntry.ABSENT : value(amount);
  }

  private static TableEntry minutes(double seconds) {
    return TableEntry.count(Math.round(seconds / 60));
  }

  private static TableEntry percent(@Nullable Double share) {
    return share == null ? TableEntry.ABSENT : TableEntry.number(Units.percent(share), share);
  }

  private TableEntry value(BigDecimal amount) {
    return TableEntry.money(amount, forecast.currency());
  }
}
