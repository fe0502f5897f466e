package furlong.support.time;

import furlong.support.input.BadInputException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time as Go spells them, which is how crabbox's users type them. */
public final class Durations {
  private static final Pattern PART =
      Pattern.compile("(\\d{1,30}(?:\\.\\d{0,30})?|\\.\\d{1,30})(ns|us|\u00b5s|\u03bcs|ms|s|m|h)");

  private static final long SECOND = 1_000_000_000L;
  private static final Map<String, Long> NANOS =
      Map.of(
          "ns",
          1L,
          "us",
          1000L,
          "\u00b5s",
          1000L,
          "\u03bcs",
          1000L,
          "ms",
          1_000_000L,
          "s",
          SECOND,
          "m",
          60 * SECOND,
          "h",
          3600 * SECOND);

  private Durations() {}

  /**
   * Reads a duration such as {@code 1h30m}, {@code -.25s} or {@code 0}, up to Go's limit of 292
   * years.
   */
  public static Optional<Duration> parse(String text) {
    boolean negative = text.startsWith("-");
    String parts = negative || text.startsWith("+") ? text.substring(1) : text;
    if (parts.equals("0")) {
      return Optional.of(Duration.ZERO);
    }
    BigInteger nanos = BigInteger.ZERO;
    Matcher part = PART.matcher(parts);
    do {
      if (!part.lookingAt()) {
        return Optional.empty();
      }
      BigDecimal unit = BigDecimal.valueOf(NANOS.getOrDefault(part.group(2), 0L));
      nanos = nanos.add(new BigDecimal(part.group(1)).multiply(unit).toBigInteger());
    } while (part.region(part.end(), parts.length()).regionStart() < parts.length());
    return nanos.bitLength() > 63
        ? Optional.empty()
        : Optional.of(Duration.ofNanos(negative ? -nanos.longValue() : nanos.longValue()));
  }

  /** The value of an option that sets a limit, in any letter case and with either decimal mark. */
  public static Duration limit(String option, String text) {
    return parse(text.strip().toLowerCase(Locale.ROOT).replace(',', '.'))
        .filter(limit -> limit.compareTo(Duration.ZERO) > 0 && limit.toDays() < 365)
        .orElseThrow(
            () ->
                new BadInputException(
                    option
                        + " is \""
                        + text
                        + "\"; give a positive time with its unit, such as 90s or 1h30m, of less than a year"));
  }

  /** Go's spelling of a positive duration: {@code 500ms}, {@code 1.5s}, {@code 1h0m0s}. */
  public static String format(Duration duration) {
    long nanos = duration.toNanos();
    if (nanos < 1000) {
      return nanos + "ns";
    } else if (nanos < SECOND) {
      return nanos < 1_000_000 ? decimal(nanos, 3) + "\u00b5s" : decimal(nanos, 6) + "ms";
    }
    return (duration.toHours() > 0 ? duration.toHours() + "h" : "")
        + (duration.toMinutes() > 0 ? duration.toMinutesPart() + "m" : "")
        + decimal(nanos % (60 * SECOND), 9)
        + "s";
  }

  /** The nearest whole number of milliseconds, which is what a ledger states. */
  public static long millis(Duration time) {
    return time.toMillis() + time.toNanosPart() % 1_000_000 / 500_000;
  }

  private static String decimal(long unscaled, int scale) {
    return BigDecimal.valueOf(unscaled, scale).stripTrailingZeros().toPlainString();
  }
}
