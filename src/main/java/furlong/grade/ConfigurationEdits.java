package furlong.grade;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The edits that change or drop one value of a configuration. A string is only ever dropped: it may
 * be the name of a package, and the install would then fetch a stranger's.
 */
final class ConfigurationEdits {
  private static final String KEY = "(?:[\\w.-]+|\"_*\"|'_*')[ \\t]*[:=]";

  /** A key within braces, as in JSON, JavaScript and TOML's inline tables. */
  private static final Pattern MEMBER = Pattern.compile("(?<![^\\s{,])" + KEY);

  /**
   * A setting that fills its line, as in TOML, YAML, INI, properties and XML. One with a YAML
   * anchor is needed by its aliases.
   */
  private static final Pattern SETTING =
      Pattern.compile(
          "\\s*(?:(?:export )?"
              + KEY
              + "(?![:=]|\\s*&).*[^\\s|>\\\\,=+&-]|<([\\w.-]+)>[^<]+</\\1>)\\s*");

  private final EditableText text;
  private final String code;

  private ConfigurationEdits(String content) {
    this.text = new EditableText(content);
    this.code = text.code();
  }

  static List<Edit> of(String content) {
    return new ConfigurationEdits(content).all();
  }

  private List<Edit> all() {
    List<Edit> edits = new ArrayList<>();
    for (EditableText.Line line : text.lines()) {
      SourceEdits.booleansAndIntegers(text, line).forEach(edits::add);
      List<Edit> drops = new ArrayList<>();
      for (Matcher key = MEMBER.matcher(line.code()); key.find(); ) {
        dropMember(line, line.start() + key.start()).ifPresent(drops::add);
      }
      edits.addAll(drops.isEmpty() && isWholeSetting(line) ? List.of(drop(line)) : drops);
    }
    return edits;
  }

  /** Drops a member with one of its commas, if its value ends on this line. */
  private Optional<Edit> dropMember(EditableText.Line line, int start) {
    int before = skipSpace(start - 1, -1);
    if (!isAt(before, "{,")) {
      return Optional.empty();
    }
    int end = start;
    while (end < line.end()
        && !(isAt(end, ",})") && EditableText.isBalanced(code.substring(start, end)))) {
      end++;
    }
    int after = skipSpace(end, 1);
    if (!isAt(after, ",})") || !EditableText.isBalanced(code.substring(start, end))) {
      return Optional.empty();
    } else if (isAt(after, ",")) {
      boolean alone = line.code().strip().equals(code.substring(start, after + 1));
      return Optional.of(alone ? drop(line) : text.edit(start, after + 1, ""));
    }
    return Optional.of(text.edit(isAt(before, ",") ? before : start, end, ""));
  }

  /** Whether the line is a setting whose value does not go on below, indented or in brackets. */
  private boolean isWholeSetting(EditableText.Line line) {
    int next = skipSpace(line.end(), 1);
    return SETTING.matcher(line.code()).matches()
        && EditableText.isBalanced(line.code())
        && (next == code.length() || column(next) <= column(skipSpace(line.start(), 1)));
  }

  private Edit drop(EditableText.Line line) {
    int lineFeed = code.indexOf('\n', line.end());
    return text.edit(line.start(), lineFeed < 0 ? line.end() : lineFeed + 1, "");
  }

  private int skipSpace(int from, int step) {
    int at = from;
    while (isAt(at, " \t\r\n")) {
      at += step;
    }
    return at;
  }

  private boolean isAt(int index, String characters) {
    return index >= 0 && index < code.length() && characters.indexOf(code.charAt(index)) >= 0;
  }

  private int column(int index) {
    return index - code.lastIndexOf('\n', index);
  }
}
