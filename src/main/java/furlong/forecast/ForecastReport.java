package furlong.forecast;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.forecast.analysis.BillParts;
import furlong.forecast.analysis.Forecast;
import furlong.forecast.analysis.Forecast.Basis;
import furlong.forecast.analysis.Forecast.Bill;
import furlong.forecast.analysis.Forecast.Money;
import furlong.forecast.analysis.Range;
import furlong.history.BillWording;
import furlong.output.Block;
import furlong.output.Document;
import furlong.output.Report;
import furlong.output.Sheet;
import furlong.output.Units;
import furlong.replay.WaitReport;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A forecast as a report.
 *
 * @param parts today's bill as the user asked to have it broken down
 */
record ForecastReport(Forecast forecast, @Nullable BillParts parts) implements Report {
  @Override
  public ObjectNode json() {
    ObjectNode json = ForecastData.json(forecast);
    waits().ifPresent(waits -> json.set("wait", waits.json()));
    if (parts != null) {
      ForecastData.add(parts, json);
    }
    caveats().forEach(json.put("headline", headline()).putArray("caveats")::add);
    return json;
  }

  @Override
  public Sheet sheet() {
    return parts == null
        ? ForecastData.sheet(forecast)
        : ForecastData.sheet(parts, forecast.currency());
  }

  @Override
  public Document document() {
    if (forecast.today().lines().isEmpty()) {
      return new Document("Forecast", headline(), List.of(), List.of());
    }
    ForecastTables tables = new ForecastTables(forecast);
    OtherRunners others = new OtherRunners(forecast);
    List<Block> blocks = new ArrayList<>(List.of(new Block.Paragraph(today())));
    if (parts != null) {
      blocks.add(tables.parts(parts));
    }
    blocks.addAll(others.nextRace());
    blocks.addAll(others.blocks());
    if (parts == null) {
      tables.dearest().ifPresent(blocks::add);
    }
    waits().map(WaitReport::criticalPath).ifPresent(blocks::add);
    tables.unpriced().ifPresent(blocks::add);
    tables.measured().ifPresent(blocks::add);
    if (!forecast.prices().isEmpty()) {
      blocks.add(new Block.Details("List prices", List.of(tables.prices())));
    }
    return new Document("Forecast", headline(), blocks, caveats());
  }

  /** The headline names no saving that rests on an assumed speed. */
  private String headline() {
    Money money = forecast.today().figures().money();
    if (forecast.today().lines().isEmpty()) {
      return "There are no imported jobs to price. Add them with `furlong import`.";
    } else if (money == null) {
      return "None of these jobs ran on a runner with a known price, so today's bill is unknown. Give each its price a minute with --price.";
    }
    BigDecimal due = money.monthly().value();
    BillWording bill = wording();
    return (bill.isShort() ? "Going by only " + bill.covered() + " of history, these" : "These")
        + " jobs cost "
        + money(due)
        + " a month"
        + (money(due).equals(money(money.listValue()))
            ? " at list prices."
            : ", of a list value of " + money(money.listValue()) + ".")
        + bill.unpricedWarning()
        + " "
        + forecast.bestMeasured().map(this::measuredSaving).orElseGet(this::noMeasuredSaving);
  }

  private String measuredSaving(Bill best) {
    Range saving = requireNonNull(best.measuredSaving());
    return "Moving "
        + Units.count(best.lines(Basis.MEASURED).size(), "raced job")
        + " to "
        + best.runner()
        + (saving.low().signum() > 0 ? " would save " : " may save ")
        + ForecastTables.shown(saving, this::money).text()
        + " a month.";
  }

  private String noMeasuredSaving() {
    if (forecast.options().stream().allMatch(bill -> bill.moved().isEmpty())) {
      return "No job could be moved, so no other runner was compared.";
    } else if (forecast.options().stream().anyMatch(bill -> bill.measuredSaving() != null)) {
      return "No race has shown a saving yet.";
    }
    return "No saving on another runner has been measured yet.";
  }

  /** What the bill rests on and pays for, and the wait that goes with it. */
  private String today() {
    List<String> sentences =
        new ArrayList<>(List.of("A month is 30 days, scaled from " + wording().source() + "."));
    Money money = forecast.today().figures().money();
    if (money != null && forecast.month().cost().signum() > 0) {
      sentences.add(
          (forecast.history().billing().freeMinutes() > 0
                  ? "Before free minutes, "
                  : "Of the bill, ")
              + share(money.rounding())
              + " a month is lost to rounding, and "
              + share(money.failed())
              + " to failed or cancelled runs; the two overlap.");
    }
    waits().ifPresent(waits -> sentences.add(waits.sentence()));
    return String.join(" ", sentences);
  }

  private BillWording wording() {
    return new BillWording(forecast.history(), forecast.month());
  }

  private Optional<WaitReport> waits() {
    return WaitReport.of(forecast.waits());
  }

  private List<String> caveats() {
    List<String> caveats = new ArrayList<>(wording().caveats());
    if (forecast.options().stream().anyMatch(bill -> !bill.lines(Basis.MEASURED).isEmpty())) {
      caveats.add(
          "A race measures warm reruns of one commit. A bill's interval puts all its jobs at the same end of theirs.");
    }
    if (forecast.history().otherRecords() > 0) {
      caveats.add(
          "Left out, as they are not imported jobs: "
              + Units.count(forecast.history().otherRecords(), "record")
              + ".");
    }
    return caveats;
  }

  private String share(BigDecimal part) {
    return money(part)
        + " ("
        + Units.percent(part.doubleValue() / forecast.month().cost().doubleValue())
        + ")";
  }

  private String money(BigDecimal amount) {
    return Units.money(amount, forecast.currency());
  }
}
