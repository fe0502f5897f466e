package furlong.grade;

import static furlong.grade.TinySuite.BREAK;
import static furlong.grade.TinySuite.BUILD;
import static furlong.grade.TinySuite.DATA;
import static furlong.grade.TinySuite.LEAF;
import static furlong.grade.TinySuite.LEAF_PASS;
import static furlong.grade.TinySuite.LIMIT;
import static furlong.grade.TinySuite.LOCK;
import static furlong.grade.TinySuite.each;
import static furlong.grade.TinySuite.scenario;
import static furlong.grade.TinySuite.selector;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GradeTest {
  private static final String SOUND =
      "if [ \"$(git diff --name-only {base} HEAD)\" = leaf.txt ]; then . run.sh leaf; else . run.sh $(ls units); fi";
  private static final String LEAF_ONLY = ". run.sh leaf";

  @TempDir Path home;

  private static JsonNode grade(Cli cli, int code, String command, String... more) {
    cli.write("selectors.toml", selector("it", command, more));
    return cli.run("grade", "--selector", "it", "--json").exits(code).json();
  }

  @Test
  void aSoundSelectorPasses() {
    JsonNode report =
        grade(
            TinySuite.in(home, LEAF_PASS, DATA, BUILD, LOCK, LIMIT),
            0,
            SOUND,
            "version = 'echo it 1.2; echo more'");

    assertThat(each(report, "result").values())
        .containsExactly("ok", "ok", "ok", "ok", "known_limit");
    assertThat(each(report, "unitsRun").values()).containsExactly("1", "3", "", "3", "3");
    assertThat(each(report, "unitsTotal").values()).containsOnly("3");
    assertThat(report.get("selector").asText()).isEqualTo("it");
    assertThat(report.get("version").asText()).isEqualTo("it 1.2");
    assertThat(report.get("soundness").asDouble()).isEqualTo(1);
    assertThat(report.get("skipped").asDouble()).isEqualTo(2 / 12.0);
  }

  @Test
  void theControlsFailJustWhereTheyMust() {
    Cli cli = TinySuite.in(home, LEAF_PASS, DATA, LOCK, LIMIT);
    cli.write(
        "selectors.toml", selector("all", ". run.sh $(ls units)") + selector("leaf", LEAF_ONLY));

    JsonNode both =
        cli.run("grade", "--selector", "all,leaf", "--json").exits(1).json().get("selectors");

    assertThat(each(both.get(0), "result").values())
        .containsExactly("not_selective", "ok", "ok", "known_limit");
    assertThat(each(both.get(1), "result").values())
        .containsExactly("ok", "wrong_green", "not_full", "known_limit");
  }

  @Test
  void aWrongGreenComesWithACommandThatReproducesIt() {
    Cli cli = TinySuite.in(home, DATA);
    cli.write("mine.toml", selector("it", LEAF_ONLY));
    cli.in(home);

    JsonNode mark =
        cli.run(
                "grade",
                "--selector",
                "it",
                "--suite",
                "work",
                "--selectors",
                "work/mine.toml",
                "--json")
            .exits(1)
            .json()
            .at("/cases/0");
    String[] words = mark.get("reproduce").asText().split(" ");

    assertThat(cli.run(Arrays.copyOfRange(words, 1, words.length)).exits(1).out())
        .contains(
            "1 wrong green", "skipped 67%", "Core reads a file.", mark.get("reproduce").asText());
  }

  @Test
  void aReportFromPrimingIsNeverRead() {
    JsonNode report =
        grade(TinySuite.in(home, LEAF_PASS, DATA), 1, "true", "prime = '. run.sh leaf'");

    assertThat(each(report, "result").values()).containsExactly("error", "wrong_green");
    assertThat(each(report, "unitsRun").values()).containsOnly("");
  }

  @Test
  void theDiffHoldsTheCaseAloneWhateverTheUsersGitDoes() {
    Cli cli =
        TinySuite.in(
            home,
            scenario(
                "leaf_pass", "expect = 'pass'", LEAF, "{ rename = 'old/file', to = 'new/file' }"));
    cli.write("fixtures/tiny/old/file", "moved");
    cli.env(
        "GIT_CONFIG_GLOBAL",
        cli.write("gitconfig", "[commit]\ngpgSign = true\n[diff]\nrenames = false").toString());
    cli.env("GIT_DIR", home.resolve("elsewhere").toString())
        .env("GH_TOKEN", "a-secret-token")
        .env("SEEN", cli.path("seen").toString());

    grade(
        cli,
        0,
        "{ git diff --name-only {base}; git log --format=%s main; cat leaf.txt; echo \"$GH_TOKEN\"; } > $SEEN; test -e primed; test ! -e old; "
            + LEAF_ONLY,
        "setup = 'echo set up > leaf.txt'",
        "prime = 'test $(git rev-parse HEAD) = {base}; touch primed; chmod +x run.sh'");

    assertThat(cli.read("seen").lines())
        .containsExactly("leaf.txt", "new/file", "Base", "set up", "x");
  }

  @Test
  void theSelectorSeesAModeAndALink() {
    Cli cli =
        TinySuite.in(
            home,
            scenario(
                "leaf_pass",
                "expect = 'pass'",
                "{ chmod = 'leaf.txt', mode = '755' }",
                "{ link = 'new', to = 'run.sh' }"));
    cli.env("SEEN", cli.path("seen").toString());

    grade(cli, 0, "{ git diff --summary {base}; git config core.fileMode; } > $SEEN; " + LEAF_ONLY);

    assertThat(cli.read("seen").lines())
        .containsExactly(
            " mode change 100644 => 100755 leaf.txt", " create mode 120000 new", "true");
  }

  @Test
  void aBrokenBuildCountsOnlyIfTheLeafIsGreenEvenWhenItIsNotChosen() {
    Cli cli = TinySuite.in(home, LEAF_PASS, BUILD);
    cli.write("selectors.toml", selector("red", "false") + selector("sound", SOUND));

    JsonNode both =
        cli.run(
                "grade",
                "--selector",
                "red",
                "--selector",
                "sound",
                "--scenario",
                "build",
                "--json")
            .exits(1)
            .json()
            .get("selectors");

    assertThat(each(both.get(0), "result")).isEqualTo(Map.of("build", "error"));
    assertThat(each(both.get(1), "result")).isEqualTo(Map.of("build", "ok"));
  }

  @Test
  void aFullCaseMustRunTheUnitThatItAdds() {
    Cli cli =
        TinySuite.in(
            home,
            scenario(
                "more",
                "expect = 'full'\nwhy = 'global'",
                "{ create = 'units/new', text = 'true' }"));

    assertThat(each(grade(cli, 1, ". run.sh leaf core other"), "detail"))
        .containsEntry("more", "skipped new");
  }

  @Test
  void aBadCaseIsAnErrorAndTheOthersStillRun() {
    Cli cli =
        TinySuite.in(
            home,
            scenario("misspelt", "expect = 'fail'\nbreaks = 'cor'", BREAK),
            scenario("garbled", "expect = 'pass'", "{ create = 'garble', text = '' }"),
            scenario("crash", "expect = 'fail'", "{ create = 'crash', text = '' }"),
            DATA);

    JsonNode report =
        grade(
            cli,
            1,
            "test ! -e crash || kill -KILL $$; "
                + SOUND
                + "; test ! -e garble || echo '<testsuites' > out/report.xml");

    assertThat(each(report, "result").values()).containsExactly("error", "error", "error", "ok");
    assertThat(each(report, "detail").get("misspelt")).contains("names no unit");
    assertThat(each(report, "detail").get("garbled")).startsWith("malformed report out/report.xml");
    assertThat(each(report, "detail").get("crash")).contains("crashed");
  }

  @Test
  void aHangingSelectorIsKilled() {
    Cli cli = TinySuite.in(home, DATA);
    cli.write("selectors.toml", selector("it", "sleep 600"));

    JsonNode mark =
        cli.run("grade", "--selector", "it", "--timeout", "1", "--json")
            .exits(1)
            .json()
            .at("/cases/0");

    assertThat(mark.get("result").asText()).isEqualTo("error");
    assertThat(mark.get("detail").asText()).contains("timed out after 1 s");
  }

  @Test
  void aSelectorThatIsNotInstalledGetsNoFinding() {
    JsonNode report =
        grade(
            TinySuite.in(home, DATA),
            1,
            "no-such-tool || true",
            "version = 'no-such-tool --version'");

    assertThat(each(report, "detail").get("data")).contains("could not start a program");
    assertThat(each(report, "result").values()).containsExactly("error");
  }

  @Test
  void theUsersOwnSelectorReplacesTheSuitesAndMayHaveItsOwnReport() throws IOException {
    Cli cli = TinySuite.in(home, LEAF_PASS);
    cli.write("selectors.toml", selector("it", "false"));
    Files.writeString(
        Files.createDirectories(home.resolve("config/furlong")).resolve("selectors.toml"),
        selector(
                "it",
                "echo '{\"testResults\": [{\"name\": \"'$PWD'/leaf\", \"status\": \"passed\"}]}' > own.json",
                "report = { format = 'jest-json', path = 'own.json' }")
            + selector("for-another-suite", "true").replace("tiny", "adv-go"));
    cli.in(home);

    assertThat(cli.run("grade", "--suite", "work", "--selector", "it").succeeds().out())
        .contains("1 of 3");
    cli.run("grade", "--suite", "work", "--selector", "for-another-suite")
        .refuses("selectors.toml:6", "adv-go");
  }

  @Test
  void refusesBadSelectors() {
    Cli cli = TinySuite.in(home, DATA);
    cli.write("selectors.toml", selector("mine", "true"));
    cli.run("grade").refuses("--selector with mine");
    cli.run("grade", "--selector", "mien").refuses("did you mean \"mine\"?");
    cli.run("grade", "--selector", "mine", "--selectors", "absent.toml")
        .refuses("absent.toml: no such file");

    cli.write(
        "selectors.toml",
        selector("mine", "true", "prim = 'x'")
            + selector("mine", "true")
            + "[[selector]]\nname = 'bare'");
    cli.run("grade", "--selector", "mine")
        .refuses(
            "selectors.toml:5",
            "did you mean \"prime\"?",
            "has an entry for",
            "\"command\" is missing");
  }
}
