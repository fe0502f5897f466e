package furlong.grade;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A clean grade from {@code grade --here} must be evidence. */
class CleanGradeIT {
  private static final String BUILD = "sh -n src/rate.sh";
  private static final String FULL =
      BUILD + "; . src/rate.sh; test $RATE = 20 || { echo not ok 1 - the rate; false; }";

  private Cli cli;

  @BeforeEach
  void writeAProject(@TempDir Path home) {
    cli = new Cli(home).env("OUTSIDE", home.toString());
    cli.write("src/rate.sh", "RATE=20\n");
    cli.write("README.md", "A shop.\n");
    cli.git("init", "--quiet");
  }

  private String[] arguments(String full, String selector, String... more) {
    cli.git("add", "--all");
    cli.git("commit", "--quiet", "--allow-empty", "--message", "More");
    return Stream.concat(
            Stream.of("grade", "--here", "--full", full, "--command", selector), Stream.of(more))
        .toArray(String[]::new);
  }

  private Cli.Result grade(String full, String selector, String... more) {
    return cli.run(arguments(full, selector, more));
  }

  private static List<String> cases(JsonNode report) {
    return report
        .get("cases")
        .valueStream()
        .map(
            each ->
                String.join(
                    " ",
                    each.get("file").asText(),
                    each.get("change").asText(),
                    each.get("result").asText()))
        .toList();
  }

  @Test
  void goTestThatRunsNoTestOfADependentIsExposedAndItsCacheIsCleared() {
    // With a cold cache, Go would compile its whole library first.
    cli.env("GOCACHE", System.getProperty("user.home") + "/.cache/go-build");
    cli.write("go.mod", "module shop\n\ngo 1.22\n");
    cli.write("tax/tax.go", "package tax\n\nconst Rate = 20\n");
    cli.write(
        "bill/bill_test.go",
        """
        package bill

        import (
          "shop/tax"
          "testing"
        )

        func TestRate(t *testing.T) {
          if tax.Rate != 20 {
            t.Fail()
          }
        }
        """);

    JsonNode report =
        grade("go test -count=1 ./...", "go test -run NoSuchTest ./...", "--files=tax", "--json")
            .exits(1)
            .json();

    assertThat(cases(report))
        .containsExactly("tax/tax.go edited wrong_green", "tax/tax.go deleted not_counted");
    assertThat(report.at("/cases/0/failingTest").asText()).isEqualTo("TestRate");
    assertThat(report.at("/missed/0/glob").asText()).isEqualTo("tax/**");
    assertThat(report.get("caught").asInt()).isZero();
    assertThat(report.get("breaking").asInt()).isOne();
    cli.run(
            "grade",
            "--here",
            "--full=go test -count=1 ./...",
            "--selector=go-test-cache",
            "--files=tax")
        .succeeds();
  }

