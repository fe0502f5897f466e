package furlong.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import furlong.suite.Tree;
import furlong.testing.Cli;
import furlong.testing.Suites;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
    assertThat(Tree.read(home.resolve("state")).files())
        .hasSizeGreaterThan(4)
        .allSatisfy(
            (path, file) ->
                assertThat(new String(file.bytes(), ISO_8859_1))
                    .as(path)
                    .doesNotContain(MARK, shaped));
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
}
