package furlong.forecast;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.forecast.analysis.BillParts;
import furlong.forecast.analysis.Forecast;
import furlong.forecast.analysis.Forecast.Basis;
import furlong.forecast.analysis.Forecast.Bill;
import furlong.forecast.analysis.Forecast.Line;
import furlong.forecast.analysis.Forecast.Money;
import furlong.forecast.analysis.Range;
import furlong.history.BillWording;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.RaceVerdict;
import furlong.history.analysis.Spend;
import furlong.model.Price;
import furlong.output.Sheet;
import furlong.support.input.Json;
import furlong.support.process.Words;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A forecast for programs and for spreadsheets. */
final class ForecastData {
  /** One job in one bill. */
  private record Row(Bill bill, Line line) {
    @Nullable Money money() {
      return line.figures().money();
    }
  }

  private ForecastData() {}

  static ObjectNode json(Forecast forecast) {
    ObjectNode root =
        Json.MAPPER
            .createObjectNode()
            .put("schema", "furlong-forecast/1")
            .put("currency", forecast.currency());
    ArrayNode history = root.putArray("history");
    forecast
        .covered()
        .forEach(
            (repository, time) ->
                history.addObject().put("repository", repository).put("days", days(time)));
    root.put("unpricedShare", forecast.month().unpricedShare())
        .put("freeMinutes", forecast.history().billing().freeMinutes());
    BillWording.putSource(forecast.history(), root);
    ObjectNode waived = root.putObject("monthlyWaived");
    forecast
        .month()
        .waived()
        .forEach((waiver, value) -> waived.put(waiver.key(), value.stripTrailingZeros()));
    bill(forecast.today(), root.putObject("today"));
    ArrayNode options = root.putArray("options");
    forecast.options().forEach(option -> bill(option, options.addObject()));
    ArrayNode unpriced = root.putArray("unpriced");
    forecast.today().lines().stream()
        .filter(line -> line.figures().money() == null)
        .forEach(line -> job(line, unpriced.addObject()));
    ArrayNode prices = root.putArray("prices");
    for (Price price : forecast.prices()) {
      ObjectNode node =
          prices
              .addObject()
              .put("runner", price.label())
              .put("perMinute", price.amountFor(Duration.ofMinutes(1)))
              .put("rule", price.rule())
              .put("asOf", price.asOf().toString())
              .put("source", price.source());
      if (price.note() != null) {
        node.put("note", price.note());
      }
    }
    return root;
  }

  /** One row for each job in each bill. */
  static Sheet sheet(Forecast forecast) {
    return Sheet.of(
            forecast.bills().stream()
                .flatMap(bill -> bill.lines().stream().map(line -> new Row(bill, line))))
        .column("bill", row -> row.bill().runner())
        .column("repository", row -> row.line().job().workflow().repository())
        .column("workflow", row -> row.line().job().workflow().name())
        .column("job", row -> row.line().job().name())
        .column("runner_today", row -> Forecast.runnerOf(row.line().job()))
        .column("runner", row -> row.line().runner())
        .column("basis", row -> words(row.line().basis()))
        .column("runs", row -> row.line().runs())
        .column("currency", row -> forecast.currency())
        .column("monthly_cost", Row::money, money -> money.monthly().value().stripTrailingZeros())
        .column("monthly_cost_low", Row::money, money -> money.monthly().low().stripTrailingZeros())
        .column(
            "monthly_cost_high", Row::money, money -> money.monthly().high().stripTrailingZeros())
        .column("monthly_rounding", Row::money, money -> money.rounding().stripTrailingZeros())
        .column("monthly_failed", Row::money, money -> money.failed().stripTrailingZeros())
        .column(
            "monthly_waiting_s",
            row -> row.line().figures().waitingSeconds().value().stripTrailingZeros())
        .column("ratio", row -> row.line().measured(), race -> Range.of(race.running()).value())
        .build();
  }

  /** One row for each part of today's bill. */
  static Sheet sheet(BillParts parts, String currency) {
    return Sheet.of(parts.parts().stream())
        .column(parts.by().key(), BillParts.Part::name)
        .column("runs", BillParts.Part::runs)
        .column("currency", part -> currency)
        .column("history_cost", part -> known(part.costs().history().cost(), part.costs().month()))
        .column("monthly_cost", part -> part.costs().month(), month -> known(month.cost(), month))
        .column(
            "monthly_list_value",
            part -> part.costs().month(),
            month -> known(month.listValue(), month))
        .column("monthly_s", part -> Math.round(part.costs().month().seconds()))
        .column("unpriced_share", part -> part.costs().month().unpricedShare())
        .build();
  }

