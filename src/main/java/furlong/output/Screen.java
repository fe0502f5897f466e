package furlong.output;

import static java.util.Objects.requireNonNullElse;

import furlong.support.process.Environment;
import furlong.support.process.Streams;
import java.util.ArrayList;
import java.util.List;
import org.jline.utils.WCWidth;

/**
 * What a terminal can show.
 *
 * @param width in columns
 */
record Screen(int width, boolean colour) {
  /** A pipe or a file, where nothing is wrapped or coloured. */
  static final Screen PLAIN = new Screen(Integer.MAX_VALUE, false);

  /** Standard output, as {@code COLUMNS}, {@code NO_COLOR} and {@code TERM} describe it. */
  static Screen of(Environment environment) {
    Streams.Terminal terminal = environment.streams().terminal();
    int width =
        environment
            .variable("COLUMNS")
            .filter(columns -> columns.matches("[1-9]\\d{0,5}"))
            .map(Integer::valueOf)
            .orElse(terminal.out() ? requireNonNullElse(terminal.columns(), 80) : PLAIN.width);
    return new Screen(
        width > 0 ? Math.max(20, width) : 80,
        terminal.out()
            && environment.variable("NO_COLOR").isEmpty()
            && !environment.variable("TERM").orElse("").equals("dumb"));
  }

  String bold(String text) {
    return styled("1", text);
  }

  String toned(TableEntry.Tone tone, String text) {
    return switch (tone) {
      case PLAIN -> text;
      case GOOD -> styled("36", text);
      case BAD -> styled("33", text);
      case MUTED -> styled("2", text);
    };
  }

  /** The columns that printable text takes: two for a wide character, none for an accent. */
  static int columns(String text) {
    int columns = 0;
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      columns += columns(text.codePointAt(i));
    }
    return columns;
  }

  /** Breaks printable text into lines, at spaces where it can. */
  static List<String> wrap(String text, int width) {
    List<String> lines = new ArrayList<>();
    int start = 0;
    int used = 0;
    int space = -1;
    int i = 0;
    while (i < text.length()) {
      int character = text.codePointAt(i);
      space = character == ' ' ? i : space;
      used += columns(character);
      if (used > width && i > start) {
        lines.add(text.substring(start, space > start ? space : i));
        start = space > start ? space + 1 : i;
        i = start;
        used = 0;
      } else {
        i += Character.charCount(character);
      }
    }
    if (start < text.length() || lines.isEmpty()) {
      lines.add(text.substring(start));
    }
    return lines;
  }

  private static int columns(int character) {
    return character < 0x7f ? 1 : Math.max(0, WCWidth.wcwidth(character));
  }

  private String styled(String code, String text) {
    return colour && !text.isEmpty() ? "\033[" + code + "m" + text + "\033[0m" : text;
  }
}
