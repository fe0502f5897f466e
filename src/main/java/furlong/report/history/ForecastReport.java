package furlong.report.history;

import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.analysis.forecast.Forecast;
import furlong.analysis.forecast.Forecast.Basis;
import furlong.analysis.forecast.Forecast.Bill;
import furlong.analysis.forecast.Forecast.Money;
import furlong.analysis.forecast.Forecast.Range;
import furlong.report.Axis;
import furlong.report.Block;
import furlong.report.Chart;
import furlong.report.Document;
import furlong.report.Format;
import furlong.report.Report;
import furlong.report.Sheet;
import furlong.report.Table;
import furlong.report.Table.Column;
import furlong.report.TableEntry;
import furlong.report.Units;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.Function;
import java.util.stream.Stream;

/** A forecast as a report. */
public record ForecastReport(Forecast forecast) implements Report {
  private static final int WEEK = 7;

  @Override
  public Object json() {
    ObjectNode json = ForecastData.json(forecast);
    caveats().forEach(json.putArray("caveats")::add);
    return json;
  }

  @Override
  public Sheet sheet() {
    return ForecastData.sheet(forecast);
  }

  @Override
  public Document document(Format format) {
    if (forecast.today().lines().isEmpty()) {
      return new Document(
          "Forecast",
          "There are no imported jobs to price. Add them with `furlong import`.",
          List.of(),
          List.of());
    }
    List<Bill> bills =
        Stream.concat(Stream.of(forecast.today()), forecast.options().stream()).toList();
    ForecastTables tables = new ForecastTables(forecast);
    List<Block> blocks = new ArrayList<>();
    if (format == Format.HTML && forecast.today().money() != null) {
      blocks.add(chart(bills));
    }
    blocks.add(
        new Table(
                "A month, if every job that can move does",
                List.of(
                    Column.text("Runner"),
                    Column.number("Bill"),
                    Column.number("Saving"),
                    Column.number("Waiting"),
                    Column.number("Runs moved"),
                    Column.number("Runs unpriced"),
                    Column.text("Speed")),
                bills.stream().map(this::row).toList())
            .withoutEmptyColumns());
    Money today = forecast.today().money();
    if (today != null) {
      blocks.add(
          new Block.Paragraph(
              "Of today's bill, "
                  + share(today.rounding(), today)
                  + " is lost to rounding, and "
                  + share(today.failed(), today)
                  + " to failed or cancelled runs. The two overlap."));
      blocks.add(tables.dearest());
    }
    tables.unpriced().ifPresent(blocks::add);
    tables.measured().ifPresent(blocks::add);
    if (!forecast.prices().isEmpty()) {
      blocks.add(new Block.Details("List prices", List.of(tables.prices(format))));
    }
    return new Document("Forecast", headline(), blocks, caveats());
  }

  private String headline() {
    Bill today = forecast.today();
    if (today.money() == null) {
      return "None of these jobs ran on a runner with a known price, so today's bill is unknown. Add their labels to pricing.toml.";
    }
    long unpriced = today.runs(line -> line.money() == null);
    String now =
        (Collections.min(forecast.days().values()) < WEEK
                ? "Going by only " + history() + ", at"
                : "At")
            + " list prices, these jobs cost "
            + money(today.money().monthly().value())
            + " a month"
            + (unpriced == 0
                ? "."
                : ", not counting " + Units.count(unpriced, "job run") + " without a price.");
    Bill best = forecast.options().isEmpty() ? today : forecast.options().get(0);
    Range saving = best.saving();
    return saving == null || saving.value().signum() <= 0
        ? now + " No other runner shown would cost less."
        : now
            + " Moving to "
            + best.runner()
            + " would save "
            + shown(saving, this::money).text()
            + " a month: "
            + speed(best)
            + ".";
  }

  private String history() {
    LongSummaryStatistics days =
        forecast.days().values().stream().mapToLong(Long::longValue).summaryStatistics();
    return (days.getMin() < days.getMax() ? days.getMin() + " to " : "")
        + Units.count(Math.max(0, days.getMax()), "day")
        + " of history";
  }

