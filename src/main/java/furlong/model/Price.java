package furlong.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * One row of a dated price table.
 *
 * @param label a runner's label, a machine type, or the name of a local or SSH arm
 * @param perHour by the hour, since every quoted price is then an exact decimal
 * @param note what the price leaves out
 */
@RecordBuilder
public record Price(
    String label,
    String provider,
    String arch,
    int vcpus,
    BigDecimal perHour,
    String currency,
    Rounding rounding,
    Duration minimum,
    LocalDate asOf,
    String source,
    @Nullable String note)
    implements PriceBuilder.With {

  /** The cost of one job or lease that lasted this long. */
  public Cost bill(Duration used) {
    Duration billed = billed(used);
    return new Cost(
        amountFor(billed),
        currency,
        billed,
        amountFor(Duration.ofMinutes(1)),
        asOf,
        rule(),
        source,
        note);
  }

  /** The time that is paid for. */
  public Duration billed(Duration used) {
    return rounding.roundUp(used.compareTo(minimum) < 0 ? minimum : used);
  }

  /** The billing rule in words. */
  public String rule() {
    return rounding.key() + (minimum.isZero() ? "" : ", minimum " + minimum.toSeconds() + " s");
  }

  /**
   * The price of billed time. It is exact, unless the decimal never ends; then it has 16 digits.
   */
  public BigDecimal amountFor(Duration billed) {
    return perHour
        .multiply(BigDecimal.valueOf(billed.toSeconds()))
        .divide(BigDecimal.valueOf(3600), MathContext.DECIMAL64)
        .stripTrailingZeros();
  }
}
