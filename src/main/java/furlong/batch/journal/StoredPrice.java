package furlong.batch.journal;

import furlong.model.Price;
import furlong.model.Rounding;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** One row of a price table, as it stood when the batch was planned. */
public record StoredPrice(
    String label,
    String provider,
    String arch,
    int vcpus,
    BigDecimal perHour,
    String currency,
    String rounding,
    Duration minimum,
    LocalDate asOf,
    String source,
    @Nullable String note) {
  public static StoredPrice of(Price price) {
    return new StoredPrice(
        price.label(),
        price.provider(),
        price.arch(),
        price.vcpus(),
        price.perHour(),
        price.currency(),
        price.rounding().key(),
        price.minimum(),
        price.asOf(),
        price.source(),
        price.note());
  }

  public Price toPrice() {
    return new Price(
        label,
        provider,
        arch,
        vcpus,
        perHour,
        currency,
        Spellings.find(Rounding.values(), Rounding::key, rounding),
        minimum,
        asOf,
        source,
        note);
  }
}
