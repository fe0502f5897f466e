package furlong.ab;

import furlong.git.Checkout;
import furlong.model.Arm;
import furlong.model.Variant;
import furlong.output.Units;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.support.process.Secrets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What {@code ab} compares, as typed. One of the first three lists has an entry for each arm, and
 * the others hold for all.
 *
 * @param names labels for the first arms
 */
record AbVariants(
    List<String> commands, List<String> refs, List<Integer> cpus, List<String> names) {
  private static final int MOST_ARMS = 100;
  private static final int LONGEST_NAME = 32;

  /** Makes an arm for each variant, all on the machine of the given arm. */
  List<Arm> arms(Arm on, Environment environment) throws IOException, InterruptedException {
    int count = count();
    List<String> commits = commits(environment);
    // Another machine has no directory of the user's to run in.
    String otherwise = on.machine().isRemote() ? Variant.WORKING_TREE : null;
    List<String> labels = labels(count, Secrets.of(environment));
    List<Arm> arms = new ArrayList<>();
    for (int arm = 0; arm < count; arm++) {
      Variant variant =
          new Variant(
              on.variant().env(),
              entry(commands, arm),
              commits.isEmpty() ? otherwise : entry(commits, arm),
              cpus.isEmpty() ? null : entry(cpus, arm));
      arms.add(new Arm(labels.get(arm), on.machine(), variant, on.price()));
    }
    return arms;
  }

  /** Warnings about refs that the user may not have meant. */
  List<String> caveats(Environment environment) throws IOException, InterruptedException {
    if (refs.size() < 2
        || refs.stream().map(String::strip).anyMatch(Variant.WORKING_TREE::equals)) {
      return List.of();
    }
    Checkout checkout = Checkout.current(environment, "ab --refs");
    List<String> commits = commits(environment);
    List<String> caveats = new ArrayList<>();
    if (commits.stream().distinct().count() == 1) {
      caveats.add(String.join(" and ", refs) + " are the same commit.");
    }
    if (checkout.commit("HEAD").filter(commits::contains).isPresent()
        && checkout.hasUncommittedChanges()) {
      caveats.add("Your uncommitted changes were not measured; the ref . has them.");
    }
    return caveats;
  }

  /** The one entry that holds for all arms, or else the arm's own. */
  static <T> T entry(List<T> entries, int arm) {
    return entries.get(entries.size() == 1 ? 0 : arm);
  }

  private int count() {
    List<Integer> several =
        Stream.of(commands, refs, cpus).map(List::size).filter(size -> size > 1).toList();
    if (commands.isEmpty() || commands.stream().anyMatch(String::isBlank)) {
      throw new BadInputException(
          "a command is missing or empty; try: furlong ab 'sleep 0.1' 'sleep 0.2'");
    } else if (several.isEmpty()) {
      throw new BadInputException(
          "there is nothing to compare with; give two commands, each in quotes and with no -- before them, or two --refs or --cpus");
    } else if (several.size() > 1) {
      throw new BadInputException(
          "compare commands, --refs or --cpus, but only one of them at a time; put -- before a command of several words");
    } else if (several.get(0) > MOST_ARMS) {
      throw new BadInputException("ab compares at most " + MOST_ARMS + " arms");
    } else if (cpus.stream().anyMatch(count -> count < 1)) {
      throw new BadInputException("--cpus takes counts from 1, as in --cpus 1,2");
    } else if (names.size() > several.get(0) || names.stream().anyMatch(String::isBlank)) {
      throw new BadInputException(
          "give at most one --name for each of the " + several.get(0) + " arms, and no empty one");
    }
    return several.get(0);
  }

  private List<String> commits(Environment environment) throws IOException, InterruptedException {
    if (refs.isEmpty()) {
      return List.of();
    }
    Checkout checkout = Checkout.current(environment, "ab --refs");
    List<String> commits = new ArrayList<>();
    for (String ref : refs.stream().map(String::strip).toList()) {
      commits.add(
          ref.equals(Variant.WORKING_TREE)
              ? ref
              : checkout
                  .commit(ref)
                  .orElseThrow(
                      () ->
                          new BadInputException(
                              "--refs: this checkout has no commit \""
                                  + ref
                                  + "\"; fetch it, or give a branch, a tag, a commit or a dot for the working tree")));
    }
    return commits;
  }

  /** Each arm is named by what sets it apart. Arms that would share a name are numbered. */
  private List<String> labels(int count, Secrets secrets) {
    List<String> own =
        refs.size() > 1
            ? refs.stream().map(AbVariants::refLabel).toList()
            : cpus.size() > 1
                ? cpus.stream().map(number -> Units.count(number, "CPU")).toList()
                : shortened(commands.stream().map(secrets::hide).toList());
    List<String> labels = new ArrayList<>();
    for (int arm = 0; arm < count; arm++) {
      String wanted = arm < names.size() ? names.get(arm).strip() : own.get(arm);
      String label = wanted;
      for (int number = 2; labels.contains(label); number++) {
        label = wanted + " (" + number + ")";
      }
      labels.add(label);
    }
    return labels;
  }

  private static String refLabel(String ref) {
    String name = ref.strip();
    return name.equals(Variant.WORKING_TREE)
        ? "working tree"
        : name.replaceFirst("^(\\p{XDigit}{12})\\p{XDigit}{28,}$", "$1");
  }

  /** A long command is shown from the word before the first in which the commands differ. */
  private static List<String> shortened(List<String> commands) {
    List<List<String>> words =
        commands.stream().map(line -> List.of(line.strip().split("\\s+", -1))).toList();
    int fewest = words.stream().mapToInt(List::size).min().orElseThrow();
    long shared =
        IntStream.range(0, fewest)
            .takeWhile(at -> words.stream().map(line -> line.get(at)).distinct().count() == 1)
            .count();
    boolean fit = commands.stream().allMatch(line -> line.length() <= LONGEST_NAME);
    int from = fit || words.stream().distinct().count() == 1 ? 0 : (int) Math.max(0, shared - 1);
    return words.stream()
        .map(line -> (from > 0 ? "..." : "") + String.join(" ", line.subList(from, line.size())))
        .map(label -> label.replaceFirst("^(.{" + (LONGEST_NAME - 3) + "}).{4,}$", "$1..."))
        .toList();
  }
}
