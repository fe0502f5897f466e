package furlong.history.analysis;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * What some jobs used and cost.
 *
 * @param cost what is billed at list price, before a plan's free minutes
 * @param standard the part of the cost that free minutes can pay for
 * @param waived the list value of what GitHub does not bill, by the reason
 * @param seconds the time on runners, unrounded
 * @param unpricedSeconds the part of that time that has no price, and so is in no amount
 */
public record Spend(
    BigDecimal cost,
    BigDecimal standard,
    Map<Waiver, BigDecimal> waived,
    double seconds,
    double unpricedSeconds,
    Errors errors) {

  public static final Spend NONE =
      new Spend(
          BigDecimal.ZERO,
          BigDecimal.ZERO,
          Map.of(),
          0,
          0,
          new Errors(SampleError.NONE, SampleError.NONE, SampleError.NONE));

  /** How far three of its figures may be off, where only a sample of the runs was read. */
  public record Errors(SampleError cost, SampleError listValue, SampleError seconds) {
    Errors plus(Errors other) {
      return new Errors(
          cost.plus(other.cost), listValue.plus(other.listValue), seconds.plus(other.seconds));
    }

    Errors times(double factor) {
      return new Errors(cost.times(factor), listValue.times(factor), seconds.times(factor));
    }
  }

  /**
   * Spends of equal cost, as where nothing is billed, go by their list value and then by their
   * time.
   */
  public static final Comparator<Spend> DEAREST_FIRST =
      Comparator.comparing(Spend::cost)
          .thenComparing(Spend::listValue)
          .thenComparingDouble(Spend::seconds)
          .reversed();

  /** A headline must say so where more than this share of the time has no price. */
  private static final double TOLERABLY_UNPRICED = 0.05;

  /** What it would cost if nothing were waived. */
  public BigDecimal listValue() {
    return waived.values().stream().reduce(cost, BigDecimal::add);
  }

  /**
   * How far the sample may put an amount off that is this spend's cost less any free minutes. Where
   * those leave nothing, it is 0.
   */
  public BigDecimal marginOf(BigDecimal due) {
    return due.signum() == 0
        ? BigDecimal.ZERO
        : BigDecimal.valueOf(errors.cost().margin()).setScale(6, RoundingMode.HALF_EVEN);
  }

  public double unpricedShare() {
    return seconds > 0 ? unpricedSeconds / seconds : 0;
  }

  public boolean isMuchUnpriced() {
    return unpricedShare() > TOLERABLY_UNPRICED;
  }

  /** Whether nothing at all has a price, so that a cost of 0 would mislead. */
  public boolean isUnpriced() {
    return unpricedSeconds != 0 && unpricedSeconds == seconds;
  }

  public Spend plus(Spend other) {
    Map<Waiver, BigDecimal> both = new EnumMap<>(Waiver.class);
    both.putAll(waived);
    other.waived.forEach((waiver, value) -> both.merge(waiver, value, BigDecimal::add));
    return new Spend(
        cost.add(other.cost),
        standard.add(other.standard),
        Collections.unmodifiableMap(both),
        seconds + other.seconds,
        unpricedSeconds + other.unpricedSeconds,
        errors.plus(other.errors));
  }

  Spend lessFree(BigDecimal free) {
    return new Spend(
        cost.subtract(free), standard.subtract(free), waived, seconds, unpricedSeconds, errors);
  }

  public Spend minus(Spend other) {
    return plus(other.map(BigDecimal::negate, -1));
  }

  /**
   * The spend scaled, as to a month. Amounts are rounded to millionths, which is more than an
   * extrapolation knows.
   */
  public Spend times(double factor) {
    BigDecimal exact = BigDecimal.valueOf(factor);
    return map(amount -> amount.multiply(exact).setScale(6, RoundingMode.HALF_EVEN), factor);
  }

  private Spend map(UnaryOperator<BigDecimal> money, double time) {
    Map<Waiver, BigDecimal> mapped = new EnumMap<>(Waiver.class);
    waived.forEach((waiver, value) -> mapped.put(waiver, money.apply(value)));
    return new Spend(
        money.apply(cost),
        money.apply(standard),
        Collections.unmodifiableMap(mapped),
        seconds * time,
        unpricedSeconds * time,
        errors.times(time));
  }
}
