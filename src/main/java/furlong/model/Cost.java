package furlong.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * What an attempt cost at list price, with as much of the basis as is known.
 *
 * @param currency an ISO 4217 code; amounts in different currencies are never mixed
 * @param rule the billing rule in words, such as {@code second, minimum 60 s}
 * @param note what the price leaves out
 */
@RecordBuilder
public record Cost(
    BigDecimal amount,
    String currency,
    @Nullable Duration billed,
    @Nullable BigDecimal perMinute,
    @Nullable LocalDate asOf,
    @Nullable String rule,
    @Nullable String source,
    @Nullable String note)
    implements CostBuilder.With {
  public static final String USD = "USD";
}
