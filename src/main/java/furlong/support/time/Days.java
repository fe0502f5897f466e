package furlong.support.time;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Dates as people type them. Only one that begins with its year is the same date in every country.
 */
public final class Days {
  private static final Pattern DAY =
      Pattern.compile("(\\d{4})[-/.](\\d{1,2})[-/.](\\d{1,2})([Tt ]\\d.*)?");

  private Days() {}

  public static Optional<LocalDate> parse(String text) {
    Matcher day = DAY.matcher(text.strip());
    try {
      return day.matches()
          ? Optional.of(
              LocalDate.of(
                  Integer.parseInt(day.group(1)),
                  Integer.parseInt(day.group(2)),
                  Integer.parseInt(day.group(3))))
          : Optional.empty();
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  /** A timestamp, which must have its time of day and its offset. */
  public static Optional<Instant> timestamp(String text) {
    return Optional.ofNullable(Rfc3339.parse(text)).or(() -> moment(text, null));
  }

  /**
   * Reads a date, with or without a time after it; a date alone stands for its beginning. {@code
   * otherwise} is the offset to use where the text names none.
   */
  static Optional<Instant> moment(String text, @Nullable ZoneOffset otherwise) {
    String clock = DAY.matcher(text.strip()).replaceFirst("$4");
    try {
      return parse(text)
          .map(
              day -> {
                TemporalAccessor time =
                    new DateTimeFormatterBuilder()
                        .append(DateTimeFormatter.ISO_LOCAL_TIME)
                        .appendPattern("[ ][XXX][X]")
                        .toFormatter(Locale.ROOT)
                        .parse(
                            clock.isEmpty()
                                ? "00:00"
                                : clock.substring(1).toUpperCase(Locale.ROOT));
                ZoneOffset offset =
                    time.isSupported(ChronoField.OFFSET_SECONDS)
                        ? ZoneOffset.from(time)
                        : otherwise;
                return offset == null ? null : day.atTime(LocalTime.from(time)).toInstant(offset);
              });
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  /** What to say of a text that {@link #parse} refused. */
  public static String problem(String text) {
    return "cannot tell which date \""
        + text
        + "\" is; write year, month and day, as in 2026-10-26";
  }
}
