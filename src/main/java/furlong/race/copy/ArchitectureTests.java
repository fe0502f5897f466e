package furlong.race.copy;

import furlong.git.Snapshot;
import furlong.output.Units;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Finds source files whose tests may run on one architecture only. Most large projects have a few,
 * and their text does not tell how long they take. So they keep no job from moving, as {@link
 * ArchitectureBranches} do, and the race says that it cannot tell.
 */
final class ArchitectureTests {
  private static final int MOST_NAMED = 3;
  private static final List<String> SOURCE =
      List.of("go", "rs", "py", "java", "kt", "cs", "js", "mjs", "ts", "c", "cc", "cpp");

  private static final String TEST =
      "#\\[(cfg\\(test\\)|test])|^func Test|def test_|@Test|\\[(Fact|Theory|Test)|^TEST(_[FP])?\\(|^[[:space:]]*(it|test)(\\.[a-zA-Z]+)?\\(";
  private static final String CONDITION =
      "runtime\\.GOARCH|go:build.*(amd64|arm64)|target_arch *= *\"(x86_64|aarch64)|_feature_detected!|platform\\.machine\\(|(process|os)\\.arch([^a-z]|$)|(ProcessArchitecture|__x86_64__|__aarch64__)";

  /** Go builds a file for the architecture in its name, and other languages name a module so. */
  private static final Pattern PATH =
      Pattern.compile("(?<![a-z])(amd64|x86_64|arm64|aarch64)(/|_test\\.go$)");

  private static final Pattern NOT_OWN =
      Pattern.compile("(^|/)(vendor|third_party|node_modules|testdata)/");

  private ArchitectureTests() {}

  /** What a race between architectures must say of these files, if there are any. */
  static Optional<String> warning(Snapshot snapshot) throws IOException, InterruptedException {
    Set<String> files = new TreeSet<>(snapshot.search(SOURCE, TEST, CONDITION));
    snapshot.search(SOURCE, TEST).stream().filter(PATH.asPredicate()).forEach(files::add);
    files.removeIf(NOT_OWN.asPredicate());
    return files.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "WARNING: Furlong cannot tell whether the arms run the same tests, and one that skips some would win for that alone. Compare their logs for the tests in "
                + Units.count(files.size(), "file")
                + " that may depend on the architecture: "
                + Units.firstFew(List.copyOf(files), MOST_NAMED)
                + ".");
  }
}
