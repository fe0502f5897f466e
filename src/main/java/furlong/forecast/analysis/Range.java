package furlong.forecast.analysis;

import furlong.history.analysis.RaceVerdict;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** A figure with how far it may be off. Where nothing is estimated, the three are equal. */
public record Range(BigDecimal value, BigDecimal low, BigDecimal high) {
  /**
   * A figure at the middle and at both ends of the jobs' speeds, whichever way it goes with them.
   */
  static Range over(Function<RaceVerdict.End, BigDecimal> figure) {
    BigDecimal one = figure.apply(RaceVerdict.End.LOW);
    BigDecimal other = figure.apply(RaceVerdict.End.HIGH);
    BigDecimal middle = figure.apply(RaceVerdict.End.MIDDLE);
    return new Range(middle, one.min(other).min(middle), one.max(other).max(middle));
  }

  public static Range of(RaceVerdict.Ratio ratio) {
    return over(end -> new BigDecimal(ratio.at(end), new MathContext(6)));
  }

  static Range ofSeconds(ToDoubleFunction<RaceVerdict.End> figure) {
    return over(
        end -> BigDecimal.valueOf(figure.applyAsDouble(end)).setScale(3, RoundingMode.HALF_EVEN));
  }

  /**
   * The range with a sample's margin at each end. A bill, or a saving that no run reverses, stays
   * above 0.
   */
  Range widenedBy(BigDecimal margin) {
    if (margin.signum() == 0) {
      return this;
    }
    return new Range(
        value,
        low.signum() < 0 ? low.subtract(margin) : low.subtract(margin).max(BigDecimal.ZERO),
        high.add(margin));
  }

  public boolean isExact() {
    return low.compareTo(high) == 0;
  }
}
