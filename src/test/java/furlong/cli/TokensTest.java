package furlong.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import furlong.suite.Tree;
import furlong.support.process.Words;
import furlong.testing.Cli;
import furlong.testing.Suites;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A marked token is in every credential variable. The GitHub and cloud tests do the same for the
 * commands that need a server.
 */
class TokensTest {
  private static final String MARK = "marked-secret";

  @TempDir private Path home;

  @Test
  void noOutputFileOrFixtureCommandGetsAToken() throws IOException {
    Cli user = new Cli(home);
    Stream.of(
            "GH_TOKEN",
            "GITHUB_TOKEN",
            "GH_ENTERPRISE_TOKEN",
            "HCLOUD_TOKEN",
            "AWS_ACCESS_KEY_ID",
            "AWS_SECRET_ACCESS_KEY",
            "AWS_SESSION_TOKEN",
            "ACTIONS_RUNTIME_TOKEN")
        .forEach(name -> user.env(name, MARK + "-" + name));
    user.git("init", "-q");
    Suites.write(user, "env | tee -a " + home.resolve("seen") + "; test -z \"$ARM\"", "a");
    user.write(
        "fixtures.toml",
        user.read("fixtures.toml")
            + "[[fixture]]\nname = 'adv'\ntest = 'sh t.sh'\nreport = { format = 'junit', path = 'r.xml' }\n");
    user.write(
        "fixtures/adv/t.sh",
        "env >> "
            + home.resolve("seen")
            + "\necho '<testsuite name=\"u\"><testcase name=\"t\"/></testsuite>' > r.xml\n");
    user.write(
        "scenarios.toml",
        "[[scenario]]\nfixture = 'adv'\nname = 's'\nclass = 'adversarial'\nexpect = 'full'\nwhy = 'global'\nedits = [{ create = 'a', text = '' }]\n");
    user.write(
        "selectors.toml", "[[selector]]\nname = 'all'\nfixtures = ['adv']\ncommand = 'sh t.sh'\n");
    Map<String, Integer> commands = new LinkedHashMap<>();
    commands.put("run --arms local,a --out r.json", 1);
    commands.put("bench run --repeats 9 -- echo " + MARK + "-GH_TOKEN", 2);
    commands.put("run --provider " + MARK + "-HCLOUD_TOKEN -- true", 2);
    Stream.of(
            "validate",
            "doctor",
            "resume",
            "corpus",
            "grade --selector all",
            "apply --fixture app --scenario cold --dir copy",
            "compare r.json --out r.html",
            "run --timing-record default -- true " + MARK + "-GH_TOKEN",
            "bench run -- true",
            "bench report",
            "bench report --json",
            "trend",
            "init bench --suite bundled --fixture sample")
        .forEach(command -> commands.put(command, 0));

    commands.forEach(
        (command, code) -> {
          Cli.Result result = user.run(command.split(" ")).exits(code);
          assertThat(result.out() + result.err()).as(command).doesNotContain(MARK);
        });

    assertThat(home.resolve("seen")).content().contains("PATH=");
    assertThat(Tree.read(home).files())
        .allSatisfy(
            (path, file) ->
                assertThat(new String(file.bytes(), ISO_8859_1)).as(path).doesNotContain(MARK));
  }

  @Test
  void aSecretOfAnyKindIsMaskedInAllThatIsStored() throws IOException {
    String shaped = "ghp_" + "a1".repeat(18);
    Cli user = new Cli(home).env("NPM_TOKEN", MARK + "-npm").env("SHAPED", shaped);
    user.write("../gh/hosts.yml", "github.com:\n    oauth_token: " + MARK + "-gh\n");
    user.env("HELD", MARK + "-gh");
    Suites.write(user, "echo $NPM_TOKEN $SHAPED $HELD; false", "a");
    user.write("timing.json", "{\"provider\":\"aws\",\"note\":\"" + shaped + "\"}");
    String words = " -- true " + MARK + "-npm " + shaped + " " + MARK + "-gh";

    String said =
        user.run("run --scenario baseline --arms a".split(" ")).exits(1).err()
            + user.run(("bench run --dry-run" + words).split(" ")).succeeds().out()
            + user.run(("bench run --providers local,a" + words).split(" ")).succeeds()
            + user.run(("run --timing-record default" + words).split(" ")).succeeds()
            + user.run(("bench record --timing-json timing.json" + words).split(" ")).succeeds();

    assertThat(said).contains("*** *** ***").doesNotContain(MARK, shaped);
    assertNothingStoredHasTheMark();
  }

