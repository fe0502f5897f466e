package furlong.analysis.forecast;

import furlong.model.Price;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Everything that {@code forecast} found. A month is 30 days, and all money is in one currency.
 *
 * @param days how many days each repository's history covers
 * @param options the runners that jobs could move to, the greatest saving first
 * @param otherRecords how many of the matching records are not imported jobs
 */
public record Forecast(
    String currency,
    SortedMap<String, Long> days,
    Bill today,
    List<Bill> options,
    List<Price> prices,
    long otherRecords) {
  /** One job of one workflow, as it has run on one runner. */
  public record JobName(String repository, String workflow, String name, String runner) {}

  /** What a job's figures on a runner rest on. */
  public enum Basis {
    /** It stays where it is, so they are its history. */
    KEPT,
    /** It stays, since it failed on the other runner in a race. */
    FAILED_THERE,
    SAME_SPEED_ASSUMED,
    MEASURED;

    public boolean moves() {
      return this == SAME_SPEED_ASSUMED || this == MEASURED;
    }
  }

  /** A figure with its 95% interval. Where nothing is estimated, the three are equal. */
  public record Range(BigDecimal value, BigDecimal low, BigDecimal high) {
    static final Range ZERO = exactly(BigDecimal.ZERO);
    static final Range ONE = exactly(BigDecimal.ONE);

    static Range exactly(BigDecimal value) {
      return new Range(value, value, value);
    }

    public boolean isExact() {
      return low.compareTo(high) == 0;
    }

    Range plus(Range other) {
      return new Range(value.add(other.value), low.add(other.low), high.add(other.high));
    }

    Range map(UnaryOperator<BigDecimal> rising) {
      BigDecimal middle = rising.apply(value);
      return isExact() ? exactly(middle) : new Range(middle, rising.apply(low), rising.apply(high));
    }
  }

  /**
   * The ratios, new runner over present, that a race measured for a job.
   *
   * @param running from started to completed, which is what is billed
   * @param waiting from created to completed
   */
  public record Measured(Range running, Range waiting, int rounds, LocalDate date) {}

  /**
   * Money at list price.
   *
   * @param history for the imported jobs themselves; all else is for a month
   * @param rounding the part that pays for time which was billed but not used
   * @param failed the part that pays for failed or cancelled runs
   */
  public record Money(BigDecimal history, Range monthly, BigDecimal rounding, BigDecimal failed) {
    Money plus(Money other) {
      return new Money(
          history.add(other.history),
          monthly.plus(other.monthly),
          rounding.add(other.rounding),
          failed.add(other.failed));
    }
  }

  /**
   * One job's part of a bill.
   *
   * @param money absent if its runner has no price
   * @param saving a month against today; absent unless both are priced
   * @param waitingSeconds a month, from each job's creation to its completion
   */
  public record Line(
      JobName job,
      long runs,
      String runner,
      Basis basis,
      @Nullable Measured measured,
      @Nullable Money money,
      @Nullable Range saving,
      Range waitingSeconds) {}

  /**
   * The bill if every job that may move to a runner does.
   *
   * @param money of the jobs that have a price; absent if none has
   * @param saving over the jobs that have a price both today and then
   * @param lines today's dearest job first
   */
  public record Bill(
      String runner,
      @Nullable Money money,
      @Nullable Range saving,
      Range waitingSeconds,
      List<Line> lines) {
    static Bill of(String runner, List<Line> lines) {
      return new Bill(
          runner,
          lines.stream().map(Line::money).filter(Objects::nonNull).reduce(Money::plus).orElse(null),
          lines.stream()
              .map(Line::saving)
              .filter(Objects::nonNull)
              .reduce(Range::plus)
              .orElse(null),
          lines.stream().map(Line::waitingSeconds).reduce(Range.ZERO, Range::plus),
          lines);
    }

    /** How many of the imported jobs the chosen lines stand for. */
    public long runs(Predicate<Line> chosen) {
      return lines.stream().filter(chosen).mapToLong(Line::runs).sum();
    }
  }
}
