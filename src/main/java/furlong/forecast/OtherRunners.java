package furlong.forecast;

import furlong.forecast.analysis.Forecast;
import furlong.forecast.analysis.Forecast.Basis;
import furlong.forecast.analysis.Forecast.Bill;
import furlong.forecast.analysis.Forecast.Line;
import furlong.forecast.analysis.Forecast.Money;
import furlong.forecast.analysis.Range;
import furlong.history.analysis.JobFamily;
import furlong.history.analysis.JobSeries;
import furlong.output.Axis;
import furlong.output.Block;
import furlong.output.Chart;
import furlong.output.Table;
import furlong.output.TableEntry;
import furlong.output.Units;
import furlong.replay.WaitReport;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The part of a forecast that sets other runners beside today's. */
record OtherRunners(Forecast forecast) {
  private static final int MOST_NAMED = 6;
  private static final List<String> LEGEND = List.of("Measured", "Same speed assumed");

  /** The next step: the race that would settle the most promising option. */
  List<Block> nextRace() {
    if (forecast.options().stream().allMatch(bill -> bill.moved().isEmpty())) {
      return List.of(
          new Block.Paragraph(
              "A job moves only to a runner of its own system, architecture and size, unless `furlong race` has measured it on another."));
    }
    Bill next = forecast.nextToRace().orElse(null);
    if (next == null) {
      return List.of();
    }
    Range saving = next.figures().saving();
    String promise =
        saving == null || saving.high().signum() <= 0
            ? "None would cost less even then, but one may shorten the wait. This measures "
                + next.runner()
            : "The most promising is " + next.runner() + ". This measures it";
    return List.of(
        new Block.Paragraph(
            "Runners of one size differ, so an unraced one is shown from half to twice today's speed. "
                + promise
                + " on the dearest workflow that could move:"),
        Block.Code.toPaste(ForecastData.command(next.races().subList(0, 1))));
  }

  List<Block> blocks() {
    List<Block> blocks = new ArrayList<>();
    if (forecast.today().figures().money() != null) {
      blocks.add(chart());
    }
    if (!forecast.options().isEmpty()) {
      blocks.add(table());
    }
    List<Block> moves = moves();
    if (!moves.isEmpty()) {
      blocks.add(new Block.Details("Which jobs move, and how to race them", moves));
    }
    return blocks;
  }

  private Table table() {
    Predicate<Bill> today = forecast.today()::equals;
    return Table.of(forecast.bills())
        .text("Runner", Bill::runner)
        .numberEntry("Bill a month", this::monthlyBill)
        .numberEntry("Saving a month", bill -> today.test(bill) ? null : saving(bill))
        .numberEntry("Median wait", OtherRunners::medianWait)
        .text("Jobs moved", bill -> today.test(bill) ? null : basis(bill))
        .build("If every job that can move does");
  }

  private TableEntry monthlyBill(Bill bill) {
    Money money = bill.figures().money();
    return money == null ? TableEntry.text("no price") : shown(bill, money.monthly(), this::money);
  }

  private @Nullable TableEntry saving(Bill bill) {
    Range saving = bill.figures().saving();
    return saving == null ? null : shown(bill, saving, this::money);
  }

  private static @Nullable TableEntry medianWait(Bill bill) {
    Forecast.PullRequestWait wait = bill.pullRequests();
    return wait == null
        ? null
        : shown(bill, wait.median(), seconds -> WaitReport.time(seconds.doubleValue()));
  }

  /** An assumed speed gives no one figure, so only its range is shown. */
  private static TableEntry shown(Bill bill, Range range, Function<BigDecimal, String> unit) {
    return bill.lines(Basis.SAME_SPEED_ASSUMED).isEmpty() || range.isExact()
        ? ForecastTables.shown(range, unit)
        : TableEntry.number(
            unit.apply(range.low()) + " to " + unit.apply(range.high()),
            range.value().doubleValue());
  }

