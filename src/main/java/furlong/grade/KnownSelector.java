package furlong.grade;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The selectors that Furlong knows by their commands, and what closes a gap in each. */
enum KnownSelector {
  VITEST(
      "vitest.*(--changed|related)",
      "Add these files to `test.forceRerunTriggers` in Vitest's configuration, beside its defaults: %s."),
  JEST(
      "jest.*(--changedSince|--onlyChanged|--findRelatedTests|--lastCommit)",
      "Run all tests when one of these files changes. For data that a test reads, Jest's `dependencyExtractor` can do instead, if `moduleFileExtensions` has the file's extension."),
  TESTMON(
      "--testmon",
      "testmon sees neither data files nor code that runs only at import. Add `--testmon-noselect` when one of these files changes."),
  /** The cache is all that selects only where it is on, and every test is asked for. */
  GO_TEST(
      "\\bgo test(?!.* -(count|run|skip|short))( -\\S+)* \\./\\.\\.\\.",
      "Add `-count=1` for the packages whose tests use these files, or let a test open them, which puts them in its cache key."),
  CARGO_TEST_CHANGED(
      "test-changed(?!.*--with-dependents)",
      "Give cargo-test-changed `--with-dependents`. It has no setting for what that misses, so run all tests when one of those files changes."),
  GIB("-Dgib\\.", "Name the modules that use these files in `gib.forceBuildModules`."),
  NX(
      "\\bnx affected",
      "Add these files to the `inputs` of the test target, or their project to `implicitDependencies`."),
  TURBO("\\bturbo\\b", "Add these files to `globalDependencies` in turbo.json: %s.");

  private static final String ANY_OTHER =
      "Make the selector run all tests when one of these files changes.";

  /** Turborepo ties a task to the packages that its own depends on only where it is told to. */
  private static final String TURBO_DEPENDENT =
      "Add `\"dependsOn\": [\"^test\"]` to the test task in turbo.json, so that a change to a package reruns the tests of those that depend on it.";

  private static final String DELETION =
      "Run all tests when a change deletes a file, which is when `git diff --quiet --no-renames --diff-filter=D BASE` fails.";

  /** A command that chooses for itself may never have started the tool that it names. */
  private static final Pattern OWN_CHOICE =
      Pattern.compile("(^|[\\s;(|&])(if|case|grep)\\s|\\bgit diff [^\\n;|&]*--(quiet|exit-code)");

  private final Pattern command;
  private final String remedy;

  KnownSelector(String command, String remedy) {
    this.command = Pattern.compile(command, Pattern.DOTALL);
    this.remedy = remedy;
  }

  /** What would make the selector with this command notice the changes that it missed. */
  static String remedy(String command, Grade<FileChange> grade) {
    KnownSelector known =
        Stream.of(values())
            .filter(each -> each.command.matcher(command).find())
            .findFirst()
            .filter(each -> !OWN_CHOICE.matcher(command).find())
            .orElse(null);
    List<String> sentences = new ArrayList<>();
    List<MissedFiles> missed = new ArrayList<>(MissedFiles.of(grade));
    if (known == TURBO && missed.removeIf(MissedFiles::hasSource)) {
      sentences.add(TURBO_DEPENDENT);
    }
    if (!missed.isEmpty()) {
      // Vitest matches its globs against absolute paths.
      String opening = known == VITEST ? "\"**/" : "\"";
      String globs =
          missed.stream()
              .map(group -> opening + group.glob() + "\"")
              .collect(Collectors.joining(", "));
      sentences.add(known == null ? ANY_OTHER : known.remedy.replace("%s", globs));
    }
    if (grade.marked(Result.WRONG_GREEN).stream().anyMatch(mark -> mark.tried().isDeletion())) {
      sentences.add(DELETION);
    }
    return String.join(" ", sentences);
  }
}
