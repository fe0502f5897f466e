package furlong.report.history;

import furlong.analysis.forecast.Forecast;
import furlong.analysis.forecast.Forecast.Basis;
import furlong.analysis.forecast.Forecast.Bill;
import furlong.analysis.forecast.Forecast.Line;
import furlong.analysis.forecast.Forecast.Money;
import furlong.report.Format;
import furlong.report.Table;
import furlong.report.Table.Column;
import furlong.report.TableEntry;
import furlong.report.Units;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The tables of a forecast's jobs and prices. */
record ForecastTables(Forecast forecast) {
  private static final int DEAREST = 10;
  private static final int MOST_ROWS = 100;

  Table dearest() {
    List<List<TableEntry>> rows = new ArrayList<>();
    for (Line line : forecast.today().lines()) {
      Money money = line.money();
      if (money != null && rows.size() < DEAREST) {
        rows.add(
            List.of(
                name(line),
                TableEntry.text(line.runner()),
                TableEntry.count(line.runs()),
                value(money.monthly().value()),
                value(money.rounding()),
                value(money.failed())));
      }
    }
    return new Table(
        "The dearest jobs today",
        List.of(
            Column.text("Job"),
            Column.text("Runner"),
            Column.number("Runs"),
            Column.number("A month"),
            Column.number("Rounding"),
            Column.number("Failed runs")),
        rows);
  }

  Optional<Table> unpriced() {
    return listing(
        "Jobs without a price in "
            + forecast.currency()
            + ", which are not free and not in the bill",
        List.of(
            Column.text("Job"),
            Column.text("Runner"),
            Column.number("Runs"),
            Column.number("Waiting a month")),
        forecast.today().lines().stream()
            .filter(line -> line.money() == null)
            .map(
                line ->
                    List.of(
                        name(line),
                        TableEntry.text(line.runner()),
                        TableEntry.count(line.runs()),
                        TableEntry.seconds(line.waitingSeconds().value().doubleValue())))
            .toList());
  }

  Optional<Table> measured() {
    List<List<TableEntry>> rows = new ArrayList<>();
    for (Bill bill : forecast.options()) {
      for (Line line : bill.lines()) {
        Forecast.Measured race = line.measured();
        if (race != null) {
          rows.add(
              List.of(
                  name(line),
                  TableEntry.text(bill.runner()),
                  ForecastReport.shown(race.running(), ratio -> Units.ratio(ratio.doubleValue())),
                  TableEntry.text(Units.count(race.rounds(), "round") + " on " + race.date())));
        } else if (line.basis() == Basis.FAILED_THERE) {
          rows.add(
              List.of(
                  name(line),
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
        : Optional.of(new Table(caption + part, columns, rows.stream().limit(MOST_ROWS).toList()));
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

  private TableEntry name(Line line) {
    Forecast.JobName job = line.job();
    return TableEntry.text(
        (forecast.days().size() > 1 ? job.repository() + ": " : "")
            + (job.workflow().isEmpty() ? "" : job.workflow() + " / ")
            + job.name());
  }

  private TableEntry value(BigDecimal amount) {
    return TableEntry.money(amount, forecast.currency());
  }
}
