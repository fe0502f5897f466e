package furlong.support.process;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Text on its way into a shell command. */
public final class Words {
  private static final Pattern BARE = Pattern.compile("[A-Za-z0-9_./:@=-]+");

  private Words() {}

  /** The word as a POSIX shell must be given it. */
  public static String quote(String word) {
    return BARE.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  /** A command line that gives a POSIX shell exactly these words. */
  public static String join(List<String> words) {
    return words.stream().map(Words::quote).collect(Collectors.joining(" "));
  }
}
