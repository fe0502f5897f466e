package furlong.ab;

import furlong.model.Arm;
import furlong.support.input.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The lines of bash that {@code ab} runs, with the values of a scan filled in. Each list has one
 * entry that holds for all arms, or one for each arm, or none.
 *
 * @param values what sets each arm of a scan apart, such as {@code n=2}
 */
record AbCommands(
    List<String> lines,
    @Nullable String setup,
    List<String> prepare,
    List<String> names,
    List<String> values) {

  static AbCommands of(
      List<String> lines,
      List<String> setups,
      List<String> prepare,
      List<String> names,
      ScanOptions scan) {
    if (lines.isEmpty() || lines.stream().anyMatch(String::isBlank)) {
      throw new BadInputException(
          "a command is missing or empty; try: furlong ab 'sleep 0.1' 'sleep 0.2'");
    } else if (setups.size() > 1) {
      throw new BadInputException(
          "--setup is given twice, but all arms share it; join the two with &&, or use --prepare for each arm");
    }
    AbCommands typed =
        new AbCommands(lines, setups.isEmpty() ? null : setups.get(0), prepare, names, List.of());
    List<ScanOptions.Values> combinations = scan.combinations(typed.all());
    return combinations.get(0).byName().isEmpty() ? typed : typed.scanned(combinations);
  }

  /** Every line that runs, measured or not. */
  List<String> all() {
    return Stream.of(lines.stream(), Stream.ofNullable(setup), prepare.stream())
        .flatMap(some -> some)
        .toList();
  }

  Map<String, String> prepareByArm(List<Arm> arms) {
    checkPrepare(arms.size());
    return IntStream.range(0, prepare.isEmpty() ? 0 : arms.size())
        .boxed()
        .collect(
            Collectors.toMap(arm -> arms.get(arm).name(), arm -> AbVariants.entry(prepare, arm)));
  }

  /**
   * Every command with every combination of values. Arms take turns in one directory, where the
   * last arm's set-up would replace the others'. So a set-up that has a parameter runs before each
   * run.
   */
  private AbCommands scanned(List<ScanOptions.Values> combinations) {
    int count = combinations.size() * lines.size();
    if (prepare.size() != lines.size()) {
      checkPrepare(count);
    }
    String ownSetup = setup == null || combinations.get(0).fill(setup).equals(setup) ? null : setup;
    boolean namesRepeat =
        names.size() == lines.size()
            && !combinations.get(0).fill(names.get(0)).equals(names.get(0));
    List<String> filled = new ArrayList<>();
    List<String> prepared = new ArrayList<>();
    List<String> named = new ArrayList<>();
    List<String> labels = new ArrayList<>();
    for (int arm = 0; arm < count; arm++) {
      ScanOptions.Values own = combinations.get(arm / lines.size());
      filled.add(own.fill(lines.get(arm % lines.size())));
      labels.add(own.label());
      List<String> before =
          Stream.of(ownSetup, prepare.isEmpty() ? null : prepare.get(arm % prepare.size()))
              .filter(Objects::nonNull)
              .map(own::fill)
              .toList();
      if (!before.isEmpty()) {
        prepared.add(
            before.size() == 1
                ? before.get(0)
                : "(" + before.get(0) + "\n) && (" + before.get(1) + "\n)");
      }
      if (namesRepeat || arm < names.size()) {
        named.add(own.fill(names.get(arm % names.size())));
      }
    }
    return new AbCommands(
        filled,
        ownSetup == null ? setup : null,
        prepared,
        names.size() > count ? names : named,
        labels);
  }

  private void checkPrepare(int arms) {
    if (prepare.size() > 1 && prepare.size() != arms) {
      throw new BadInputException("give --prepare once, or once for each of the " + arms + " arms");
    }
  }
}
