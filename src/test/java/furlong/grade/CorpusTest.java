package furlong.grade;

import static furlong.grade.TinySuite.BREAK;
import static furlong.grade.TinySuite.BUILD;
import static furlong.grade.TinySuite.DATA;
import static furlong.grade.TinySuite.FIXTURE;
import static furlong.grade.TinySuite.LEAF;
import static furlong.grade.TinySuite.LEAF_PASS;
import static furlong.grade.TinySuite.LIMIT;
import static furlong.grade.TinySuite.LOCK;
import static furlong.grade.TinySuite.each;
import static furlong.grade.TinySuite.scenario;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CorpusTest {
  private static final String BREAKS_CORE = "expect = 'fail'\nbreaks = 'core'";

  @TempDir Path home;

  @Test
  void provesEachKindOfClaimAndLeavesNoCopy() throws IOException {
    String install =
        scenario("install", "expect = 'fail'", "{ create = 'uninstallable', text = '' }");
    String added =
        scenario(
            "added",
            "expect = 'fail'\nbreaks = \"new;$unit\"",
            "{ create = 'units/new;$unit', text = 'false' }");
    Path temporary = Files.createDirectory(home.resolve("tmp"));
    Cli.Result result =
        TinySuite.in(home, LEAF_PASS, DATA, BUILD, LOCK, LIMIT, install, added)
            .env("TMPDIR", temporary.toString())
            .run("corpus")
            .succeeds();

    assertThat(result.out()).contains("7 of 7 cases proven.", "tiny/data", "breaks core");
    assertThat(result.err()).contains("[7/7]", "tiny/data: holds");
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void tellsHowEachFalseClaimIsFalse() {
    String other = "{ create = 'broken-other', text = '' }";
    Cli cli =
        TinySuite.in(
            home,
            scenario("harmless", BREAKS_CORE, LEAF),
            scenario("elsewhere", BREAKS_CORE, other),
            scenario("both", BREAKS_CORE, BREAK, other),
            scenario("compile", BREAKS_CORE, "{ create = 'syntax-error', text = '' }"),
            scenario("builds", "expect = 'fail'", LEAF),
            scenario("harmful", "expect = 'pass'", BREAK),
            scenario(
                "install",
                "expect = 'full'\nwhy = 'global'",
                "{ create = 'uninstallable', text = '' }"));

    JsonNode report = cli.run("corpus", "--json").exits(1).json();

    assertThat(each(report, "result").values()).containsOnly("false");
    assertThat(each(report, "fault").values())
        .containsExactly(
            "test passes, so core is not broken",
            "test should fail in core alone, but fails in other",
            "test should fail in core alone, but fails in core, other",
            "test fails without a report, so the build is broken and not just core",
            "install and test pass, so the build is not broken",
            "test fails, though the change should be harmless",
            "install fails");
    assertThat(Path.of(report.at("/cases/1/evidence/log").asText()))
        .content()
        .contains("other is broken");
    assertThat(cli.run("corpus", "--scenario", "harmful").exits(1).out())
        .contains("1 false claim", "core is broken", "The whole log");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          only   | . run.sh misspelt-{unit}     | only fails, but not because core ran and failed
          only   | . run.sh leaf # {unit}       | only passes for core
          only   | test -e nothing/{unit}       | only fails without the change too
          except | . run.sh leaf other {unit}   | except fails
          except | . run.sh leaf # {unit}       | except passes, but does not run other
          """)
  void holdsOnlyAndExceptToTheirWord(String key, String command, String fault) {
    Cli cli = TinySuite.in(home, DATA);
    cli.write("fixtures.toml", FIXTURE.replaceFirst(key + " = .*", key + " = '" + command + "'"));

    assertThat(each(cli.run("corpus", "--json").exits(1).json(), "fault").get("data"))
        .startsWith(fault);
  }

  @Test
  void onlyNeedsNoReportIfItPassesBeforeTheChange() {
    Cli cli = TinySuite.in(home, DATA);
    cli.write("fixtures.toml", FIXTURE.replaceFirst("only = .*", "only = '. units/{unit}'"));

    assertThat(cli.run("corpus").succeeds().out()).contains("1 of 1 case proven");
  }

  @Test
  void aBadCaseIsAnErrorAndTheOthersStillRun() {
    Cli cli =
        TinySuite.in(
            home,
            scenario("misspelt", "expect = 'fail'\nbreaks = 'cor'", BREAK),
            scenario("stale", "expect = 'pass'", "{ delete = 'absent' }"),
            scenario(
                "crash", "expect = 'fail'", "{ append = 'units/core', text = '; kill -KILL $$' }"),
            DATA);

    JsonNode report = cli.run("corpus", "--json").exits(1).json();

    assertThat(each(report, "result").values()).containsExactly("error", "error", "error", "holds");
    assertThat(each(report, "fault").get("misspelt"))
        .contains("scenarios.toml:1", "did you mean \"core\"?");
    assertThat(each(report, "fault").get("stale")).contains("absent");
    assertThat(each(report, "fault").get("crash")).contains("signal 9");
  }

  @Test
  void nothingHoldsOnAFixtureThatFailsUnchanged() {
    Cli cli = TinySuite.in(home, BUILD, LEAF_PASS);
    cli.write("fixtures/tiny/broken", "");

    assertThat(cli.run("corpus").exits(1).out())
        .contains("0 of 2", "the unchanged fixture does not pass");
  }

  @Test
  void aMissingToolchainIsNamedAndIsNoPass() throws IOException {
    Cli cli = TinySuite.in(home, BUILD);
    cli.write("fixtures.toml", FIXTURE + "toolchain = 'go'");
    cli.env("PATH", Files.createDirectory(home.resolve("empty")).toString());

    assertThat(each(cli.run("corpus", "--json").exits(1).json(), "fault").get("build"))
        .contains("needs go", "install Go");
  }

  @Test
  void noCaseSeesWhatAnotherBuilt() {
    Cli cli = TinySuite.in(home, LEAF_PASS, LOCK, DATA);
    cli.write(
        "fixtures.toml",
        FIXTURE.replace(
            "test ! -e uninstallable", "mkdir target; mkdir \\\"$SEEN/${PWD//[^a-z0-9]/}\\\""));

    assertThat(cli.env("SEEN", home.toString()).run("corpus", "--jobs", "1").succeeds().out())
        .contains("3 of 3");
  }

  @Test
  void refusesBadChoices() {
    Cli cli = TinySuite.in(home, DATA);
    cli.write("fixtures.toml", FIXTURE + "[[fixture]]\nname = 'plain'\ntest = 'true'");

    cli.run("corpus", "--scenario", "date").refuses("did you mean \"data\"?");
    cli.run("corpus", "--fixture", "plain").refuses("no adversarial cases");
    cli.run("corpus", "--jobs", "0").refuses("at least 1");
    cli.run("corpus", "--timeout", "soon").refuses("--timeout");
  }
}
