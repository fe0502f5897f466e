package furlong.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PriceTest {
  private static Price price(String perHour, Rounding rounding, int minimum, String day) {
    return new Price(
        "arm",
        "acme",
        "x86_64",
        2,
        new BigDecimal(perHour),
        "USD",
        rounding,
        Duration.ofSeconds(minimum),
        LocalDate.parse(day),
        "source",
        null);
  }

  @ParameterizedTest
  @CsvSource({
    "0.36, MINUTE, 0, PT0S, 60, 0.006",
    "0.36, MINUTE, 0, PT60S, 60, 0.006",
    "0.36, MINUTE, 0, PT60.000000001S, 120, 0.012",
    "0.36, SECOND, 0, PT61.2S, 62, 0.0062",
    "0.12172, SECOND, 60, PT5S, 60, 0.002028666666666667",
    "0.12172, SECOND, 60, PT90S, 90, 0.003043",
    "0.0114, HOUR, 0, PT1S, 3600, 0.0114",
    "0.0114, HOUR, 0, PT1H1S, 7200, 0.0228"
  })
  void billsByItsRuleInExactDecimals(
      String perHour,
      Rounding rounding,
      int minimum,
      Duration used,
      long billed,
      BigDecimal amount) {
    Cost cost = price(perHour, rounding, minimum, "2026-01-01").bill(used);
    assertThat(cost.billed()).hasSeconds(billed);
    assertThat(cost.amount()).isEqualByComparingTo(amount);
  }

  @Property(seed = "1", tries = 300)
  void billedTimeIsTheFewestWholeUnitsThatCoverTheUse(
      @ForAll Rounding rounding, @ForAll @LongRange(min = 1, max = 100_000_000) long millis) {
    Price price = price("1", rounding, 0, "2026-01-01");
    long unit = price.billed(Duration.ofNanos(1)).toMillis();
    long billed = price.billed(Duration.ofMillis(millis)).toMillis();
    assertThat(billed).isBetween(millis, millis + unit - 1);
    assertThat(billed % unit).isZero();
  }

  @Test
  void aRunTakesTheLatestPriceOnOrBeforeItsDay() {
    PriceList prices =
        new PriceList(
            Stream.of("2026-03-01", "2026-01-01", "2026-06-01")
                .map(day -> new PriceList.Row(price("1", Rounding.MINUTE, 0, day), true, true))
                .toList());
    assertThat(prices.runner("arm", LocalDate.parse("2026-03-01")).map(Price::asOf))
        .contains(LocalDate.parse("2026-03-01"));
    assertThat(prices.runner("arm", LocalDate.parse("2026-02-28")).map(Price::asOf))
        .contains(LocalDate.parse("2026-01-01"));
    assertThat(prices.runner("arm", LocalDate.parse("2025-12-31"))).isEmpty();
    assertThat(prices.machine("arm", LocalDate.parse("2026-03-01"))).isEmpty();
  }
}
