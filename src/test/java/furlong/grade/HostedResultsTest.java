package furlong.grade;

import static furlong.grade.TinySuite.BUILD;
import static furlong.grade.TinySuite.DATA;
import static furlong.grade.TinySuite.LEAF_PASS;
import static furlong.grade.TinySuite.LIMIT;
import static furlong.grade.TinySuite.LOCK;
import static furlong.grade.TinySuite.each;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.support.input.Json;
import furlong.testing.Cli;
import java.nio.file.Path;
import java.util.Map;
import java.util.Scanner;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A results file states what a job did, so these also go through the whole table of results. */
class HostedResultsTest {
  private static final String BASELINE = entry("baseline", 0, "leaf core other", "");
  private static final String GREEN_LEAF = entry("leaf_pass", 0, "leaf", "");

  @TempDir Path home;
  private Cli cli;

  @BeforeEach
  void writeSuite() {
    cli = TinySuite.in(home, LEAF_PASS, DATA, BUILD, LOCK, LIMIT);
  }

  private static String entry(String scenario, int code, String ran, String failed) {
    ObjectNode entry =
        Json.MAPPER
            .createObjectNode()
            .put("fixture", "tiny")
            .put("scenario", scenario)
            .put("exitCode", code);
    if (ran != null) {
      entry.putPOJO("ran", new Scanner(ran).tokens().toList());
      entry.putPOJO("failed", new Scanner(failed).tokens().toList());
    }
    return entry.toString();
  }

  private void results(String... entries) {
    cli.write(
        "acme.json",
        "\uFEFF{\"selector\": \"acme\", \"cases\": [\r\n" + String.join(",\r\n", entries) + "]}");
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          data,      1, leaf core,       core,  ok
          data,      1, core other,      core other, ok
          data,      0, leaf,            '',    wrong_green
          data,      0, core,            core,  wrong_green
          data,      0, ,                ,      wrong_green
          data,      1, leaf,            leaf,  wrong_red
          data,      1, leaf core,       leaf,  wrong_red
          data,      1, ,                ,      error
          build,     2, ,                ,      ok
          build,     0, ,                ,      wrong_green
          build,   137, ,                ,      error
          binary,    0, leaf,            '',    known_limit
          binary,    1, core,            core,  known_limit
          binary,    1, ,                ,      error
          leaf_pass, 0, leaf core,       '',    ok
          leaf_pass, 0, '',              '',    ok
          leaf_pass, 0, leaf core other, '',    not_selective
          leaf_pass, 0, Leaf Core Other, '',    error
          leaf_pass, 1, leaf,            leaf,  wrong_red
          leaf_pass, 0, ,                ,      error
          lock,      0, leaf core other, '',    ok
          lock,      0, leaf core extra, '',    not_full
          lock,      1, leaf core other, core,  wrong_red
          lock,      1, ,                ,      error
          """)
  void appliesTheTable(String scenario, int code, String ran, String failed, String result) {
    results(
        BASELINE,
        scenario.equals("leaf_pass") ? entry("lock", 0, null, null) : GREEN_LEAF,
        entry(scenario, code, ran, failed));

    Cli.Result run = cli.run("grade", "--results", "acme.json", "--scenario", scenario, "--json");

    assertThat(each(run.json(), "result")).isEqualTo(Map.of(scenario, result));
    run.exits(Set.of("ok", "known_limit").contains(result) ? 0 : 1);
  }

  @Test
  void aCaseLeftOutIsNoPassAndTheUnitsCanComeFromALocalRun() {
    results(GREEN_LEAF);

    JsonNode report = cli.run("grade", "--results", "acme.json", "--json").exits(1).json();

    assertThat(each(report, "result").values())
        .containsExactly("ok", "error", "error", "error", "error");
    assertThat(each(report, "unitsTotal")).containsEntry("leaf_pass", "3");
  }

  @Test
  void severalFilesMakeAGridOfCasesBySelector() {
    results(BASELINE, entry("data", 1, "core", "core"));
    cli.write(
        "other.json",
        cli.read("acme.json")
            .replace("acme", "<rival>")
            .replace("\"exitCode\":1", "\"exitCode\":0"));
    String[] grade = {
      "grade",
      "--results",
      "acme.json",
      "--results",
      "other.json",
      "--scenario",
      "data",
      "--out",
      "grid.html"
    };

    cli.run(grade).exits(1);

    assertThat(cli.read("grid.html").replaceAll("(\\s|<(\"[^\"]*\"|[^>\"]+)*>)+", " "))
        .contains(
            "1 of 2 selectors", "Why acme &lt;rival&gt; tiny/data fail unmapped ok wrong_green");
  }

  @Test
  void readsTheRunnersOwnReport() {
    cli.write(
        "saved/data.xml",
        "<testsuite name='x'><testcase file='/ci/job/core'><error/></testcase></testsuite>");
    results(
        BASELINE,
        "{\"fixture\": \"tiny\", \"scenario\": \"data\", \"exitCode\": 1, \"report\": \"saved/*.xml\", \"root\": \"/ci/job/\"}");

    assertThat(cli.run("grade", "--results", "acme.json", "--scenario", "data").succeeds().out())
        .contains("caught 1 of 1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"table", "html", "json", "markdown", "csv"})
  void everyFormatShowsTheWhyTheExplanationAndTheCommand(String format) {
    results(BASELINE, entry("data", 0, "leaf", ""));

    assertThat(
            cli.run("grade", "--results", "acme.json", "--scenario", "data", "--format", format)
                .exits(1)
                .out())
        .contains(
            "unmapped",
            "Core reads a file.",
            "furlong grade --results acme.json --fixture tiny --scenario data");
  }

  @Test
  void refusesABadFileWithAllItsProblems() {
    results(
        GREEN_LEAF,
        GREEN_LEAF,
        entry("date", 0, null, null),
        "{\"fixture\": \"tiny\", \"scenario\": \"lock\", \"exitcode\": 0, \"ran\": \"leaf\"}");
    cli.run("grade", "--results", "acme.json")
        .refuses(
            "case 2: tiny/leaf_pass is listed twice",
            "case 3",
            "did you mean \"data\"?",
            "did you mean \"exitCode\"?",
            "\"ran\" must be a list");

    cli.write("acme.json", "{\n\"selector\": ");
    cli.run("grade", "--results", "acme.json").refuses("acme.json:2: not valid JSON");
    cli.write("acme.json", "");
    cli.run("grade", "--results", "acme.json").refuses("\"cases\" must be a list");
  }
}