  private static String basis(Bill bill) {
    int measured = bill.lines(Basis.MEASURED).size();
    int assumed = bill.lines(Basis.SAME_SPEED_ASSUMED).size();
    if (measured + assumed == 0) {
      return "none can move";
    }
    return Stream.of(
            measured == 0 ? "" : Units.count(measured) + " raced",
            assumed == 0 ? "" : Units.count(assumed) + " unraced")
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining(", "));
  }

  /**
   * Which jobs could move where, and the races that would measure that. Runners that would take the
   * same jobs share a paragraph.
   */
  private List<Block> moves() {
    List<Block> blocks = new ArrayList<>();
    forecast.options().stream()
        .filter(bill -> !bill.moved().isEmpty())
        .collect(
            Collectors.groupingBy(
                bill -> bill.moved().stream().map(Line::job).toList(),
                LinkedHashMap::new,
                Collectors.toList()))
        .forEach(
            (jobs, bills) -> {
              blocks.add(
                  new Block.Paragraph(
                      Units.count(jobs.size())
                          + " of "
                          + Units.count(forecast.today().lines().size(), "job")
                          + " could move to "
                          + bills.stream().map(Bill::runner).collect(Collectors.joining(", "))
                          + ":"));
              blocks.add(new Block.Bullets(named(jobs)));
              bills.stream()
                  .flatMap(bill -> bill.races().stream().limit(1))
                  .collect(
                      Collectors.groupingBy(
                          race -> List.of(race.workflow(), race.from()),
                          LinkedHashMap::new,
                          Collectors.toList()))
                  .forEach(
                      (same, races) ->
                          blocks.addAll(
                              List.of(
                                  new Block.Paragraph("To race them:"),
                                  Block.Code.toPaste(ForecastData.command(races)))));
            });
    return blocks;
  }

  /** The names of the dearest few jobs, with the legs of a matrix as one. */
  private List<String> named(List<JobSeries> jobs) {
    ForecastTables tables = new ForecastTables(forecast);
    List<JobFamily> families = forecast.history().familiesOf(jobs);
    Stream<String> first =
        families.stream()
            .limit(MOST_NAMED)
            .map(
                each ->
                    tables.name(each.workflow(), each.name())
                        + (each.series().size() == 1
                            ? ""
                            : " (" + each.series().size() + " jobs)"));
    int rest = families.stream().skip(MOST_NAMED).mapToInt(each -> each.series().size()).sum();
    return Stream.concat(
            first,
            Stream.of(Units.count(rest) + " more, which the JSON and the CSV list")
                .filter(more -> rest > 0))
        .toList();
  }

  /** A runner with no price has no bar, and neither has one that takes no job. */
  private Chart chart() {
    List<Chart.Lane> lanes = new ArrayList<>();
    double most = 0;
    for (Bill bill : forecast.bills()) {
      Money money = bill.figures().money();
      if (money != null && (bill.equals(forecast.today()) || !bill.moved().isEmpty())) {
        Range monthly = money.monthly();
        int series = bill.lines(Basis.SAME_SPEED_ASSUMED).isEmpty() ? 0 : 1;
        List<Chart.Mark> marks =
            new ArrayList<>(
                List.of(
                    new Chart.Bar(
                        0,
                        monthly.value().doubleValue(),
                        series,
                        LEGEND.get(series) + ": " + money(monthly.value()))));
        if (!monthly.isExact()) {
          marks.add(
              new Chart.Line(
                  monthly.low().doubleValue(), 0, monthly.high().doubleValue(), 0, series));
        }
        lanes.add(
            new Chart.Lane(bill.runner(), shown(bill, monthly, this::money).text(), null, marks));
        most = Math.max(most, monthly.high().doubleValue());
      }
    }
    return new Chart(
        "The monthly bill, today and on each runner. A line is its range.",
        Axis.fromZero("A month", most, amount -> money(BigDecimal.valueOf(amount))),
        lanes,
        lanes.size() > 1 ? LEGEND : List.of());
  }

  private String money(BigDecimal amount) {
    return Units.money(amount, forecast.currency());
  }
}