  private List<String> caveats() {
    List<String> caveats = new ArrayList<>();
    caveats.add(
        "These are list prices, before free minutes, plans and discounts. A public repository pays nothing for GitHub's standard runners.");
    caveats.add(
        "A month is 30 days, scaled from "
            + history()
            + (forecast.days().size() > 1 ? " for each repository." : "."));
    caveats.add(
        "Waiting adds up each job's time from its creation to its end, so jobs that run side by side all count.");
    if (forecast.options().stream()
        .anyMatch(bill -> bill.runs(line -> line.basis() == Basis.SAME_SPEED_ASSUMED) > 0)) {
      caveats.add(
          "Where the same speed is assumed, nothing was measured, and no interval allows for that. `furlong race` measures it.");
    }
    if (forecast.options().stream()
        .anyMatch(bill -> bill.runs(line -> line.basis() == Basis.MEASURED) > 0)) {
      caveats.add(
          "A race measures warm reruns of one commit. A bill's interval puts all its jobs at the same end of theirs.");
    }
    if (forecast.otherRecords() > 0) {
      caveats.add(
          "Left out, as they are not imported jobs: "
              + Units.count(forecast.otherRecords(), "record")
              + ".");
    }
    return caveats;
  }

  private List<TableEntry> row(Bill bill) {
    boolean today = bill.equals(forecast.today());
    long unpriced = bill.runs(line -> line.money() == null);
    return List.of(
        TableEntry.text(bill.runner()),
        bill.money() == null
            ? TableEntry.text("unknown")
            : shown(bill.money().monthly(), this::money),
        today || bill.saving() == null ? TableEntry.ABSENT : shown(bill.saving(), this::money),
        shown(bill.waitingSeconds(), seconds -> Units.seconds(seconds.doubleValue())),
        today ? TableEntry.ABSENT : TableEntry.count(bill.runs(line -> line.basis().moves())),
        unpriced == 0 ? TableEntry.ABSENT : TableEntry.count(unpriced),
        today ? TableEntry.ABSENT : TableEntry.text(speed(bill)));
  }

  private static String speed(Bill bill) {
    long measured = bill.runs(line -> line.basis() == Basis.MEASURED);
    long assumed = bill.runs(line -> line.basis() == Basis.SAME_SPEED_ASSUMED);
    if (measured == 0) {
      return assumed == 0 ? "no job can move here" : ForecastData.words(Basis.SAME_SPEED_ASSUMED);
    }
    return assumed == 0
        ? "measured"
        : "measured for "
            + Units.count(measured, "job run")
            + ", same speed assumed for "
            + Units.count(assumed);
  }

  private Chart chart(List<Bill> bills) {
    List<Chart.Lane> lanes = new ArrayList<>();
    double most = 0;
    for (Bill bill : bills) {
      Money money = bill.money();
      if (money != null) {
        Range monthly = money.monthly();
        BigDecimal used = monthly.value().subtract(money.rounding());
        List<Chart.Mark> marks = new ArrayList<>();
        marks.add(new Chart.Bar(0, used.doubleValue(), 0, "Time used: " + money(used)));
        marks.add(
            new Chart.Bar(
                used.doubleValue(),
                monthly.value().doubleValue(),
                1,
                "Rounding: " + money(money.rounding())));
        if (!monthly.isExact()) {
          marks.add(
              new Chart.Line(monthly.low().doubleValue(), 0, monthly.high().doubleValue(), 0, 2));
        }
        lanes.add(new Chart.Lane(bill.runner(), shown(monthly, this::money).text(), null, marks));
        most = Math.max(most, monthly.high().doubleValue());
      }
    }
    boolean intervals = lanes.stream().anyMatch(lane -> lane.marks().size() > 2);
    return new Chart(
        "The monthly bill at list prices, today and on each runner.",
        Axis.fromZero("A month", most, amount -> money(BigDecimal.valueOf(amount))),
        lanes,
        intervals
            ? List.of("Time used", "Rounding", "95% interval")
            : List.of("Time used", "Rounding"));
  }

  private String share(BigDecimal part, Money whole) {
    double all = whole.monthly().value().doubleValue();
    return money(part) + (all > 0 ? " (" + Units.percent(part.doubleValue() / all) + ")" : "");
  }

  static TableEntry shown(Range range, Function<BigDecimal, String> unit) {
    String interval =
        range.isExact()
            ? ""
            : " (" + unit.apply(range.low()) + " to " + unit.apply(range.high()) + ")";
    return TableEntry.number(unit.apply(range.value()) + interval, range.value().doubleValue());
  }

  private String money(BigDecimal amount) {
    return Units.money(amount, forecast.currency());
  }
}
