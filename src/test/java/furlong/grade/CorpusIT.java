package furlong.grade;

import static furlong.grade.TinySuite.each;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.testing.Cli;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The bundled corpus on the real toolchains. {@code furlong corpus} proves every case. */
class CorpusIT {
  @TempDir Path home;
  private Cli cli;

  /** Go and uv keep their caches here too, and a cold one would cost each test a minute. */
  @BeforeEach
  void keepTheToolchainsCaches() {
    cli = new Cli(home).unset("XDG_CACHE_HOME");
  }

  /** Among these are the cases that a shared build directory or install would hide. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          adv-go     | leaf_pass,cgo_header,go_mod,mode_only,go_work
          adv-rust   | leaf_pass,proc_macro_dir,rename_over,util_shadow,build_script_input
          adv-node   | leaf_pass,workspace_package,pnpm_lock,type_tests,link_moved
          adv-jest   | leaf_pass,mocks_added,pnpm_lock,deleted_module
          adv-python | leaf_pass,ext_shadow,uv_lock,conftest_fixture
          adv-maven  | leaf_pass,inlined_constant,deleted_class
          """)
  void provesCasesOfEachFixture(String fixture, String cases) {
    Map<String, String> results =
        each(
            cli.run("corpus", "--fixture", fixture, "--scenario", cases, "--json")
                .succeeds()
                .json(),
            "result");

    assertThat(results).containsOnlyKeys(cases.split(","));
    assertThat(results.values()).containsOnly("holds");
  }

  @Test
  void gradesJestAndTheControls() {
    JsonNode grades =
        cli.run(
                "grade",
                "--selector",
                "jest-changed-since,control-all,control-leaf",
                "--fixture",
                "adv-jest",
                "--json")
            .exits(1)
            .json()
            .get("selectors");

    assertThat(grades.at("/0/version").asText()).startsWith("30.");
    assertThat(each(grades.get(0), "result"))
        .doesNotContainValue("error")
        .containsEntry("leaf_pass", "ok")
        .containsEntry("module_name_mapper", "ok")
        .containsEntry("setup_only", "wrong_green")
        .containsEntry("pnpm_lock", "not_full");
    assertThat(grades.at("/1/cases"))
        .isNotEmpty()
        .allSatisfy(
            mark ->
                assertResult(mark, Map.of("pass", "not_selective", "full", "ok", "fail", "ok")));
    assertThat(grades.at("/2/cases"))
        .isNotEmpty()
        .allSatisfy(
            mark ->
                assertResult(
                    mark, Map.of("pass", "ok", "full", "not_full", "fail", "wrong_green")));
  }

  @Test
  void goCountsCachedPassesAsSkipped() {
    JsonNode grade =
        cli.run(
                "grade",
                "--selector",
                "go-test-cache",
                "--scenario",
                "leaf_pass,cgo_header",
                "--json")
            .exits(1)
            .json();

    assertThat(each(grade, "result"))
        .isEqualTo(Map.of("leaf_pass", "ok", "cgo_header", "wrong_green"));
    assertThat(grade.at("/cases/0/unitsRun").asInt())
        .isPositive()
        .isLessThan(grade.at("/cases/0/unitsTotal").asInt());
  }

  private static void assertResult(JsonNode mark, Map<String, String> byExpectation) {
    assertThat(mark.get("result").asText())
        .as(mark.toString())
        .isEqualTo(byExpectation.get(mark.get("expect").asText()));
  }
}
