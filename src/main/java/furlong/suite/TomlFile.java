package furlong.suite;

import furlong.support.input.Problems;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlParseResult;

/** Opens a suite's TOML files. */
final class TomlFile {
  private static final long MOST_BYTES = 8 << 20;

  private TomlFile() {}

  /**
   * The file's top table. A file that is absent, or that has a problem with its syntax, reads as
   * empty.
   */
  static Section read(Path path, String shownAs, Problems problems) throws IOException {
    try {
      if (Files.exists(path) && Files.size(path) > MOST_BYTES) {
        problems.add(shownAs, "larger than the limit of 8 MiB; split the suite");
      } else if (Files.exists(path)) {
        return parse(Files.readString(path), shownAs, problems);
      }
    } catch (CharacterCodingException e) {
      problems.add(shownAs, "not UTF-8 text; save it as UTF-8");
    }
    return Section.empty(shownAs, problems);
  }

  static Section parse(String text, String shownAs, Problems problems) {
    // A snippet must give the same bytes whichever line ends the editor or git gave this file.
    String clean = text.replaceFirst("^\uFEFF", "").replace("\r\n", "\n");
    TomlParseResult parsed = tryParse(clean);
    if (parsed == null) {
      problems.add(
          shownAs + ":" + firstUnreadableLine(clean),
          "not valid TOML: check that each quote, [ and { up to this line is closed");
      return Section.empty(shownAs, problems);
    }
    parsed
        .errors()
        .forEach(
            error ->
                problems.add(
                    shownAs + ":" + error.position().line(),
                    "not valid TOML: " + error.getMessage()));
    return parsed.hasErrors()
        ? Section.empty(shownAs, problems)
        : new Section(shownAs, 1, parsed, problems);
  }

  /**
   * Parses the text, or gives null if tomlj throws. tomlj does that, and names no place, when its
   * recovery from a syntax error goes wrong.
   */
  private static @Nullable TomlParseResult tryParse(String text) {
    try {
      return Toml.parse(text);
    } catch (RuntimeException e) {
      return null;
    }
  }

  private static int firstUnreadableLine(String text) {
    List<String> lines = List.of(text.split("(?<=\n)", -1));
    int readable = 0;
    int unreadable = lines.size();
    while (unreadable - readable > 1) {
      int middle = (readable + unreadable) / 2;
      if (tryParse(String.join("", lines.subList(0, middle))) == null) {
        unreadable = middle;
      } else {
        readable = middle;
      }
    }
    return unreadable;
  }
}