  @Test
  void aNeedlessRedIsReportedAndIsNoCatch() {
    String selector = "git diff --quiet {base} -- '*.md'; " + FULL;

    assertThat(grade(FULL, selector).succeeds().out().replace('\n', ' '))
        .contains(
            "caught 1 of 1 change",
            "with src/rate.sh:1 edited, the build passed and \"the rate\" failed",
            "more than 95%",
            "needlessly red on 1 change that the full run passed: README.md broken.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
    git diff --quiet {base} -- src || { echo No module named unitest; false; } # cannot_tell
    git diff --quiet {base} || mkdir $OUTSIDE/once || { FULL; }                # cannot_tell
    """)
  void aSelectorThatDoesNotShowTheFailureEachTimeIsNotClean(String selector, String verdict) {
    JsonNode report =
        grade(FULL, selector.replace("FULL", FULL), "--files=src", "--json").exits(1).json();

    assertThat(report.get("verdict").asText()).isEqualTo(verdict);
  }

  @Test
  void aPipeHidesAFailureOnlyInATypedCommandAndIsBlamedForIt() {
    String piped = "{ " + FULL + "; } | cat";

    assertThat(grade(FULL, piped, "--files=src", "--json").exits(1).json().get("remedy").asText())
        .contains("printed a failing test and still exited 0");
    assertThat(grade(FULL, BUILD, "--files=src", "--json").exits(1).json().get("remedy").asText())
        .contains("run all tests");
    cli.run("grade", "--here", "--full", piped, "--selector", "control-all").succeeds();
  }

  @Test
  void aFileIsDeletedOnceAndThenLeftAlone() {
    cli.write("src/rate.sh", "RATE=$((10 + 10))\n");

    assertThat(cases(grade(FULL, FULL, "--files=src", "--json").succeeds().json()))
        .containsExactly("src/rate.sh edited ok", "src/rate.sh deleted not_counted");
  }

  @Test
  void failuresToCompileAloneCannotTell() {
    // This compiler takes only the original text, and names the file that it rejects.
    String strict = "grep -qx RATE=20 src/rate.sh || { echo cannot build rate.sh; false; }";
    String silent = "grep -qsx RATE=20 src/rate.sh";

    for (String build : List.of(BUILD, strict, silent)) {
      JsonNode report = grade(build, build, "--json").exits(1).json();
      assertThat(report.get("verdict").asText()).isEqualTo("cannot_tell");
      assertThat(report.get("caught").asInt()).isZero();
      assertThat(report.has("missRateBound")).isFalse();
    }
    assertThat(grade(FULL, BUILD, "--change=broken").exits(1).out())
        .startsWith("Cannot tell.")
        .contains("A selector that only builds would have done as well");
  }

  @Test
  void aChangeThatMakesTheSuiteSkipATestHidesNoOther() {
    for (int i = 0; i < 4; i++) {
      cli.write("data/" + i + ".txt", "on\n");
    }

    JsonNode report =
        grade("test -n \"$(grep -L on data/*)\" || { " + FULL + "; }", "true", "--json").json();

    assertThat(cases(report)).contains("src/rate.sh edited wrong_green");
  }

  @Test
  void anEditThatFailsNoTestIsFollowedByAnotherAndTheCommandRepeatsIt() {
    cli.write("app.toml", "a = 'x'\nb = 'x'\nneeded = 'x'\nd = 'x'\n");
    String full = "grep -q needed app.toml || { echo not ok 1 - reads it; false; }";

    JsonNode report = grade(full, "true", "--files=app.toml", "--seed=1", "--json").json();
    JsonNode last = report.get("cases").get(report.get("cases").size() - 1);

    assertThat(cases(report)).hasSizeGreaterThan(1).endsWith("app.toml edited wrong_green");
    assertThat(last.get("diff").asText()).contains("\n-needed = 'x'\n");
    assertThat(last.get("reproduce").asText())
        .endsWith("--files ./app.toml --change edited --seed 1");
    assertThat(
            grade(full, "true", "--files=./app.toml", "--change=edited", "--seed=1", "--json")
                .json()
                .findValuesAsText("diff"))
        .containsExactly(last.get("diff").asText());
    grade(full, "true", "--files=README.md", "--change=edited").refuses("leave out --change");
  }

  @Test
  void sourceThatTheTestsUseIsDeletedAndOtherSourceIsGivenUp() {
    cli.write("lib/used.js", "a = 1\n");
    cli.write("lib/unused.js", "a = 1\nb = 2\nc = 3\n");

    assertThat(
            cases(
                grade(
                        "grep -q a lib/used.js",
                        "git diff --quiet --diff-filter=M {base}",
                        "--files=lib",
                        "--json")
                    .json()))
        .containsExactlyInAnyOrder(
            "lib/unused.js edited needless_red",
            "lib/unused.js broken needless_red",
            "lib/used.js edited needless_red",
            "lib/used.js broken not_counted",
            "lib/used.js deleted wrong_green");
  }

  @Test
  void anEditThatHangsTheTestsIsLeftOut() {
    String full = ". src/rate.sh; test $RATE = 20 || sleep 60";

    JsonNode report =
        grade(full, "true", "--files=src", "--change=edited", "--timeout=1", "--json")
            .exits(1)
            .json();

    assertThat(cases(report)).containsExactly("src/rate.sh edited not_counted");
  }

  @Test
  void catchesCountForNothingOnceTheTestsFailUnchanged() {
    String full =
        "test ! -e $OUTSIDE/down || { echo not ok 1 - the database; exit 1; }; git diff --quiet HEAD^ || touch $OUTSIDE/down";

    JsonNode report = grade(full, full, "--json").exits(1).json();

    assertThat(report.get("verdict").asText()).isEqualTo("cannot_tell");
    assertThat(report.get("caught").asInt()).isZero();
  }

  @Test
  void aScriptThatNoTestUsesIsGivenUp() {
    cli.write("scripts/release.sh", "A=1\nB=2\nC=3\nD=4\n");

    assertThat(cases(grade(FULL, FULL, "--files=scripts", "--json").json()))
        .containsExactly(
            "scripts/release.sh edited unaffected", "scripts/release.sh broken unaffected");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
    go test -race ./...                                    # -count=1
    go test -count=1 ./...                                 # Make the selector run all tests
    go test -run=Quick ./...                               # Make the selector run all tests
    go test ./cmd                                          # Make the selector run all tests
    if git diff {base} | grep -q go; then go test ./...; fi # Make the selector run all tests
    git diff --quiet {base} -- src || vitest --changed     # Make the selector run all tests
    jest --findRelatedTests $(git diff --name-only {base}) # dependencyExtractor
    cargo test-changed                                     # --with-dependents
    cargo test-changed --with-dependents                   # Make the selector run all tests
    """)
  void aToolIsAdvisedOnlyWhereItsSettingCouldHelp(String command, String advice) {
    JsonNode report =
        grade("grep -q shop README.md", "true # " + command, "--files=README.md", "--json").json();

    assertThat(report.get("remedy").asText()).contains(advice);
  }

  @Test
  void turborepoIsToldToFollowDependents() {
    cli.write("packages/tax/index.js", "exports.rate = 20\n");
    cli.write("shared/rates.json", "20\n");
    cli.in(cli.path("packages"));
    String full = "grep -q 20 tax/index.js; grep -q 20 ../shared/rates.json";
    cli.git("add", "..");

    assertThat(
            grade(full, "true # turbo", "--files=./tax", "--files=../shared", "--change=broken")
                .exits(1)
                .out()
                .replace('\n', ' '))
        .contains(
            "\"dependsOn\": [\"^test\"]",
            "`globalDependencies` in turbo.json: \"shared/**\".",
            "run this in packages/:");
  }

  @Test
  void anInterruptGivesTheReportSoFar() throws IOException, InterruptedException {
    String full = "grep -q shop README.md || { kill $(cat $OUTSIDE/pid); sleep 60; }; " + FULL;
    Path report = cli.home().resolve("report");
    Process furlong = cli.process(arguments(full, BUILD)).redirectOutput(report.toFile()).start();
    Files.writeString(cli.home().resolve("pid"), String.valueOf(furlong.pid()));

    assertThat(furlong.waitFor()).isEqualTo(143);
    assertThat(report)
        .content()
        .startsWith("Interrupted. So far, 1 of 1 change got a wrong green: src/rate.sh.");
  }
}
