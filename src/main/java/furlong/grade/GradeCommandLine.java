package furlong.grade;

import furlong.suite.SuiteLocation;
import furlong.support.process.Environment;
import furlong.support.process.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@code grade} command to paste in the same directory. It names no absolute path of its own. */
final class GradeCommandLine {
  private final Environment environment;
  private final List<String> words = new ArrayList<>(List.of("furlong", "grade"));

  GradeCommandLine(Environment environment) {
    this.environment = environment;
  }

  GradeCommandLine flag(String name) {
    words.add(name);
    return this;
  }

  GradeCommandLine option(String name, @Nullable String value) {
    return value == null ? this : flag(name).flag(value);
  }

  GradeCommandLine path(String name, @Nullable Path file) {
    if (file == null || !file.isAbsolute()) {
      return option(name, file == null ? null : file.toString());
    }
    String relative = environment.directory().relativize(file).toString();
    return option(name, relative.isEmpty() ? "." : relative);
  }

  /** Names the suite, unless it is the one that would be chosen anyway. */
  GradeCommandLine suite(SuiteLocation suite) {
    if (suite.bundled()) {
      return option(
          "--suite",
          Files.exists(environment.directory().resolve("fixtures.toml"))
              ? SuiteLocation.BUNDLED
              : null);
    }
    return path("--suite", suite.prefix().isEmpty() ? null : Path.of(suite.prefix()));
  }

  @Override
  public String toString() {
    return Words.join(words);
  }
}
