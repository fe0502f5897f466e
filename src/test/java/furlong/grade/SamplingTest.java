package furlong.grade;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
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
    "src/app.ts, SOURCE", "src/app.test.ts, TEST", "src/test/java/AppTest.java, TEST",
        "src/Latest.java, SOURCE", "tests/helpers.py, TEST_SUPPORT",
    "tests/data/a.json, DATA", "schema/limit.txt, DATA", "tests/__snapshots__/a.snap, SNAPSHOT",
        "pnpm-lock.yaml, LOCK", "go.sum, LOCK",
    "vitest.config.ts, CONFIGURATION", ".env.test, CONFIGURATION", "scripts/seed.py, SCRIPT",
        ".github/workflows/ci.yml, OTHER", "README.md, OTHER"
  })
  void tellsAFilesKindFromItsPath(String path, FileKind kind) {
    assertThat(FileKind.of(path)).isEqualTo(kind);
  }

  @Property(tries = 20, seed = "3")
  void aLargeDirectoryCrowdsOutNoKindAndNoOtherDirectory(@ForAll long seed) {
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

    List<FileChange> sample = FileSample.draw(files, 20, seed, null);

    assertThat(sample)
        .extracting(FileChange::file)
        .hasSize(20)
        .doesNotHaveDuplicates()
        .containsAll(few);
    assertThat(sample).filteredOn(each -> each.way() == FileChange.Way.DELETED).hasSize(2);
    assertThat(sample)
        .isEqualTo(FileSample.draw(files, 20, seed, null))
        .isNotEqualTo(FileSample.draw(files, 20, seed + 1, null));
  }

  @Property(tries = 200, seed = "7")
  void groupTestingFindsExactlyTheItemsThatFail(
      @ForAll @IntRange(max = 80) int count,
      @ForAll @IntRange(max = 100) int percent,
      @ForAll long seed)
      throws InterruptedException {
    Random random = new Random(seed);
    List<Integer> items = IntStream.range(0, count).boxed().toList();
    List<Integer> failing = items.stream().filter(item -> random.nextInt(100) < percent).toList();
    List<Integer> found = new ArrayList<>();

    GroupTesting.search(
        items,
        new GroupTesting.Trial<>() {
          @Override
          public boolean passes(List<Integer> group) {
            return Collections.disjoint(group, failing);
          }

          @Override
          public void suspect(Integer item) {
            found.add(item);
          }
        });

    assertThat(found).isEqualTo(failing);
  }
}
