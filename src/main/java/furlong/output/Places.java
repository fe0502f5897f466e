package furlong.output;

import furlong.support.process.Environment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The directories that a report which gets passed around need not spell out.
 *
 * @param checkout the root of the user's checkout; empty if there is none
 */
public record Places(String checkout, String home) {
  /** A path begins where no other has yet. */
  private static final String START = "(?<![\\w/.~-])";

  static Places of(Environment environment) {
    return new Places(
        Stream.iterate(environment.directory(), Objects::nonNull, Path::getParent)
            .filter(directory -> Files.exists(directory.resolve(".git")))
            .findFirst()
            .map(Path::toString)
            .orElse(""),
        environment.home().toString());
  }

  /**
   * Printable text, with paths in the checkout relative to it, and the home directory as {@code ~}.
   */
  public String text(String text) {
    return replaced(replaced(Text.printable(text), checkout, ""), home, "~/");
  }

  /**
   * A command that still runs: only a word that begins with the home directory, outside any quotes,
   * is shortened.
   */
  public String command(String command) {
    Matcher words =
        Pattern.compile("(?:'[^']*+'|\"[^\"]*+\"|\\\\.|\\S)++").matcher(Text.printable(command));
    return words.replaceAll(
        word ->
            Matcher.quoteReplacement(
                home.length() < 2
                    ? word.group()
                    : word.group().replaceFirst("^('?)" + Pattern.quote(home) + "/", "~/$1")));
  }

  private static String replaced(String text, String directory, String with) {
    return directory.length() < 2 || !text.contains(directory)
        ? text
        : text.replaceAll(START + Pattern.quote(directory) + "/", with);
  }
}
