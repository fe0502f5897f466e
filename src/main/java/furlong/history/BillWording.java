package furlong.history;

import furlong.history.analysis.History;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastWorkflow;
import furlong.history.analysis.Spend;
import furlong.output.Units;
import furlong.support.process.Words;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * What any report of a history must say about its bill.
 *
 * @param month today's
 */
public record BillWording(History history, Spend month) {
  /** A month that is scaled from less has missed a weekend, or is one. */
  private static final Duration WEEK = Duration.ofDays(7);

  private static final int MOST_NAMED = 3;

  public String money(BigDecimal amount) {
    return Units.money(amount, history.billing().currency());
  }

  /** Such as {@code 28 days} or {@code 5 hours}: the shortest time that a month is scaled from. */
  public String covered() {
    double hours = shortest().toSeconds() / 3600.0;
    return hours < 47.5
        ? Units.count(Math.max(1, Math.round(hours)), "hour")
        : Units.count(Math.round(hours / 24), "day");
  }

  /** Whether a headline must say how little it rests on. */
  public boolean isShort() {
    return shortest().compareTo(WEEK) < 0;
  }

  /** A sentence for a headline, with a space before it; empty unless much has no price. */
  public String unpricedWarning() {
    return month.isMuchUnpriced() && !month.isUnpriced()
        ? " "
            + Units.percent(month.unpricedShare())
            + " of the runner time has no price, and is in no amount."
        : "";
  }

  /** What is not billed and why, what has no price, and what the prices leave out. */
  public List<String> caveats() {
    List<String> caveats = new ArrayList<>();
    month
        .waived()
        .forEach(
            (waiver, value) ->
                caveats.add(
                    "Not billed, since "
                        + waiver.reason()
                        + ": "
                        + money(value)
                        + " a month at list price."));
    List<String> unpriced = unpricedRunners();
    if (!unpriced.isEmpty()) {
      int more = unpriced.size() - MOST_NAMED;
      caveats.add(
          "Without a price: "
              + String.join("; ", unpriced.subList(0, Math.min(MOST_NAMED, unpriced.size())))
              + (more > 0 ? " and " + more + " more" : "")
              + ". Give one with --price "
              + Words.quote(unpriced.get(0) + "=USD_PER_MINUTE")
              + ".");
    }
    long free = history.billing().freeMinutes();
    if (month.cost().signum() > 0) {
      caveats.add(
          "Amounts are list prices"
              + (free > 0
                  ? ", less "
                      + Units.count(free, "free minute")
                      + " worth "
                      + money(month.cost().subtract(history.billing().due(month)))
                      + "."
                  : month.standard().signum() > 0
                      ? ", before a plan's free minutes, which --free-minutes takes off."
                      : "."));
    }
    if (month.standard().signum() > 0 && !history.knowsVisibility()) {
      caveats.add(
          "The records do not say whether the repository is public, so it is priced as private.");
    }
    return caveats;
  }

  /** Those that jobs use today, the busiest job's first. */
  List<String> unpricedRunners() {
    return history
        .series()
        .filter(series -> series.current() == series && series.today().price() == null)
        .filter(series -> series.jobs().stream().anyMatch(job -> job.seconds() > 0))
        .sorted(Comparator.comparing((JobSeries series) -> -series.jobs().size()))
        .map(series -> history.showRunner(series.today().runner()))
        .distinct()
        .toList();
  }

  private Duration shortest() {
    return history.workflows().stream()
        .map(PastWorkflow::covered)
        .min(Comparator.naturalOrder())
        .orElse(Duration.ZERO);
  }
}
