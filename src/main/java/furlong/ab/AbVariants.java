package furlong.ab;

import furlong.git.Checkout;
import furlong.git.CheckoutPaths;
import furlong.model.Arm;
import furlong.model.Variant;
import furlong.output.Units;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.support.process.Secrets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What {@code ab} compares, as typed. Of the commands, the refs and the CPU counts, at most one has
 * an entry for each arm, and the others hold for all.
 */
record AbVariants(AbCommands commands, List<String> refs, List<Integer> cpus) {
  static final int MOST_ARMS = 100;

  static void checkCount(int arms) {
    if (arms > MOST_ARMS) {
      throw new BadInputException("ab compares at most " + MOST_ARMS + " arms");
    }
  }

  /** The secrets that the commands may hold, which stay out of every name. */
  Secrets secrets(Arm on, Environment environment) {
    return Secrets.of(environment)
        .and(on.variant().env())
        .andAssignedIn(commands.all())
        .butNot(Stream.concat(commands.names().stream(), refs.stream()).toList());
  }

  /** Makes an arm for each variant, all on the machine of the given arm. */
  List<Arm> arms(Arm on, Environment environment) throws IOException, InterruptedException {
    int count = count();
    List<String> commits = commits(environment);
    if (!refs.isEmpty()) {
      refusePathsIntoCheckout(environment);
    }
    // Another machine has no directory of the user's to run in.
    String otherwise = on.machine().isRemote() ? Variant.WORKING_TREE : null;
    List<String> labels = labels(count, secrets(on, environment));
    List<Arm> arms = new ArrayList<>();
    for (int arm = 0; arm < count; arm++) {
      Variant variant =
          new Variant(
              on.variant().env(),
              entry(commands.lines(), arm),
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

  int count() {
    List<Integer> several =
        Stream.of(commands.lines(), refs, cpus).map(List::size).filter(size -> size > 1).toList();
    int count = several.isEmpty() ? 1 : several.get(0);
    checkCount(count);
    if (several.size() > 1) {
      throw new BadInputException(
          "compare commands, --refs or --cpus, but only one of them at a time; put -- before a command of several words");
    } else if (cpus.stream().anyMatch(each -> each < 1)) {
      throw new BadInputException("--cpus takes counts from 1, as in --cpus 1,2");
    } else if (commands.names().size() > count
        || commands.names().stream().anyMatch(String::isBlank)) {
      throw new BadInputException(
          "give at most one --name for each of the " + count + " arms, and no empty one");
    }
    return count;
  }

  private void refusePathsIntoCheckout(Environment environment)
      throws IOException, InterruptedException {
    Checkout checkout = Checkout.current(environment, "ab --refs");
    CheckoutPaths paths = new CheckoutPaths(checkout.root(), environment);
    Optional<Path> found =
        commands.all().stream().flatMap(line -> paths.firstIn(line).stream()).findFirst();
    if (found.isPresent()) {
      Path relative = Path.of(checkout.prefix(environment.directory())).relativize(found.get());
      throw new BadInputException(
          checkout.root().resolve(found.get())
              + " is in your checkout, so every ref would use the same file; write ./"
              + relative
              + " for each ref's own copy. To share a file that git ignores, pass its path in a variable");
    }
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
                : commandLabels(secrets);
    List<String> names = commands.names();
    List<String> labels = new ArrayList<>();
    for (int arm = 0; arm < count; arm++) {
      String wanted = arm < names.size() ? secrets.hide(names.get(arm).strip()) : own.get(arm);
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

  /** Where a scan's values are not in the commands themselves, they follow them. */
  private List<String> commandLabels(Secrets secrets) {
    List<String> lines = commands.lines();
    boolean alike = !commands.values().isEmpty() && Set.copyOf(lines).size() < lines.size();
    return CommandLabels.of(
        IntStream.range(0, lines.size())
            .mapToObj(
                arm ->
                    secrets.hide(
                        lines.get(arm) + (alike ? " (" + commands.values().get(arm) + ")" : "")))
            .toList());
  }
}
