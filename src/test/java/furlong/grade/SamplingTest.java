package furlong.grade;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SamplingTest {
  @ParameterizedTest
  @CsvSource({
    "src/app.ts, SOURCE",
    "src/app.bench.ts, TEST",
    "src/app.test.ts, TEST",
    "src/test/java/AppTest.java, TEST",
    "src/Latest.java, SOURCE",
    "tests/helpers.py, TEST_SUPPORT",
    "tests/data/a.json, DATA",
    "schema/limit.txt, DATA",
    "tests/__snapshots__/a.snap, SNAPSHOT",
    "pnpm-lock.yaml, LOCK",
    "go.sum, LOCK",
    "vitest.config.ts, RUNNER_CONFIGURATION",
    ".env.test, CONFIGURATION",
    "scripts/seed.py, SCRIPT",
    ".github/workflows/ci.yml, OTHER",
    "README.md, OTHER"
  })
  void tellsAFilesKindFromItsPath(String path, FileKind kind) {
    assertThat(FileKind.of(path)).isEqualTo(kind);
  }

  @Property(tries = 20, seed = "3")
  void aLargeDirectoryCrowdsOutNoKindAndNoOtherDirectory(@ForAll long seed) throws IOException {
    List<String> few =
        List.of(
            "lib/a.js",
            "tests/data/a.json",
            "a.snap",
            "yarn.lock",
            "package.json",
            "run.sh",
            "a.test.js",
            "conftest.py");
    List<String> files =
        Stream.concat(few.stream(), IntStream.range(0, 500).mapToObj(i -> "big/" + i + "/a.js"))
            .toList();

    List<FileChange> sample = draw(files, 20, seed, change -> false);

    assertThat(sample)
        .extracting(FileChange::file)
        .hasSize(20)
        .doesNotHaveDuplicates()
        .containsAll(few);
    assertThat(sample)
        .isEqualTo(draw(files, 20, seed, change -> false))
        .isNotEqualTo(draw(files, 20, seed + 1, change -> false));
  }

  @Property(tries = 50, seed = "7")
  void deletesOnlyFilesWhoseChangeWasRedAndKeepsToItsSize(
      @ForAll @IntRange(min = 5, max = 60) int size, @ForAll long seed) throws IOException {
    List<String> files =
        IntStream.range(0, 40).mapToObj(i -> (i < 20 ? "src/" : "unused/") + i + ".js").toList();

    List<FileChange> sample = draw(files, size, seed, change -> change.file().startsWith("src/"));

    assertThat(sample).hasSizeLessThanOrEqualTo(size).doesNotHaveDuplicates();
    assertThat(sample)
        .filteredOn(change -> change.way() == FileChange.Way.DELETED)
        .hasSize(Math.round(size / 10f))
        .allMatch(change -> change.file().startsWith("src/"));
  }

  /** The files do not exist, so none has an edit, and each is broken. */
  private static List<FileChange> draw(
      List<String> files, int size, long seed, Predicate<FileChange> red) throws IOException {
    ChangeSample sample =
        new ChangeSample(new ChangeSample.Settings(files, size, seed, null), Path.of("nowhere"));
    List<FileChange> drawn = new ArrayList<>();
    for (Optional<FileChange> next = sample.next(); next.isPresent(); next = sample.next()) {
      FileChange change = next.get();
      drawn.add(change);
      sample.learn(
          red.test(change)
              ? Trial.of(change, Result.OK, "", Failure.NO_TEST)
              : Trial.of(change, Result.UNAFFECTED, "", null));
    }
    return drawn;
  }
}
