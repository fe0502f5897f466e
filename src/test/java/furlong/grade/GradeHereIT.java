package furlong.grade;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code grade --here}, on a repository whose tests are a shell script. */
class GradeHereIT {
  private static final String FULL = "./test.sh";
  private static final String SOURCES_ONLY =
      "if ! git diff --quiet {base} -- src test.sh; then ./test.sh; fi";

  private Cli cli;

  @BeforeEach
  void commitAProject(@TempDir Path home) {
    cli = new Cli(home).env("OUTSIDE", home.toString());
    cli.write(
            "test.sh",
            "#!/bin/sh -e\n. src/lib.sh\ngrep -q 20 'tests/data/[vat] é.txt'\ngrep -q EUR tests/data/rates.json\n")
        .toFile()
        .setExecutable(true);
    cli.write("src/lib.sh", "true\n");
    cli.write("tests/data/[vat] é.txt", "20\n");
    cli.write("tests/data/rates.json", "EUR\n");
    cli.write("README.md", "A shop.\n");
    cli.git("init", "--quiet");
    commit();
  }

  private void commit() {
    cli.git("add", "--all");
    cli.git("commit", "--quiet", "--message", "More");
  }

  private Cli.Result grade(String full, String selector, String... more) {
    return cli.run(
        Stream.concat(
                Stream.of("grade", "--here", "--full", full, "--command", selector),
                Stream.of(more))
            .toArray(String[]::new));
  }

  /** The result of each file's first change. */
  private static Map<String, String> results(Cli.Result run) {
    return run.json()
        .get("cases")
        .valueStream()
        .collect(
            Collectors.toMap(
                each -> each.get("file").asText(),
                each -> each.get("result").asText(),
                (first, later) -> first));
  }

  @Test
  void findsWrongGreensAndLeavesTheCheckoutAlone() throws IOException {
    cli.write("src/lib.sh", "false # not committed\n");
    String before =
        cli.git("status", "--porcelain") + cli.git("for-each-ref") + cli.git("count-objects");
    Path temporary = Files.createDirectory(cli.home().resolve("tmp"));
    cli.env("TMPDIR", temporary.toString());

    Cli.Result run = grade(FULL, SOURCES_ONLY, "--json").exits(1);

    assertThat(results(run))
        .isEqualTo(
            Map.of(
                "src/lib.sh",
                "ok",
                "test.sh",
                "ok",
                "README.md",
                "unaffected",
                "tests/data/rates.json",
                "wrong_green",
                "tests/data/[vat] é.txt",
                "wrong_green"));
    assertThat(run.json().findValuesAsText("change")).contains("edited", "broken", "deleted");
    assertThat(run.json().get("uncommitted").asBoolean()).isTrue();
    assertThat(run.err()).contains("[8/8]", " left)");
    assertThat(
            cli.git("status", "--porcelain") + cli.git("for-each-ref") + cli.git("count-objects"))
        .isEqualTo(before);
    assertThat(temporary).isEmptyDirectory();
    for (String diff : run.json().findValuesAsText("diff")) {
      cli.stdin(diff).git("apply", "--check");
    }
  }

  @Test
  void theReportLeadsWithTheAnswerAndItsCommandCanBePasted() {
    String page =
        grade(
                "/bin/sh -e test.sh >/dev/null",
                "true # vitest --changed",
                "--files",
                "data",
                "--change",
                "broken",
                "--format",
                "markdown")
            .exits(1)
            .out();
    String command =
        page.lines()
            .filter(line -> line.startsWith("furlong ") && line.contains("vat"))
            .findFirst()
            .orElseThrow();
    String[] words =
        cli.exec("bash", "-c", command.replaceFirst("furlong", "printf '%s\\\\n'"))
            .out()
            .split("\n");

    assertThat(page)
        .contains(
            "2 of 2 changes got a wrong green, all in tests/data/.",
            "forceRerunTriggers",
            "/tests/data/",
            "\n-EUR\n");
    assertThat(cli.run(words).exits(1).out())
        .startsWith("1 of 1 change got a wrong green: tests/data/[vat] é.txt.");
  }

  @Test
  void aBrokenFileMatchesNoWordOrNumber() {
    cli.write("tests/data/copy.json", "EUR\n");
    cli.write(".gitmodules", "");
    commit();

    assertThat(
            results(
                grade(
                    "grep -q '[[:alnum:]]' README.md; cmp tests/data/*.json",
                    "true",
                    "--change",
                    "broken",
                    "--json")))
        .containsEntry("README.md", "wrong_green")
        .containsEntry("tests/data/copy.json", "wrong_green")
        .containsEntry("tests/data/rates.json", "wrong_green")
        .doesNotContainKey(".gitmodules");
  }

  @Test
  void aCleanSampleSaysWhatItRulesOut() {
    assertThat(
            cli.run("grade", "--here", "--full", FULL, "--selector", "control-all")
                .succeeds()
                .out())
        .startsWith("0 of 8 changes got a wrong green.")
        .contains("caught 5 of 5", "not proof", "more than 45%");
  }

