package furlong.workflow;

import furlong.workflow.expression.Template;
import furlong.workflow.yaml.Yaml;
import furlong.workflow.yaml.YamlReader;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The actions and commands of {@code known-steps.yml}. */
public final class KnownSteps {

  private static final Yaml DATA = YamlReader.resource(KnownSteps.class, "known-steps.yml");
  private static final Map<StepKind, List<Pattern>> ACTIONS = patterns("actions", regex -> regex);
  private static final Map<StepKind, List<Pattern>> SCRIPTS = patterns("scripts", regex -> regex);
  private static final Map<StepKind, List<Pattern>> COMMANDS =
      patterns("commands", KnownSteps::wholeWords);

  /**
   * Each command is asked about for every arm and leg, and the patterns are most of a plan's time.
   */
  private static final Map<String, Match> RECOGNISED = new ConcurrentHashMap<>();

  private static final Map<String, Pattern> LISTS = new ConcurrentHashMap<>();

  private static final Pattern SLIM_ACTIONS = anyOf(DATA.get("slim").get("actions"));
  private static final Pattern SLIM_COMMANDS = anyOf(DATA.get("slim").get("commands"));
  private static final Pattern X64 = anyOf(DATA.get("x64"));

  private static final Pattern RETIRED = anyOf(DATA.get("retired"));

  private KnownSteps() {}

  /**
   * A command as it was recognised.
   *
   * @param words those that gave it away
   * @param goal the one word that makes a build tool reach out, if there is one
   */
  public record Match(StepKind kind, String words, @Nullable String goal) {}

  /** The name of the action that a step uses, without its version. */
  public static String action(Yaml step) {
    return step.get("uses").text().strip().replaceFirst("@.*", "").toLowerCase(Locale.ROOT);
  }

  /** Whether any of the steps uses an action whose name holds a match. */
  public static boolean uses(Yaml steps, String regex) {
    Pattern pattern = Pattern.compile(regex);
    return steps.items().stream().anyMatch(step -> pattern.matcher(action(step)).find());
  }

  public static StepKind ofAction(String name) {
    return first(ACTIONS, pattern -> pattern.matcher(name).matches());
  }

  /** What the JavaScript of {@code actions/github-script} does. */
  public static StepKind ofJavaScript(String script) {
    return first(SCRIPTS, pattern -> pattern.matcher(script).find());
  }

  static Match ofCommand(String command) {
    return RECOGNISED.computeIfAbsent(command, KnownSteps::recognise);
  }

  private static Match recognise(String command) {
    boolean harmless = false;
    for (Map.Entry<StepKind, List<Pattern>> kind : COMMANDS.entrySet()) {
      for (Pattern pattern : kind.getValue()) {
        Matcher matcher = pattern.matcher(command);
        if ((harmless && kind.getKey().reachesOut()) || !matcher.find()) {
          continue;
        }
        harmless = kind.getKey() == StepKind.HARMLESS;
        if (!harmless) {
          boolean hasGoal = pattern.pattern().contains("(?<goal>");
          return new Match(kind.getKey(), matcher.group(), hasGoal ? matcher.group("goal") : null);
        }
      }
    }
    return new Match(StepKind.OTHER, command, null);
  }

  /** The inputs with which an action or a called workflow publishes. */
  public static List<String> switches() {
    return DATA.get("publish").get("switches").texts();
  }

  /** The program that an action runs with the arguments that it is given. */
  public static Optional<String> programOf(String action) {
    return DATA.get("publish").get("wrappers").entries().entrySet().stream()
        .filter(entry -> action.equals(entry.getKey()))
        .map(entry -> entry.getValue().text())
        .findFirst();
  }

  /** The inputs that decide whether a cache is saved, each with the value that saves it. */
  public static Map<String, Yaml> saving() {
    return DATA.get("saving").entries();
  }

  /** A part of the file that is no list of actions or commands, such as {@code caches}. */
  public static Yaml section(String name) {
    return DATA.get(name);
  }

  /**
   * The action, or the words of the first command, by which a step is in a list such as {@code
   * elsewhere}.
   */
  public static Optional<String> find(String list, Yaml step) {
    if (step.has("uses")) {
      return Optional.of(action(step))
          .filter(name -> DATA.get(list).get("actions").texts().stream().anyMatch(name::matches));
    }
    Pattern commands =
        LISTS.computeIfAbsent(
            list,
            unseen ->
                Pattern.compile(
                    String.join(
                        "|",
                        DATA.get(list).get("commands").texts().stream()
                            .map(KnownSteps::wholeWords)
                            .toList())));
    return Script.texts(step.get("run").text())
        .filter(command -> ofCommand(command).kind() != StepKind.ROUTINE)
        .flatMap(command -> commands.matcher(command).results().map(MatchResult::group))
        .findFirst();
  }

  private static String wholeWords(String regex) {
    return "(?<![^\\s/\"'])(?:" + regex.replace(" ... ", "(?: .*?)? ") + ")(?![^\\s\"')])";
  }

  /** The first action or command of a step that is not known to work on GitHub's slim runner. */
  static Optional<String> notOnSlim(Step step) {
    return step.yaml().has("uses")
        ? Optional.of(step.content()).filter(action -> !SLIM_ACTIONS.matcher(action).matches())
        : Script.texts(step.yaml().get("run").text())
            .map(command -> command.split(" ", 2)[0])
            .filter(program -> !SLIM_COMMANDS.matcher(program).matches())
            .findFirst();
  }

  static boolean isRetired(String label) {
    return RETIRED.matcher(label).matches();
  }

  /** The words by which a step or a job can only run on x64, if it has any. */
  public static Optional<String> tieToX64(Yaml owner, Scope scope) {
    StringBuilder text = new StringBuilder();
    Yaml.Mapping.from(owner)
        .without("name")
        .without("if")
        .visit(
            "",
            (key, scalar) ->
                text.append(key)
                    .append(": ")
                    .append(Template.parse("", scalar.text()).text(scope, ""))
                    .append('\n'));
    return X64.matcher(text).results().map(MatchResult::group).findFirst();
  }

  private static Pattern anyOf(Yaml list) {
    return Pattern.compile(String.join("|", list.texts()), Pattern.CASE_INSENSITIVE);
  }

  private static StepKind first(Map<StepKind, List<Pattern>> kinds, Predicate<Pattern> test) {
    return kinds.entrySet().stream()
        .filter(kind -> kind.getValue().stream().anyMatch(test))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(StepKind.OTHER);
  }

  private static Map<StepKind, List<Pattern>> patterns(String list, UnaryOperator<String> expand) {
    Map<StepKind, List<Pattern>> patterns = new EnumMap<>(StepKind.class);
    for (StepKind kind : StepKind.values()) {
      patterns.put(
          kind,
          DATA.get(kind.name().toLowerCase(Locale.ROOT)).get(list).texts().stream()
              .map(regex -> Pattern.compile(expand.apply(regex), Pattern.CASE_INSENSITIVE))
              .toList());
    }
    return patterns;
  }
}
