package furlong.history;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.history.analysis.History;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastRun;
import furlong.history.analysis.PastWorkflow;
import furlong.history.analysis.Sample;
import furlong.history.analysis.Spend;
import furlong.model.Price;
import furlong.output.Units;
import furlong.support.process.Words;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What any report of a history must say about its bill.
 *
 * @param month the bill for a month on today's runners
 */
public record BillWording(History history, Spend month) {
  /**
   * A history that is shorter than a week has missed a weekend, or is one, so a month scaled from
   * it may be far off.
   */
  private static final Duration WEEK = Duration.ofDays(7);

  private static final int MOST_NAMED = 3;
  private static final double WORTH_A_MENTION = 0.005;

  /** Adds the times of the first and the last run, and {@code sample} unless every run was read. */
  public static void putSource(History history, ObjectNode json) {
    LongSummaryStatistics times = history.runs().mapToLong(PastRun::created).summaryStatistics();
    if (times.getCount() > 0) {
      json.put("from", Instant.ofEpochSecond(times.getMin()).toString())
          .put("to", Instant.ofEpochSecond(times.getMax()).toString());
    }
    Sample sample = history.sample();
    if (sample.isPartial()) {
      json.putObject("sample")
          .put("runsListed", sample.runsListed())
          .put("runsRead", sample.runsRead())
          .put("runsEstimated", sample.runsEstimated())
          .put("runsLeftOut", sample.runsLeftOut());
    }
  }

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

  /** Such as {@code 612 jobs of acme/shop over 28 days, from 2026-11-03 to 2026-11-30}. */
  public String source() {
    LongSummaryStatistics times = history.runs().mapToLong(PastRun::created).summaryStatistics();
    List<String> repositories =
        history.workflows().stream()
            .filter(workflow -> !workflow.isOfUnknownRepository())
            .map(PastWorkflow::repository)
            .distinct()
            .toList();
    return Units.count(history.jobCount(), "job")
        + (repositories.isEmpty()
            ? ""
            : " of "
                + (repositories.size() == 1
                    ? repositories.get(0)
                    : Units.count(repositories.size()) + " repositories"))
        + (repositories.size() > 1 ? " over at least " : " over ")
        + covered()
        + (times.getCount() == 0
            ? ""
            : ", "
                + Units.period(
                    Instant.ofEpochSecond(times.getMin()), Instant.ofEpochSecond(times.getMax())));
  }

  /** Whether a headline must say how little it rests on. */
  public boolean isShort() {
    return shortest().compareTo(WEEK) < 0;
  }

  /** A sentence for a headline, with a space before it; empty unless the history is short. */
  public String shortWarning() {
    List<String> repositories =
        history.workflows().stream()
            .filter(workflow -> workflow.covered().compareTo(WEEK) < 0)
            .map(PastWorkflow::repository)
            .distinct()
            .toList();
    boolean some =
        history.workflows().stream()
            .anyMatch(workflow -> !repositories.contains(workflow.repository()));
    return isShort()
        ? " The month"
            + (some ? " of " + Units.firstFew(repositories, MOST_NAMED) : "")
            + " is scaled from only "
            + covered()
            + "."
        : "";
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
    List<String> caveats = sample();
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
              + ". At a cent a minute, add --price "
              + Words.quote(unpriced.get(0) + "=0.01")
              + ".");
    }
    caveats.addAll(ownPrices());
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

  /** Why a price that the user gave is in no amount. */
  private List<String> ownPrices() {
    Set<List<String>> labels =
        history
            .series()
            .flatMap(series -> Stream.of(series.labels(), series.labelsToday()))
            .collect(toSet());
    List<String> caveats = new ArrayList<>();
    for (Price price : history.billing().ownPricesToCome(labels)) {
      caveats.add(
          "Your price for "
              + history.showRunner(price.label())
              + " is dated "
              + price.asOf()
              + ", and does not apply before that day in UTC.");
    }
    List<String> unused = history.billing().ownPricesUnused(labels);
    if (!unused.isEmpty() && !labels.isEmpty()) {
      caveats.add(
          "No job ran on "
              + Units.firstFew(unused.stream().map(history::showRunner).toList(), MOST_NAMED)
              + ", for which you gave a price. The jobs' labels are "
              + Units.firstFew(
                  labels.stream()
                      .map(each -> history.showRunner(String.join(",", each)))
                      .distinct()
                      .sorted()
                      .toList(),
                  2 * MOST_NAMED)
              + ".");
    }
    return caveats;
  }

  /** What the amounts rest on, where runs that exist were not read. */
  private List<String> sample() {
    Sample sample = history.sample();
    List<String> caveats = new ArrayList<>();
    if (sample.isPartial()) {
      caveats.add(
          "This is an estimate from the jobs of "
              + Units.count(sample.runsRead())
              + " of the "
              + Units.count(
                  sample.runsRead() + sample.runsEstimated() + sample.runsLeftOut(), "run")
              + " that were not skipped. The month's runner time is good to "
              + Units.percent(month.errors().seconds().margin() / Math.max(1, month.seconds()))
              + ", with 95% confidence; a saving is less sure than its interval says. Counts of runs and jobs include those that were estimated. `furlong import` reads more.");
    }
    if (sample.leftOutShare() > WORTH_A_MENTION) {
      caveats.add(
          Units.count(sample.runsLeftOut(), "run")
              + " of workflows of which none was read are in no figure. They may add "
              + Units.percent(sample.leftOutShare())
              + ".");
    }
    long reRun =
        history.runs().filter(run -> run.isRead() && run.jobs().get(0).attempt() > 1).count();
    if (reRun > 0 && sample.runsListed() == 0) {
      caveats.add(
          Units.count(reRun, "re-run")
              + " came without a first attempt, which is in no figure. Save jobs with filter=all, or import from the API.");
    }
    if (sample.savedWithoutJobs() > 0) {
      caveats.add(
          "The saved lists have "
              + Units.count(sample.savedWithoutJobs(), "successful run")
              + " whose jobs were not imported, and are in no figure. Import their jobs too.");
    }
    return caveats;
  }

  /** The runners without a price that jobs use today, the busiest job's first. */
  private List<String> unpricedRunners() {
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
