package furlong.grade;

import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A file's text, and the lines of it that may be edited. Strings and comments are told from code by
 * the marks that most languages share. A mistake in that costs only a run, since the full run says
 * what an edit did.
 */
final class EditableText {
  /** A longer line is generated, or holds data. */
  private static final int LONGEST_LINE = 400;

  private static final Pattern LINE = Pattern.compile("[^\\r\\n]+");

  /** A string must end on its line, so that a stray quote cannot turn the rest inside out. */
  private static final Pattern COMMENT_OR_STRING =
      Pattern.compile(
          """
          (?<comment> (?<![\\w*/]) /\\* (?s:.*?) \\*/ | <!-- (?s:.*?) -->
            | \"""(?s:.*?)\""" | '''(?s:.*?)'''
            | (?<!:) //.* | (?<!\\S) \\#(?!define).* | ^[\\ \\t]* (?:--\\ |;).* )
          | " (?:[^"\\\\\\n]++|\\\\.)*+ "
          | (?<![&<]) ' (?:[^'\\\\\\n]++|\\\\.)*+ '
          | ` (?:[^`\\\\\\n]++|\\\\.)*+ `
          """,
          Pattern.COMMENTS | Pattern.MULTILINE | Pattern.UNIX_LINES);

  /**
   * Edited code is run on the user's machine. So no edit is made to a line that seems to say where
   * to connect, how packages are installed, or what to remove.
   */
  private static final Pattern DANGEROUS =
      Pattern.compile(
          """
          :// | registry\\W*[=:] | \\b(path|workspace|index|git)\\s*= | dry.?run
          | link-?workspace | (ignore|enable)-?scripts
          | (?<![a-z]) (port|addr(ess)?|ur[li]|rm(dir|tree|sync)?|kill) (?![a-z])
          | (?-i:Port|Addr|Ur[li]|UR[LI]) | host | endpoint | unlink | remove_?(dir|all) | rimraf
          """,
          Pattern.COMMENTS | Pattern.CASE_INSENSITIVE);

  private final String text;
  private final String code;

  /**
   * A line that may be edited.
   *
   * @param code the line with its comments blanked, and the insides of its strings filled with
   *     underscores
   */
  record Line(int start, String code) {
    int end() {
      return start + code.length();
    }
  }

  EditableText(String text) {
    this.text = text;
    StringBuilder masked = new StringBuilder(text);
    Matcher found = COMMENT_OR_STRING.matcher(text);
    while (found.find()) {
      boolean comment = found.group("comment") != null;
      int quote = comment ? 0 : 1;
      for (int i = found.start() + quote; i < found.end() - quote; i++) {
        if (text.charAt(i) != '\n' && text.charAt(i) != '\r') {
          masked.setCharAt(i, comment ? ' ' : '_');
        }
      }
    }
    this.code = masked.toString();
  }

  /** The whole text as {@link Line#code} has it, with every character in its place. */
  String code() {
    return code;
  }

  List<Line> lines() {
    return LINE.matcher(text)
        .results()
        .filter(line -> line.end() - line.start() <= LONGEST_LINE)
        .filter(line -> !DANGEROUS.matcher(line.group()).find())
        .map(line -> new Line(line.start(), code.substring(line.start(), line.end())))
        .toList();
  }

  /** An edit for each match in the line's code. The function is given the text that matched. */
  Stream<Edit> replaceEach(Line line, Pattern pattern, Function<String, String> replacement) {
    return pattern
        .matcher(line.code())
        .results()
        .map(
            match ->
                edit(
                    line.start() + match.start(),
                    line.start() + match.end(),
                    replacement.apply(original(line, match))))
        .filter(edit -> !text.substring(edit.start(), edit.end()).equals(edit.replacement()));
  }

  Edit edit(int start, int end, String replacement) {
    return new Edit(text, start, end, replacement);
  }

  /** Whether this piece of code closes each bracket that it opens, and no other. */
  static boolean isBalanced(String code) {
    int depth = 0;
    for (int i = 0; i < code.length() && depth >= 0; i++) {
      depth += "([{".indexOf(code.charAt(i)) >= 0 ? 1 : 0;
      depth -= ")]}".indexOf(code.charAt(i)) >= 0 ? 1 : 0;
    }
    return depth == 0;
  }

  private String original(Line line, MatchResult match) {
    return text.substring(line.start() + match.start(), line.start() + match.end());
  }
}
