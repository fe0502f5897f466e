package furlong.workflow;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A step's shell script, read just well enough to find its commands. */
public final class Script {
  /**
   * A comment, or what runs up to a line end, {@code ;}, {@code &&} or {@code ||}. A quotation ends
   * with its line, so that a stray apostrophe hides nothing.
   */
  private static final Pattern PIPELINE =
      Pattern.compile(
          "#[^\\n]*+|(?=[^\\s;&|])(?:\\$\\{\\{(?s:.{0,2000}?)\\}\\}|\\\\(?s:.)|'[^'\\n]*+'|\"[^\"\\n]*+\""
              + "|[^\\n;&|\\s]|[ \\t]++(?!#)|\\|(?!\\|)|&(?!&))++");

  private static final Pattern NESTED = Pattern.compile("(?<!\\|)\\|(?!\\|)|[$<]\\(|`");
  private static final Pattern LEAD =
      Pattern.compile(
          "^(?:(?:if|then|elif|else|do|while|until|time|sudo|!|\\{)(?:\\s++|$)|\\(\\s*+)*+");
  private static final Pattern ASSIGNMENTS =
      Pattern.compile("^(?:\\w++\\+?=(?:\"[^\"]*+\"|'[^']*+'|\\S)*+ ?)*+");

  /** Patterns look no further into one command, which bounds their time. */
  private static final int LONGEST_COMMAND = 1000;

  private Script() {}

  public static List<KnownSteps.Match> commands(String script) {
    return texts(script).map(KnownSteps::ofCommand).toList();
  }

  /** Each command, without the keywords and assignments before it. */
  static Stream<String> texts(String script) {
    return PIPELINE
        .matcher(script)
        .results()
        .map(MatchResult::group)
        .filter(pipeline -> !pipeline.startsWith("#"))
        .flatMap(NESTED::splitAsStream)
        .map(command -> command.replace("\\\n", " ").strip().replaceAll("\\s+", " "))
        .map(
            command -> ASSIGNMENTS.matcher(LEAD.matcher(command).replaceFirst("")).replaceFirst(""))
        .filter(command -> !command.isEmpty())
        .map(command -> command.substring(0, Math.min(command.length(), LONGEST_COMMAND)));
  }

  /** The script without its commands of these kinds, as far as they can be cut out cleanly. */
  public static String without(String script, Set<StepKind> kinds) {
    return PIPELINE
        .matcher(script)
        .replaceAll(pipeline -> Matcher.quoteReplacement(cut(pipeline.group(), kinds)));
  }

  private static String cut(String pipeline, Set<StepKind> kinds) {
    Optional<KnownSteps.Match> found =
        commands(pipeline).stream().filter(command -> kinds.contains(command.kind())).findFirst();
    if (found.isEmpty()) {
      return pipeline;
    }
    String goal = found.get().goal();
    String shorter =
        goal == null
            ? pipeline
            : pipeline.replaceFirst("(?<=\\s)" + Pattern.quote(goal) + "(?!\\S) ?", "");
    if (!shorter.equals(pipeline)) {
      String rest = cut(shorter, kinds);
      if (commands(rest).stream().anyMatch(command -> command.kind() == StepKind.TEST)) {
        return rest;
      }
    }
    String command = LEAD.matcher(pipeline).replaceFirst("");
    return isWhole(command)
        ? pipeline.substring(0, pipeline.length() - command.length()) + "echo skipped "
        : pipeline;
  }

  /** Whether it opens nothing that a later line closes, and closes nothing of an earlier one's. */
  private static boolean isWhole(String command) {
    String bare = command.replaceAll("'[^']*+'|\"[^\"]*+\"", "");
    return !bare.matches("(?s).*(['\"]|<<|\\|\\s*$).*")
        && bare.replace("(", "").length() == bare.replace(")", "").length();
  }
}
