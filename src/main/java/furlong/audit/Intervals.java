package furlong.audit;

import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.audit.analysis.Audit;
import furlong.audit.analysis.Saving;
import furlong.history.BillWording;
import furlong.history.analysis.Sample;
import furlong.history.analysis.Spend;
import furlong.output.Units;
import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * The 95% intervals of an audit that rests on a sample of the runs. Where every run was read, there
 * are none.
 */
record Intervals(Audit audit) {
  /** Adds {@code sample}, and the ends of the bill and of the runner time. */
  void put(ObjectNode json) {
    Sample sample = audit.history().sample();
    BillWording.putSource(audit.history(), json);
    if (sample.isPartial()) {
      put(json, audit.costs().month(), audit.monthlyCost(), sample.leftOutShare());
    }
  }

  /**
   * Adds the ends of a month's figures.
   *
   * @param due its cost less any free minutes
   * @param leftOut the share that runs which are in no figure may add
   */
  static void put(ObjectNode json, Spend month, BigDecimal due, double leftOut) {
    Ends seconds =
        Ends.of(month.seconds(), month.errors().seconds().margin(), leftOut * month.seconds());
    json.put("monthlyRunnerSecondsLow", Math.round(seconds.low()))
        .put("monthlyRunnerSecondsHigh", Math.round(seconds.high()));
    if (!month.isUnpriced()) {
      Ends cost = cost(month, due, leftOut);
      json.put("monthlyCostLow", amount(cost.low())).put("monthlyCostHigh", amount(cost.high()));
    }
    if (json.hasNonNull("monthlyListValue")) {
      double value = month.listValue().doubleValue();
      Ends ends = Ends.of(value, month.errors().listValue().margin(), leftOut * value);
      json.put("monthlyListValueLow", amount(ends.low()))
          .put("monthlyListValueHigh", amount(ends.high()));
    }
  }

  static void put(ObjectNode json, Saving saving) {
    if (saving.margins() != null) {
      put(json, saving.least(), "Low");
      put(json, saving.most(), "High");
    }
  }

  /** A sentence for a headline, with a space before it; empty without a sample. */
  String sentence(BillWording bill) {
    Sample sample = audit.history().sample();
    Spend month = audit.costs().month();
    if (!sample.isPartial() || audit.history().workflows().isEmpty()) {
      return "";
    }
    Ends cost = cost(month, audit.monthlyCost(), sample.leftOutShare());
    Ends seconds =
        Ends.of(
            month.seconds(),
            month.errors().seconds().margin(),
            sample.leftOutShare() * month.seconds());
    return " By a sample of "
        + Units.count(sample.runsRead(), "run")
        + ", the "
        + (audit.isBilled()
            ? "bill is from "
                + bill.money(amount(cost.low()))
                + " to "
                + bill.money(amount(cost.high()))
            : "runner time is from "
                + ActionCards.hours(seconds.low())
                + " to "
                + ActionCards.hours(seconds.high()))
        + ".";
  }

  private record Ends(double low, double high) {
    static Ends of(double figure, double margin, double missing) {
      return new Ends(Math.max(0, figure - margin), figure + margin + missing);
    }
  }

  private static Ends cost(Spend month, BigDecimal due, double leftOut) {
    return Ends.of(
        due.doubleValue(),
        month.marginOf(due).doubleValue(),
        due.signum() * leftOut * month.cost().doubleValue());
  }

  private static void put(ObjectNode json, Saving end, String suffix) {
    json.put("monthlySaving" + suffix, AuditData.plain(end.month()))
        .put("monthlyListValueSaved" + suffix, AuditData.plain(end.listValue()))
        .put("runnerSavedSeconds" + suffix, Math.round(end.runnerSeconds()))
        .put("waitSavedSeconds" + suffix, Math.round(end.waitSeconds()));
  }

  private static BigDecimal amount(double value) {
    return AuditData.plain(BigDecimal.valueOf(value).setScale(6, RoundingMode.HALF_EVEN));
  }
}
