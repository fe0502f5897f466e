package furlong.workflow;

import furlong.support.input.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** GitHub's patterns for the names of branches, tags, files and workflows. */
public final class FilterPatterns {
  private static final int MOST_WILDCARDS = 6;

  /** A replay asks about each pattern for every past event. */
  private static final Map<String, Pattern> COMPILED = new ConcurrentHashMap<>();

  private FilterPatterns() {}

  /** The last pattern that matches decides, and {@code !} negates. */
  public static boolean match(List<String> patterns, String name, String where) {
    boolean matched =
        !patterns.isEmpty() && patterns.stream().allMatch(pattern -> pattern.startsWith("!"));
    for (String pattern : patterns) {
      boolean negated = pattern.startsWith("!");
      if (COMPILED
          .computeIfAbsent(pattern.substring(negated ? 1 : 0), text -> regex(text, where))
          .matcher(name)
          .matches()) {
        matched = !negated;
      }
    }
    return matched;
  }

  private static Pattern regex(String pattern, String where) {
    String regex =
        Pattern.compile("(?s)(?<![^/])\\*\\*/|\\*+|\\[[\\w-]+\\]|(?<=.)[?+]|\\\\?(.)")
            .matcher(pattern)
            .replaceAll(
                part ->
                    Matcher.quoteReplacement(
                        part.group(1) != null
                            ? Pattern.quote(part.group(1))
                            : part.group().equals("*")
                                ? "[^/]*"
                                : part.group().equals("**/")
                                    ? "(?:.*/)?"
                                    : part.group().replaceFirst("\\*+", ".*")));
    try {
      if (pattern.split("\\*+", -1).length <= MOST_WILDCARDS + 1) {
        return Pattern.compile(regex);
      }
    } catch (PatternSyntaxException e) {
      throw new BadInputException(
          where
              + ": cannot read the pattern \""
              + pattern
              + "\"; escape its special characters with \\",
          e);
    }
    throw new BadInputException(
        where
            + ": the pattern \""
            + pattern
            + "\" has more than "
            + MOST_WILDCARDS
            + " wildcards; simplify it");
  }
}