  static void add(BillParts parts, ObjectNode root) {
    ArrayNode list = root.put("by", parts.by().key()).putArray("breakdown");
    for (BillParts.Part part : parts.parts()) {
      Spend month = part.costs().month();
      ObjectNode node = list.addObject().put("name", part.name()).put("runs", part.runs());
      if (!month.isUnpriced()) {
        node.put("historyCost", known(part.costs().history().cost(), month))
            .put("monthlyCost", known(month.cost(), month))
            .put("monthlyListValue", known(month.listValue(), month));
      }
      node.put("monthlySeconds", Math.round(month.seconds()))
          .put("unpricedShare", month.unpricedShare());
    }
  }

  private static @Nullable BigDecimal known(BigDecimal amount, Spend of) {
    return of.isUnpriced() ? null : amount.stripTrailingZeros();
  }

  private static BigDecimal days(Duration time) {
    return BigDecimal.valueOf(time.toSeconds())
        .divide(BigDecimal.valueOf(Duration.ofDays(1).toSeconds()), 4, RoundingMode.HALF_EVEN)
        .stripTrailingZeros();
  }

  /** One command for races of the same workflow from the same runner. */
  static String command(List<Forecast.WantedRace> races) {
    Forecast.WantedRace race = races.get(0);
    String path = race.workflow().path();
    String workflow =
        path.isEmpty() ? race.workflow().name() : path.substring(path.lastIndexOf('/') + 1);
    return "furlong race "
        + Words.quote(workflow.isEmpty() ? "WORKFLOW" : workflow)
        + " --arms "
        + Words.quote(race.from())
        + ","
        + races.stream().map(each -> Words.quote(each.to())).collect(Collectors.joining(","));
  }

  static String words(Basis basis) {
    return switch (basis) {
      case KEPT -> "keeps its runner";
      case FAILED_THERE -> "keeps its runner, since a race could not move it";
      case SAME_SPEED_ASSUMED -> "same speed assumed";
      case MEASURED -> "measured";
    };
  }

  private static void bill(Bill bill, ObjectNode node) {
    node.put("runner", bill.runner())
        .put("runs", bill.runs(line -> true))
        .put("runsMeasured", bill.runs(line -> line.basis() == Basis.MEASURED))
        .put("runsSameSpeedAssumed", bill.runs(line -> line.basis() == Basis.SAME_SPEED_ASSUMED))
        .put("runsUnpriced", bill.runs(line -> line.figures().money() == null));
    figures(bill.figures(), node);
    if (bill.measuredSaving() != null) {
      range("measuredMonthlySaving", bill.measuredSaving(), node);
    }
    if (bill.pullRequests() != null) {
      ObjectNode wait = node.putObject("wait");
      range("medianSeconds", bill.pullRequests().median(), wait);
      range("p90Seconds", bill.pullRequests().p90(), wait);
    }
    bill.races().stream().map(race -> command(List.of(race))).forEach(node.putArray("races")::add);
    ArrayNode jobs = node.putArray("jobs");
    for (Line line : bill.lines()) {
      ObjectNode job =
          job(line, jobs.addObject())
              .put("runner", line.runner())
              .put("basis", words(line.basis()));
      figures(line.figures(), job);
      RaceVerdict.Timed measured = line.measured();
      if (measured != null) {
        ObjectNode race =
            job.putObject("race")
                .put("date", measured.date().toString())
                .put("rounds", measured.rounds());
        range("ratio", Range.of(measured.running()), race);
        range("waitingRatio", Range.of(measured.waiting()), race);
      }
    }
  }

  private static ObjectNode job(Line line, ObjectNode node) {
    JobSeries job = line.job();
    return node.put("repository", job.workflow().repository())
        .put("workflow", job.workflow().name())
        .put("job", job.name())
        .put("runnerToday", Forecast.runnerOf(job))
        .put("runs", line.runs());
  }

  private static void figures(Forecast.Figures figures, ObjectNode node) {
    Money money = figures.money();
    Range saving = figures.saving();
    if (money != null) {
      node.put("historyCost", money.history().stripTrailingZeros());
      range("monthlyCost", money.monthly(), node);
      node.put("monthlyListValue", money.listValue().stripTrailingZeros())
          .put("monthlyRounding", money.rounding().stripTrailingZeros())
          .put("monthlyFailed", money.failed().stripTrailingZeros());
    }
    if (saving != null) {
      range("monthlySaving", saving, node);
    }
    range("monthlyWaitingSeconds", figures.waitingSeconds(), node);
  }

  private static void range(String key, Range range, ObjectNode node) {
    node.put(key, range.value().stripTrailingZeros());
    if (!range.isExact()) {
      node.put(key + "Low", range.low().stripTrailingZeros())
          .put(key + "High", range.high().stripTrailingZeros());
    }
  }
}
