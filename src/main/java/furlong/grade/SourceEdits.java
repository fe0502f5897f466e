package furlong.grade;

import static java.util.Map.entry;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/**
 * The edits of a mutation tester: another literal, another operator, or another returned value.
 * Each keeps the type of what it replaces, so that most of them compile.
 */
final class SourceEdits {
  private static final Map<String, String> BOOLEANS =
      Map.of("true", "false", "false", "true", "True", "False", "False", "True");

  private static final Map<String, String> OPERATORS =
      Map.ofEntries(
          entry("==", "!="),
          entry("!=", "=="),
          entry("===", "!=="),
          entry("!==", "==="),
          entry("<", ">="),
          entry("<=", ">="),
          entry(">", "<="),
          entry(">=", "<"),
          entry("&&", "||"),
          entry("||", "&&"),
          entry("and", "or"),
          entry("or", "and"),
          entry("+", "-"),
          entry("-", "+"),
          entry("*", "+"),
          entry("/", "*"));

  /** What any function may return, by the extensions of the languages that have such a value. */
  private static final Map<String, String> NOTHING =
      Map.of(
          "py", "None", "rb", "nil", "lua", "nil", "php", "null", "js", "null", "mjs", "null",
          "cjs", "null", "jsx", "null", "ts", "null", "tsx", "null");

  /**
   * An edited import would not compile, and an edited loop might not end. A string alone on its
   * line is one of Go's imports.
   */
  private static final Pattern IMPORT_OR_LOOP =
      Pattern.compile(
          "^\\s*(import|from|package|use|using|for|while)\\b|\\bfrom ['\"]|\\brequire\\b|^\\s*['\"]_*['\"];?\\s*$");

  private static final Pattern BOOLEAN = Pattern.compile("\\b([Tt]rue|[Ff]alse)\\b");
  private static final Pattern INTEGER = Pattern.compile("(?<![\\w.$&])\\d+(?![\\w.>])");
  private static final Pattern FRACTION = Pattern.compile("(?<![\\w.])\\d+\\.\\d+(?![\\w.])");
  private static final Pattern STRING = Pattern.compile("([\"'`])_+\\1");
  private static final Pattern JOINED_STRING = Pattern.compile("[\"'`] \\+|\\+ [\"'`]");
  private static final Pattern RETURNED =
      Pattern.compile("(?<=\\breturn )[\\w(\\[][^;]*[\\w)\\]](?=;?\\s*$)");
  private static final Pattern OPERATOR =
      Pattern.compile(
          OPERATORS.keySet().stream()
              .map(Pattern::quote)
              .collect(Collectors.joining("|", "(?<=\\S )(", ")(?= )")));

  /** A string like this may name a path, a host or a variable of the shell. */
  private static final Pattern NAMES_A_PLACE = Pattern.compile("[/~@]|\\w\\.\\w|^.\\$\\w|^.\\.");

  private SourceEdits() {}

  static List<Edit> of(String file, String content) {
    EditableText text = new EditableText(content);
    String nothing = NOTHING.get(FilenameUtils.getExtension(file));
    List<Edit> edits = new ArrayList<>();
    for (EditableText.Line line : text.lines()) {
      if (IMPORT_OR_LOOP.matcher(line.code()).find()) {
        continue;
      }
      booleansAndIntegers(text, line).forEach(edits::add);
      text.replaceEach(line, FRACTION, SourceEdits::otherNumber).forEach(edits::add);
      text.replaceEach(line, STRING, SourceEdits::otherString).forEach(edits::add);
      // In a shell script, these signs redirect output and guard commands.
      if (FileKind.of(file) != FileKind.SCRIPT && !JOINED_STRING.matcher(line.code()).find()) {
        text.replaceEach(line, OPERATOR, it -> OPERATORS.getOrDefault(it, it)).forEach(edits::add);
      }
      if (nothing != null && EditableText.isBalanced(line.code())) {
        text.replaceEach(line, RETURNED, it -> nothing).forEach(edits::add);
      }
    }
    return edits;
  }

  static Stream<Edit> booleansAndIntegers(EditableText text, EditableText.Line line) {
    return Stream.concat(
        text.replaceEach(line, BOOLEAN, it -> BOOLEANS.getOrDefault(it, it)),
        text.replaceEach(line, INTEGER, SourceEdits::otherNumber));
  }

  private static String otherNumber(String number) {
    int last = number.length() - 1;
    return number.substring(0, last) + next(number.charAt(last));
  }

  /**
   * Changes the start of a quoted string, where no escape or placeholder has begun. A string that
   * is better left alone is given back as it is.
   */
  private static String otherString(String quoted) {
    char first = quoted.charAt(1);
    if (NAMES_A_PLACE.matcher(quoted.replaceAll("\\{[^}]*}", "{}")).find()) {
      return quoted;
    } else if (first < 128 && Character.isLetterOrDigit(first)) {
      return quoted.substring(0, 1) + next(first) + quoted.substring(2);
    }
    boolean mayBeCharacter = quoted.startsWith("'") && (quoted.length() == 3 || first == '\\');
    return mayBeCharacter ? quoted : quoted.charAt(0) + "x" + quoted.substring(1);
  }

  /** The letter or digit after this one, or before it if it is the last. */
  private static char next(char letterOrDigit) {
    return (char) (letterOrDigit + ("9zZ".indexOf(letterOrDigit) >= 0 ? -1 : 1));
  }
}
