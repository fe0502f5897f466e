package furlong.support.process;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A secret that a text gives beside its name, as in {@code TOKEN=… make}, {@code ;AccountKey=…;},
 * {@code "apiKey": "…"} or {@code --password …}.
 *
 * @param from where the value begins in the text, inside any quotes
 * @param value as a program would get it
 */
record Assignment(String name, int from, int to, String value) {
  private static final int LONGEST_NAME = 100;

  /** Logs are masked while a command is timed, so a name is looked at only before one of these. */
  private static final Pattern SEPARATOR =
      Pattern.compile("=|:(?:[ \\t]++|(?=\"))|(?<=[dnsty]) (?=[^-])");

  private static final String UP_TO_A_QUOTE = "[^'\\n]*+(?:'\\\\''[^'\\n]*+)*+";

  /** The groups are for quotes inside quotes, single quotes, double quotes and no quotes. */
  private static final Pattern VALUE =
      Pattern.compile(
          "'\\\\''([^'\\n]*+)'|'("
              + UP_TO_A_QUOTE
              + ")'|\"([^\"\\\\\\n$`]*+(?:\\\\.[^\"\\\\\\n$`]*+)*+)\"|([^\\s;&|'\"`()\\\\]*+(?:\\\\.[^\\s;&|'\"`()\\\\]*+)*+)");

  private static final Pattern REST_OF_QUOTED_WORD = Pattern.compile("(" + UP_TO_A_QUOTE + ")'");

  /** Alone, these words name a sort key or a test's result far more often than a secret. */
  private static final Pattern EVERYDAY = Pattern.compile("(?i)-*key=|(key|token|pass|auth|pat):");

  /** The option {@code --secret} of {@code race} takes a secret's name, and not its value. */
  private static final Pattern SECRETS_NAME = Pattern.compile("[A-Z]+(\\d*_[A-Z\\d_]+)?[.,;]?");

  static List<Assignment> in(String text) {
    List<Assignment> found = new ArrayList<>();
    Matcher separator = SEPARATOR.matcher(text);
    for (int next = 0; separator.find(next); ) {
      Assignment assignment = at(text, separator.start(), separator.end());
      next = assignment == null ? separator.end() : assignment.to;
      if (assignment != null) {
        found.add(assignment);
      }
    }
    return found;
  }

  static String hide(String text, String mask) {
    StringBuilder hidden = new StringBuilder();
    int copied = 0;
    for (Assignment assignment : in(text)) {
      hidden.append(text, copied, assignment.from).append(mask);
      copied = assignment.to;
    }
    return copied == 0 ? text : hidden.append(text, copied, text.length()).toString();
  }

  private static @Nullable Assignment at(String text, int separator, int valueStart) {
    char sign = text.charAt(separator);
    int end = sign == ':' && text.startsWith("\"", separator - 1) ? separator - 1 : separator;
    int start = end;
    while (start > 0 && end - start < LONGEST_NAME && isInName(text.charAt(start - 1))) {
      start--;
    }
    if (sign == ' ' && !text.startsWith("-", start)) {
      return null;
    }
    String name = text.substring(start, end);
    if (!SecretNames.isSecretSetting(name)
        || EVERYDAY
            .matcher(text.substring(start, end) + (sign == ' ' ? '=' : text.charAt(end)))
            .matches()) {
      return null;
    }

    // In 'TOKEN=a b' the value runs to the quote, unless that word is a script for a shell.
    boolean quotedWord = text.startsWith("'", start - 1) && !text.startsWith("c '", start - 3);
    Matcher value = REST_OF_QUOTED_WORD.matcher(text).region(valueStart, text.length());
    if (!(quotedWord && value.lookingAt())) {
      value = VALUE.matcher(text).region(valueStart, text.length());
      value.lookingAt();
    }
    int group = 1;
    while (value.group(group) == null) {
      group++;
    }
    String written = value.group(group);
    String plain = group <= 2 ? written.replace("'\\''", "'") : written.replaceAll("\\\\(.)", "$1");
    boolean reference =
        plain.matches("(?s)(\\$([{(]|[A-Z_][A-Z_\\d]*+(?![a-z]))|\\*{3}|~/|\\.\\.?/).*")
            || (group == 4 && written.startsWith("$"))
            || (name.equals("--secret") && SECRETS_NAME.matcher(plain).matches());
    return reference || !Secrets.mayBeOne(name, plain)
        ? null
        : new Assignment(name, value.start(group), value.end(group), plain);
  }

  private static boolean isInName(char letter) {
    return Character.isLetterOrDigit(letter) || letter == '_' || letter == '-' || letter == '.';
  }
}
