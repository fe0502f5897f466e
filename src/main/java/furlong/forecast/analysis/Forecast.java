package furlong.forecast.analysis;

import static java.util.Objects.requireNonNull;

import furlong.history.analysis.History;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastWorkflow;
import furlong.history.analysis.RaceVerdict;
import furlong.history.analysis.Spend;
import furlong.history.analysis.Tariff;
import furlong.model.Price;
import furlong.replay.Waits;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that {@code forecast} found. A month is 30 days, and all money is in one currency.
 *
 * @param month what today's bill is made of, before a plan's free minutes
 * @param options the runners that jobs could move to, the greatest saving first
 */
public record Forecast(History history, Spend month, Waits waits, Bill today, List<Bill> options) {
  /** What a job's figures on a runner rest on. */
  public enum Basis {
    /** It stays where it is, so they are its history. */
    KEPT,
    /** It stays, since it failed on the other runner in a race. */
    FAILED_THERE,
    /** Its range is from half to twice its speed. */
    SAME_SPEED_ASSUMED,
    /** Its range is a 95% interval. */
    MEASURED;

    boolean moves() {
      return this == SAME_SPEED_ASSUMED || this == MEASURED;
    }
  }

  /**
   * Money at list price.
   *
   * @param history for the imported jobs themselves; all else is for a month
   * @param listValue what it would cost if GitHub waived nothing and no minute were free
   * @param rounding the part that pays for time which was billed but not used
   * @param failed the part that pays for failed or cancelled runs
   */
  public record Money(
      BigDecimal history,
      Range monthly,
      BigDecimal listValue,
      BigDecimal rounding,
      BigDecimal failed) {}

  /**
   * What some jobs come to.
   *
   * @param money absent without a price
   * @param saving a month against today, over the jobs that have a price both now and then
   * @param waitingSeconds a month, from each job's creation to its completion
   */
  public record Figures(@Nullable Money money, @Nullable Range saving, Range waitingSeconds) {}

  /**
   * One job's part of a bill.
   *
   * @param job on the runner that it has now
   * @param runs how many were imported, on any runner that it has had
   * @param monthSeconds on a runner
   */
  public record Line(
      JobSeries job,
      long runs,
      String runner,
      Tariff tariff,
      Basis basis,
      RaceVerdict.@Nullable Timed measured,
      double monthSeconds,
      Figures figures) {}

  /** How long a pull request waits for its checks, in seconds. */
  public record PullRequestWait(Range median, Range p90) {}

  /** A race that would measure some of an option's jobs: those of one workflow on one runner. */
  public record WantedRace(PastWorkflow workflow, String from, String to) {}

  /**
   * The bill if every job that may move to a runner does.
   *
   * @param measuredSaving a month, if only the jobs move that a race has measured
   * @param pullRequests absent if the history has none
   * @param races the one for the dearest jobs first
   * @param lines today's dearest job first
   */
  public record Bill(
      String runner,
      Figures figures,
      @Nullable Range measuredSaving,
      @Nullable PullRequestWait pullRequests,
      List<WantedRace> races,
      List<Line> lines) {
    public List<Line> lines(Basis basis) {
      return lines.stream().filter(line -> line.basis() == basis).toList();
    }

    public List<Line> moved() {
      return lines.stream().filter(line -> line.basis().moves()).toList();
    }

    /** How many of the imported jobs the chosen lines stand for. */
    public long runs(Predicate<Line> chosen) {
      return lines.stream().filter(chosen).mapToLong(Line::runs).sum();
    }
  }

  /** A job's runner as its workflow spells it. */
  public static String runnerOf(JobSeries job) {
    return job.labelsToday().isEmpty() ? job.today().runner() : String.join(",", job.labelsToday());
  }

  public String currency() {
    return history.billing().currency();
  }

  /** The time that each repository's history covers. */
  public SortedMap<String, Duration> covered() {
    return history.workflows().stream()
        .collect(
            Collectors.toMap(
                PastWorkflow::repository,
                PastWorkflow::covered,
                BinaryOperator.maxBy(Comparator.naturalOrder()),
                TreeMap::new));
  }

  public List<Bill> bills() {
    return Stream.concat(Stream.of(today), options.stream()).toList();
  }

  public List<Price> prices() {
    return bills().stream()
        .flatMap(bill -> bill.lines().stream())
        .map(line -> line.tariff().price())
        .filter(Objects::nonNull)
        .distinct()
        .toList();
  }

  /** The option whose raced jobs save most, if any save at all. */
  public Optional<Bill> bestMeasured() {
    return options.stream()
        .filter(bill -> bill.measuredSaving() != null && bill.measuredSaving().value().signum() > 0)
        .max(Comparator.comparing(bill -> requireNonNull(bill.measuredSaving()).value()));
  }

  /** Of the options with unraced jobs, the one that would be cheapest at the same speed. */
  public Optional<Bill> nextToRace() {
    return options.stream().filter(bill -> !bill.races().isEmpty()).findFirst();
  }
}
