package furlong.report.history;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.analysis.forecast.Forecast;
import furlong.analysis.forecast.Forecast.Basis;
import furlong.analysis.forecast.Forecast.Bill;
import furlong.analysis.forecast.Forecast.Line;
import furlong.analysis.forecast.Forecast.Money;
import furlong.analysis.forecast.Forecast.Range;
import furlong.model.Price;
import furlong.report.Sheet;
import furlong.support.input.Json;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A forecast for programs and for spreadsheets. */
final class ForecastData {
  private ForecastData() {}

  static ObjectNode json(Forecast forecast) {
    ObjectNode root =
        Json.MAPPER
            .createObjectNode()
            .put("schema", "furlong-forecast/1")
            .put("currency", forecast.currency());
    ArrayNode history = root.putArray("history");
    forecast
        .days()
        .forEach(
            (repository, days) ->
                history.addObject().put("repository", repository).put("days", days));
    bill(forecast.today(), root.putObject("today"));
    ArrayNode options = root.putArray("options");
    forecast.options().forEach(option -> bill(option, options.addObject()));
    ArrayNode unpriced = root.putArray("unpriced");
    forecast.today().lines().stream()
        .filter(line -> line.money() == null)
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
    return new Sheet(
        List.of(
            "bill",
            "repository",
            "workflow",
            "job",
            "runner_today",
            "runner",
            "basis",
            "runs",
            "currency",
            "monthly_cost",
            "monthly_cost_low",
            "monthly_cost_high",
            "monthly_rounding",
            "monthly_failed",
            "monthly_waiting_s",
            "ratio"),
        Stream.concat(Stream.of(forecast.today()), forecast.options().stream())
            .flatMap(
                bill -> bill.lines().stream().map(line -> row(bill, line, forecast.currency()))));
  }

  static String words(Basis basis) {
    return switch (basis) {
      case KEPT -> "keeps its runner";
      case FAILED_THERE -> "keeps its runner, having failed in a race";
      case SAME_SPEED_ASSUMED -> "same speed assumed";
      case MEASURED -> "measured";
    };
  }

  private static List<@Nullable Object> row(Bill bill, Line line, String currency) {
    Forecast.JobName job = line.job();
    Optional<Money> money = Optional.ofNullable(line.money());
    Function<Function<Money, BigDecimal>, @Nullable Object> figure =
        part -> money.map(part).map(BigDecimal::stripTrailingZeros).orElse(null);
    return Sheet.row(
        bill.runner(),
        job.repository(),
        job.workflow(),
        job.name(),
        job.runner(),
        line.runner(),
        words(line.basis()),
        line.runs(),
        currency,
        figure.apply(all -> all.monthly().value()),
        figure.apply(all -> all.monthly().low()),
        figure.apply(all -> all.monthly().high()),
        figure.apply(Money::rounding),
        figure.apply(Money::failed),
        line.waitingSeconds().value().stripTrailingZeros(),
        line.measured() == null ? null : line.measured().running().value());
  }

  private static void bill(Bill bill, ObjectNode node) {
    node.put("runner", bill.runner())
        .put("runs", bill.runs(line -> true))
        .put("runsMeasured", bill.runs(line -> line.basis() == Basis.MEASURED))
        .put("runsSameSpeedAssumed", bill.runs(line -> line.basis() == Basis.SAME_SPEED_ASSUMED))
        .put("runsUnpriced", bill.runs(line -> line.money() == null));
    figures(bill.money(), bill.saving(), bill.waitingSeconds(), node);
    ArrayNode jobs = node.putArray("jobs");
    for (Line line : bill.lines()) {
      ObjectNode job =
          job(line, jobs.addObject())
              .put("runner", line.runner())
              .put("basis", words(line.basis()));
      figures(line.money(), line.saving(), line.waitingSeconds(), job);
      Forecast.Measured measured = line.measured();
      if (measured != null) {
        ObjectNode race =
            job.putObject("race")
                .put("date", measured.date().toString())
                .put("rounds", measured.rounds());
        range("ratio", measured.running(), race);
        range("waitingRatio", measured.waiting(), race);
      }
    }
  }

  private static ObjectNode job(Line line, ObjectNode node) {
    Forecast.JobName job = line.job();
    return node.put("repository", job.repository())
        .put("workflow", job.workflow())
        .put("job", job.name())
        .put("runnerToday", job.runner())
        .put("runs", line.runs());
  }

  private static void figures(
      @Nullable Money money, @Nullable Range saving, Range waiting, ObjectNode node) {
    if (money != null) {
      node.put("historyCost", money.history().stripTrailingZeros());
      range("monthlyCost", money.monthly(), node);
      node.put("monthlyRounding", money.rounding().stripTrailingZeros())
          .put("monthlyFailed", money.failed().stripTrailingZeros());
    }
    if (saving != null) {
      range("monthlySaving", saving, node);
    }
    range("monthlyWaitingSeconds", waiting, node);
  }

  private static void range(String key, Range range, ObjectNode node) {
    node.put(key, range.value().stripTrailingZeros());
    if (!range.isExact()) {
      node.put(key + "Low", range.low().stripTrailingZeros())
          .put(key + "High", range.high().stripTrailingZeros());
    }
  }
}
