package furlong.grade;

import static java.util.Objects.requireNonNullElse;

import furlong.support.input.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code grade --here}. */
final class HereOptions {
  private static final int DEFAULT_CASES = 30;

  @Option(
      names = "--here",
      description = "Grade on a copy of this repository's HEAD, by changing one file at a time.")
  boolean chosen;

  @Option(
      names = "--full",
      paramLabel = "COMMAND",
      description = "With --here: runs all the tests.")
  private @Nullable String full;

  @Option(
      names = "--command",
      paramLabel = "COMMAND",
      description =
          "With --here: selects tests and runs them. {base} is the commit before the change.")
  private @Nullable String command;

  @Option(
      names = "--install",
      paramLabel = "COMMAND",
      description = "With --here: runs in each copy, and again after each change.")
  private @Nullable String install;

  @Option(
      names = "--prime",
      paramLabel = "COMMAND",
      description = "With --here: runs before the changes, for a selector that learns.")
  private @Nullable String prime;

  @Option(
      names = "--cases",
      paramLabel = "N",
      description = "With --here: the most changes to try. Default: 30.")
  private @Nullable Integer cases;

  @Option(
      names = "--files",
      paramLabel = "GLOB",
      description = "With --here: change only these files. May be repeated.")
  private List<String> globs = new ArrayList<>();

  @Option(
      names = "--change",
      paramLabel = "WAY",
      description = "With --here: edited, broken or deleted. Default: as suits each file.")
  private FileChange.@Nullable Way way;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "With --here: draws other changes. Default: 1.")
  private @Nullable Long seed;

  @Option(
      names = "--commits",
      paramLabel = "N",
      description = "With --here: also replay the last N commits, to see the time saved.")
  private @Nullable Integer commits;

  void refuseAny() {
    if (!globs.isEmpty()
        || Stream.of(full, command, install, prime, cases, way, seed, commits)
            .anyMatch(Objects::nonNull)) {
      throw new BadInputException(
          "--full, --command, --install, --prime, --cases, --files, --change, --seed and --commits are for your own repository; add --here");
    }
  }

  /** The selector is {@code --command}, or else the one of these names. */
  RepositoryGrading commands(
      List<String> names, @Nullable Path selectorsFile, @Nullable String timeout) {
    if (full == null || full.isBlank()) {
      throw new BadInputException("--here needs --full, the command that runs all the tests");
    } else if (names.size() + (command == null || command.isBlank() ? 0 : 1) != 1) {
      throw new BadInputException(
          "--here grades one selector; give either --command, or --selector with one name");
    }
    return new RepositoryGrading(
        install,
        full,
        names.isEmpty() ? command : null,
        names.isEmpty() ? null : names.get(0),
        selectorsFile,
        prime,
        timeout);
  }

  RepositoryGrading.Sample sample() {
    int replayed = count("--commits", requireNonNullElse(commits, 0), 0);
    return new RepositoryGrading.Sample(
        count("--cases", requireNonNullElse(cases, DEFAULT_CASES), replayed > 0 ? 0 : 1),
        globs,
        requireNonNullElse(seed, 1L),
        way,
        replayed);
  }

  private static int count(String option, int value, int least) {
    if (value < least) {
      throw new BadInputException(option + " is " + value + "; it must be at least " + least);
    }
    return value;
  }
}
