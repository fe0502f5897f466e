package furlong.grade;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FailureTest {
  private static final FileChange EDIT =
      new FileChange("src/lib.js", FileChange.Way.EDITED, new Edit("1", 0, 1, "2"));

  private static Failure failure(FileChange change, String... lines) {
    return Failure.of(change, new TestOutput(List.of(lines)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      textBlock =
          """
          --- FAIL: TestShout (0.00s) → TestShout
          {"Action":"output","Output":"--- FAIL: TestShout (0.00s)\\n"} → TestShout
          'web:test:   ● cart › adds up' → cart › adds up
          ' FAIL  tests/leaf.test.ts > shouts' → tests/leaf.test.ts > shouts
          FAILED tests/test_leaf.py::test_shouts - AssertionError → tests/test_leaf.py::test_shouts
          FAIL: test_x (test_a.A.test_x) → test_x (test_a.A.test_x)
          ---- shouts stdout ---- → shouts
          '     FAIL [   0.202s] (1/1) adv-leaf::shout shouts' → adv-leaf::shout shouts
          [ERROR] a.LeafTest.shouts -- Time elapsed: 0.01 s <<< FAILURE! → a.LeafTest.shouts
          not ok 1 - adds up → adds up
          """)
  void readsTheNameOfAFailingTest(String line, String test) {
    assertThat(failure(EDIT, line)).isEqualTo(new Failure(Failure.Cause.NAMED_TEST, test));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "FAIL example.com/adv/leaf [build failed]",
        "error: could not compile `adv-leaf` (lib)",
        "  ● Test suite failed to run",
        "⎯⎯ Failed Suites 1 ⎯⎯",
        "E   ModuleNotFoundError: No module named 'adv'",
        "a.ts(1,7): error TS2322: Type 'null' is not assignable",
        "a.c:3:1: error: expected ';'"
      })
  void aBuildErrorOutweighsAFailingTest(String line) {
    assertThat(failure(EDIT, "not ok 1 - runs the tool", line)).isEqualTo(Failure.NO_TEST);
  }

  @Test
  void nonsenseInCodeNeverCountsAndAnUnnamedFailureOnlyMay() {
    assertThat(failure(FileChange.broken("src/lib.js"), "not ok 1 - a")).isEqualTo(Failure.NO_TEST);
    assertThat(failure(EDIT, "lib.js, line 1: what is this?")).isEqualTo(Failure.NO_TEST);
    assertThat(failure(EDIT, "  ● Console", "not ok 2 - later # TODO").cause())
        .isEqualTo(Failure.Cause.PERHAPS_A_TEST);
  }

  @Test
  void whatPassingTestsPrintIsNoEvidence() {
    TestOutput usual = new TestOutput(List.of("12.5 SyntaxError: as expected", "not ok 1 - known"));
    TestOutput changed =
        new TestOutput(List.of("9 SyntaxError: as expected", "not ok 1 - known", "not ok 2 - new"));

    assertThat(Failure.of(EDIT, changed.without(usual)).test()).isEqualTo("new");
  }
}
