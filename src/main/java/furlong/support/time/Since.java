package furlong.support.time;

import furlong.support.input.BadInputException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The value of any option that looks back in time. */
public final class Since {
  /** What to say in an option's help. */
  public static final String SPELLINGS = "such as 7d, 24h or 2026-11-01";

  private static final Pattern WHOLE_DAYS = Pattern.compile("\\+?(\\d{1,6})d");
  private static final Pattern LIKE_A_DATE = Pattern.compile("\\d[-/.]\\d+[-/.]\\d");

  private Since() {}

  /** The moment that whole days, a duration, a date or a time stands for. */
  public static Instant parse(String option, String typed, Instant now) {
    String text = typed.strip().toLowerCase(Locale.ROOT);
    Matcher days = WHOLE_DAYS.matcher(text);
    if (days.matches()) {
      return now.minus(Duration.ofDays(Long.parseLong(days.group(1))));
    } else if (!LIKE_A_DATE.matcher(text).find()) {
      return now.minus(
          Durations.parse(text)
              .filter(length -> !length.isNegative())
              .orElseThrow(
                  () ->
                      new BadInputException(
                          option
                              + " is \""
                              + typed
                              + "\", but must be whole days, a duration or a date, "
                              + SPELLINGS)));
    }
    Instant start =
        Days.moment(text, ZoneOffset.UTC)
            .orElseThrow(() -> new BadInputException(option + ": " + Days.problem(typed)));
    if (start.isAfter(now)) {
      throw new BadInputException(
          option
              + " is "
              + typed
              + ", which is in the future; give an earlier date, or a length such as 30d");
    }
    return start;
  }
}