  @Test
  void noRunSeesWhatAnotherLeftOrLearned() {
    String tidy =
        "test ! -e left -a ! -e .git/left -a -e cache/file; test $(cat installed) = 1; touch left .git/left; rm -r cache; echo 2 > installed; ";
    String learn = "cksum src/* tests/data/* > learned; ";

    Cli.Result run =
        grade(
            tidy + learn + FULL,
            tidy + "cksum src/* tests/data/* | cmp -s - learned || " + FULL,
            "--install",
            "test -e installed || { echo 1 > installed; mkdir cache; touch cache/file; }",
            "--prime",
            learn,
            "--change",
            "broken",
            "--json");

    assertThat(results(run.exits(1)))
        .containsEntry("tests/data/rates.json", "not_counted")
        .containsEntry("README.md", "unaffected")
        .containsEntry("test.sh", "wrong_green");
  }

  /** The numbers are those of the full runs that fail, whatever the change. */
  @ParameterizedTest
  @CsvSource({"2, unaffected", "2|3|4, unaffected", "2|3|4|5|6|8|9, unaffected", "[2-9]|1?, error"})
  void neverBlamesTheSelectorForAFlakyTest(String failing, String result) {
    String full =
        "echo >> $OUTSIDE/runs; case $(($(wc -l < $OUTSIDE/runs))) in "
            + failing
            + ") false;; esac";

    assertThat(results(grade(full, "true", "--files", "README.md", "--json")))
        .containsEntry("README.md", result);
  }

  @Test
  void deletingATestDoesNotHideWhatItWouldCatch() {
    cli.write("checks/rates.sh", "grep -q EUR tests/data/rates.json\n");
    commit();

    Cli.Result run =
        grade(
            "test ! -e checks/rates.sh || . checks/rates.sh",
            "true",
            "--change",
            "deleted",
            "--files",
            "rates.*",
            "--json");

    assertThat(results(run))
        .isEqualTo(Map.of("checks/rates.sh", "unaffected", "tests/data/rates.json", "wrong_green"));
  }

  @Test
  void runsInTheUsersDirectoryAgainstAnyBranchAndFollowsNoLink() throws IOException {
    Path outside = Files.writeString(cli.home().resolve("outside"), "EUR\n");
    cli.git("update-ref", "refs/remotes/origin/develop", "HEAD");
    Files.createSymbolicLink(cli.path("src/link"), outside);
    commit();
    cli.in(cli.path("src"));

    Cli.Result run =
        grade(
            "grep -q EUR link",
            "test $(git rev-parse origin/develop) = {base}; test {base} = "
                + cli.git("rev-parse", "HEAD"),
            "--json");

    assertThat(results(run))
        .isEqualTo(Map.of("src/link", "wrong_green", "src/lib.sh", "unaffected"));
    assertThat(run.json().findValuesAsText("reproduce").get(0))
        .endsWith("--files ./link --change broken");
    assertThat(outside).hasContent("EUR");
  }

  @Test
  void replaysCommitsAndLeavesOutOneThatFails() {
    cli.write("src/lib.sh", "false\n");
    commit();
    cli.write("src/lib.sh", "true # again\n");
    commit();
    cli.write("README.md", "More.\n");
    commit();

    JsonNode report =
        grade(
                FULL,
                "git diff --name-only {base} >> $OUTSIDE/seen",
                "--cases",
                "0",
                "--commits",
                "9",
                "--json")
            .succeeds()
            .json();

    assertThat(cli.read("../seen").lines()).containsExactly("README.md", "src/lib.sh");
    assertThat(report.get("commits")).hasSize(3);
    assertThat(report.at("/commits/2/leftOut").asText()).isEqualTo("the full run failed");
    assertThat(report.get("timeSaved").isNumber()).isTrue();
  }

  @Test
  void theTimeSavedIsAShareOfTheSum() {
    List<ReplayedCommits.Commit> commits =
        List.of(
            new ReplayedCommits.Commit(
                "a", "", Duration.ofSeconds(1), Duration.ofSeconds(10), null),
            new ReplayedCommits.Commit(
                "b", "", Duration.ofSeconds(29), Duration.ofSeconds(30), null),
            new ReplayedCommits.Commit("c", "", null, null, "install failed"));

    assertThat(new ReplayedCommits(commits).timeSaved()).isEqualTo(0.25);
  }

  @Test
  void refusesWhatCouldShowNothing() {
    grade("echo no database; false", "true")
        .refuses("the full run fails with no change", "no database");
    grade(FULL, "no-such-selector")
        .refuses("the selector fails with no change", "no-such-selector");
    grade(FULL, "true", "--install", "false").refuses("install failed");
    grade(FULL, "true", "--files", "src", "--files", "tset/**")
        .refuses("tset/** matches no committed file");
    grade(FULL, "true", "--cases", "0").refuses("at least 1");
    grade(FULL, "true", "--commits", "3").refuses("HEAD has no parent");
    grade(FULL, "true", "--selector", "control-all").refuses("one selector");
    cli.run("grade", "--here", "--command", "true").refuses("needs --full");
    cli.run("grade", "--full", FULL).refuses("add --here");
    cli.in(cli.home())
        .run("grade", "--here", "--full", FULL, "--command", "true")
        .refuses("no git checkout");
  }
}