  @Test
  void aBatchResumesOnlyWithItsSecretAtHand() {
    Cli user = new Cli(home).env("NPM_TOKEN", MARK);
    Suites.write(user, "true", "a");
    Suites.price(user, "usd_per_minute = 1\nrounding = 'minute'", "a");
    String batch = "bench run --providers a --repeats 2 --max-usd 1.5 -- echo " + MARK;
    user.run(batch.split(" ")).exits(1);

    user.unset("NPM_TOKEN").run("resume", "--max-usd", "9").refuses("set NPM_TOKEN");
    assertThat(user.env("NPM_TOKEN", MARK).run("resume").succeeds().out()).startsWith(MARK);
  }

  @ParameterizedTest
  @ValueSource(strings = {"it's marked-secret", "marked-secret\"$x\\", "'marked-secret'"})
  void quotingHidesNoSecretFromTheMask(String password) throws IOException {
    Cli user = new Cli(home).env("DB_PASSWORD", password);
    user.write("timing.json", "{\"provider\":\"aws\"}");
    String traced = "set -x; true " + Words.quote(password) + "; false";

    String said =
        user.run("bench", "run", "--providers", "local", "--", "true", password).succeeds()
            + user.run("bench", "record", "--timing-json", "timing.json", "--", "true", password)
                .succeeds()
                .err()
            + user.run(
                    "ab",
                    "--repeats",
                    "1",
                    "--store",
                    "default",
                    "--format",
                    "markdown",
                    traced,
                    "true")
                .exits(1)
            + user.run("ab", "--repeats", "1", "--cpus", "1,1", "--", "sh", "-c", traced).exits(1);

    assertThat(said).doesNotContain(MARK);
    assertNothingStoredHasTheMark();
  }

  @Test
  void aSecretThatACommandAssignsIsMaskedInItsOutputTooAndCanBeGivenToResume() throws IOException {
    Cli user = new Cli(home);
    String line = "API_TOKEN=" + MARK + " sh -c 'echo $API_TOKEN; echo $API_TOKEN >>seen; false'";

    Cli.Result stopped =
        user.run(
                "ab",
                "--repeats",
                "1",
                "--store",
                "default",
                "--setup",
                "test -e ready",
                line,
                "true")
            .exits(2);
    user.write("ready", "");
    user.run("resume").refuses("set API_TOKEN");
    Cli.Result resumed = user.env("API_TOKEN", MARK).run("resume").exits(1);
    user.unset("API_TOKEN");

    assertThat(user.read("seen")).startsWith(MARK + "\n");
    assertThat(
            stopped.toString() + resumed + user.run("ab", "--repeats", "1", line, "true").exits(1))
        .doesNotContain(MARK);
    user.run(
            "bench",
            "run",
            "--",
            "env",
            "DBPASS=a " + MARK + "'s",
            "true",
            "--password",
            MARK + "2")
        .succeeds();
    assertNothingStoredHasTheMark();
  }

  @Test
  void anArmsSecretStaysOutOfTheJournalAndIsReadAgainToResume() throws IOException {
    Cli user = new Cli(home);
    user.write(
        "../config/furlong/arms.toml",
        "[[arm]]\nname = 'db'\nkind = 'local'\nenv = { DB_PASSWORD = '" + MARK + "' }\n");

    user.run(
            "ab",
            "--provider",
            "db",
            "--repeats",
            "1",
            "--setup",
            "test -e ready",
            "printenv DB_PASSWORD | tee seen; false",
            "true")
        .exits(2);
    user.write("ready", "");

    assertThat(user.run("resume").exits(1).err()).contains("    ***").doesNotContain(MARK);
    assertThat(user.read("seen")).isEqualTo(MARK + "\n");
    assertNothingStoredHasTheMark();
  }

  @Test
  void aPasswordThatIsAnEverydayWordLeavesNamesAlone() {
    Cli user = new Cli(home).env("POSTGRES_PASSWORD", "postgres").env("DB_PASSWORD", "cockroach");

    Cli.Result result =
        user.run("ab", "--repeats", "1", "-n", "cockroach", "false", "false postgres").exits(1);

    assertThat(result.err()).contains("on cockroach", "on false postgres");
    assertThat(result.toString()).doesNotContain("***");
  }

  private void assertNothingStoredHasTheMark() throws IOException {
    assertThat(Tree.read(home.resolve("state")).files())
        .hasSizeGreaterThan(2)
        .allSatisfy(
            (path, file) ->
                assertThat(new String(file.bytes(), ISO_8859_1))
                    .as(path)
                    .doesNotContain(MARK, "ghp_"));
  }
}
