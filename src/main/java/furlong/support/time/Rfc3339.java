package furlong.support.time;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * Reads a record's time. Java's own parser accepts other spellings than crabbox's does, and takes
 * as long as the rest of the record.
 */
public final class Rfc3339 {
  private static final String PATTERN = "0000-00-00T00:00:00";

  private Rfc3339() {}

  /** The time, or null if the text is none. */
  public static @Nullable Instant parse(String text) {
    if (!fits(text, 0, PATTERN)) {
      return null;
    }
    int at = PATTERN.length();
    int nanos = 0;
    if (fits(text, at, ".0")) {
      at++;
      for (int worth = 100_000_000; fits(text, at, "0"); at++, worth /= 10) {
        nanos += worth * (text.charAt(at) - '0');
      }
    }
    int offset;
    if (text.length() == at + 1 && text.charAt(at) == 'Z') {
      offset = 0;
    } else if (text.length() == at + 6
        && (fits(text, at, "+00:00") || fits(text, at, "-00:00"))
        && pair(text, at + 1) < 24
        && pair(text, at + 4) < 60) {
      offset = (pair(text, at + 1) * 60 + pair(text, at + 4)) * (text.charAt(at) == '-' ? -60 : 60);
    } else {
      return null;
    }
    try {
      long local =
          LocalDate.of(pair(text, 0) * 100 + pair(text, 2), pair(text, 5), pair(text, 8))
              .atTime(pair(text, 11), pair(text, 14), pair(text, 17))
              .toEpochSecond(ZoneOffset.UTC);
      return Instant.ofEpochSecond(local - offset, nanos);
    } catch (DateTimeException e) {
      return null;
    }
  }

  /** Whether the text goes on as the pattern does, in which 0 is any digit. */
  private static boolean fits(String text, int from, String pattern) {
    if (text.length() < from + pattern.length()) {
      return false;
    }
    for (int i = 0; i < pattern.length(); i++) {
      char found = text.charAt(from + i);
      char wanted = pattern.charAt(i);
      if (wanted == '0' ? found < '0' || found > '9' : found != wanted) {
        return false;
      }
    }
    return true;
  }

  private static int pair(String text, int at) {
    return (text.charAt(at) - '0') * 10 + (text.charAt(at + 1) - '0');
  }
}
