package furlong.output;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes text that users wrote safe to show. */
public final class Text {
  private static final Pattern ESCAPE_SEQUENCE = Pattern.compile("\\e\\[[0-?]*[ -/]*[@-~]");
  private static final Pattern BREAK = Pattern.compile("[\\t\\v]+");

  /** Control characters, and those that turn the direction of what follows. */
  private static final Pattern CONTROL =
      Pattern.compile("[\\p{Cc}\\p{Cs}\\u202A-\\u202E\\u2066-\\u2069]");

  private static final Pattern WEB_ADDRESS =
      Pattern.compile("(?i)https?://[^\\s\\p{Cc}<>\"`\\\\|]+");

  private Text() {}

  /** The text on one line, with nothing in it that a terminal would obey. */
  public static String printable(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
        String spaced = BREAK.matcher(ESCAPE_SEQUENCE.matcher(text).replaceAll("")).replaceAll(" ");
        return CONTROL.matcher(spaced).replaceAll("");
      }
    }
    return text;
  }

  /** The address if it may be a link, which only http and https may. */
  public static @Nullable String link(@Nullable String url) {
    return url != null && WEB_ADDRESS.matcher(url).matches() ? url : null;
  }

  /**
   * The text cut to at most this many characters. Both its ends are kept, since that is where names
   * differ.
   */
  public static String clip(String text, int most) {
    if (text.length() <= most || text.codePointCount(0, text.length()) <= most) {
      return text;
    }
    return text.substring(0, text.offsetByCodePoints(0, most / 2))
        + "…"
        + text.substring(text.offsetByCodePoints(text.length(), -((most - 1) / 2)));
  }
}
