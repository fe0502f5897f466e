package furlong.ab;

import static java.util.Objects.requireNonNullElse;

import furlong.support.input.BadInputException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that run a command once for each value of a parameter, as hyperfine's do. */
final class ScanOptions {
  @Option(
      names = {"-L", "--parameter-list"},
      arity = "2",
      paramLabel = "NAME A,B",
      hideParamSyntax = true,
      description =
          "An arm for each value, which replaces {NAME}. Several lists give every combination.")
  private List<String> lists = new ArrayList<>();

  @Option(
      names = {"-P", "--parameter-scan"},
      arity = "3",
      paramLabel = "NAME MIN MAX",
      hideParamSyntax = true,
      description = "The same for each number from MIN to MAX.")
  private List<String> ranges = new ArrayList<>();

  @Option(
      names = {"-D", "--parameter-step-size"},
      paramLabel = "STEP",
      description = "The step of -P. Default: 1.")
  private @Nullable String step;

  /** One value for each parameter. */
  record Values(Map<String, String> byName) {
    private static final Pattern PLACE = Pattern.compile("\\{([^{}]*)}");

    String fill(String text) {
      return PLACE
          .matcher(text)
          .replaceAll(
              place ->
                  Matcher.quoteReplacement(byName.getOrDefault(place.group(1), place.group())));
    }

    String label() {
      return byName.entrySet().stream().map(Object::toString).collect(Collectors.joining(" "));
    }
  }

  /**
   * Every combination of values, which without a parameter is one that is empty.
   *
   * @param texts where the parameters may stand, each of which must stand somewhere
   */
  List<Values> combinations(List<String> texts) {
    if (step != null && ranges.isEmpty()) {
      throw new BadInputException("-D goes with -P, as in: -P threads 2 8 -D 2");
    }
    List<Values> all = List.of(new Values(Map.of()));
    for (int at = 0; at < lists.size(); at += 2) {
      List<String> values =
          Arrays.stream(lists.get(at + 1).split("(?<!\\\\),", -1))
              .map(value -> value.replace("\\,", ","))
              .toList();
      all = times(all, lists.get(at), values, texts);
    }
    for (int at = 0; at < ranges.size(); at += 3) {
      all = times(all, ranges.get(at), range(ranges.get(at + 1), ranges.get(at + 2)), texts);
    }
    return all;
  }

  private static List<Values> times(
      List<Values> known, String name, List<String> values, List<String> texts) {
    if (known.get(0).byName().containsKey(name)) {
      throw new BadInputException("the parameter " + name + " is given twice; rename one");
    } else if (texts.stream().noneMatch(text -> text.contains("{" + name + "}"))) {
      throw new BadInputException(
          "no command has {" + name + "}; write it where the value belongs");
    }
    AbVariants.checkCount(known.size() * values.size());
    List<Values> all = new ArrayList<>();
    for (String value : values) {
      for (Values others : known) {
        Map<String, String> byName = new LinkedHashMap<>(others.byName());
        byName.put(name, value);
        all.add(new Values(byName));
      }
    }
    return all;
  }

  private List<String> range(String least, String most) {
    BigDecimal from = number(least);
    BigDecimal to = number(most);
    BigDecimal by = number(requireNonNullElse(step, "1"));
    if (by.signum() <= 0 || from.compareTo(to) > 0) {
      throw new BadInputException("-P counts up, so give MIN before MAX, and a step above 0");
    }
    return Stream.iterate(from, value -> value.compareTo(to) <= 0, by::add)
        .limit(AbVariants.MOST_ARMS + 1)
        .map(BigDecimal::toPlainString)
        .toList();
  }

  private static BigDecimal number(String typed) {
    if (!typed.matches("-?\\d*\\.?\\d+")) {
      throw new BadInputException(
          "-P and -D take numbers, but \"" + typed + "\" is none; -L takes a list of words");
    }
    return new BigDecimal(typed);
  }
}
