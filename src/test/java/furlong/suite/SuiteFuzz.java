package furlong.suite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import furlong.support.input.Problems;
import java.time.Duration;
import java.util.Map;

/**
 * Whatever the text, each reader of a suite file gives values or problems with their place, and
 * never throws.
 */
class SuiteFuzz {
  static {
    // As for users. tomlj asserts things about broken text that it goes on to report properly.
    SuiteFuzz.class.getClassLoader().setPackageAssertionStatus("org.tomlj", false);
  }

  @FuzzTest(maxDuration = "60s")
  void readsOrReports(byte[] bytes) {
    Problems problems = new Problems();
    Section file = TomlFile.parse(new String(bytes, UTF_8), "fuzz", problems);
    EditReader edits = new EditReader(file.section("snippets"));
    PricingFile.read(file).rows().forEach(row -> row.price().bill(Duration.ofSeconds(61)));
    ArmsFile.read(file);
    Tree tree = new Tree(Map.of("a/b", new Tree.Entry(Tree.Mode.FILE, bytes)));
    ScenariosFile.read(file, edits, FixturesFile.read(file, edits)).values().stream()
        .flatMap(scenarios -> scenarios.values().stream())
        .forEach(scenario -> problems.check(() -> tree.apply(scenario.edits())));
    assertThat(problems.all()).allMatch(problem -> problem.startsWith("fuzz:"));
  }
}
