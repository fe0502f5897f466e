package furlong.grade;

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
      "Jest's `dependencyExtractor` can tie a test to a file that it does not import, if `moduleFileExtensions` has the file's extension. Otherwise run all tests when one of these files changes."),
  TESTMON(
      "--testmon",
      "testmon sees neither data files nor code that runs only at import. Add `--testmon-noselect` when one of these files changes."),
  GO_TEST(
      "\\bgo test\\b",
      "Add `-count=1` for the packages whose tests use these files, or let a test open them, which puts them in its cache key."),
  CARGO_TEST_CHANGED(
      "test-changed",
      "Give cargo-test-changed `--with-dependents`. It has no setting for what that misses, so run all tests when one of these files changes."),
  GIB("-Dgib\\.", "Name the modules that use these files in `gib.forceBuildModules`."),
  NX(
      "\\bnx affected",
      "Add these files to the `inputs` of the test target, or their project to `implicitDependencies`."),
  TURBO("\\bturbo\\b", "Add these files to `globalDependencies` in turbo.json.");

  private static final String ANY_OTHER =
      "Make the selector run all tests when one of these files changes.";

  /**
   * The remedy for a missed deletion. Any module may be the next to be deleted, so no list of files
   * would do.
   */
  private static final String DELETED_SOURCE =
      "Run all tests when a change deletes a file, which is when `git diff --quiet --no-renames --diff-filter=D BASE` fails.";

  private final Pattern command;
  private final String remedy;

  KnownSelector(String command, String remedy) {
    this.command = Pattern.compile(command, Pattern.DOTALL);
    this.remedy = remedy;
  }

  /** What would make the selector with this command notice these changes. */
  static String remedy(String command, List<FileChange> missed) {
    List<FileChange> unseen =
        missed.stream()
            .filter(
                change -> change.way() == FileChange.Way.BROKEN || change.kind() != FileKind.SOURCE)
            .toList();
    String globs =
        unseen.stream()
            .map(change -> "'**/" + change.file() + "'")
            .collect(Collectors.joining(", "));
    String setting =
        Stream.of(values())
            .filter(known -> known.command.matcher(command).find())
            .findFirst()
            .map(known -> known.remedy.replace("%s", globs))
            .orElse(ANY_OTHER);
    return ((unseen.isEmpty() ? "" : setting)
            + (unseen.size() < missed.size() ? " " + DELETED_SOURCE : ""))
        .strip();
  }
}
