package furlong.suite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import furlong.testing.Cli;
import furlong.testing.Suites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidateTest {
  private Cli user;

  @BeforeEach
  void makeUser(@TempDir Path home) {
    user = new Cli(home);
  }

  @Test
  void theBundledSuiteIsValidOfflineAndSaysWhatItCouldNotCheck() {
    assertThat(user.run("validate").succeeds().out())
        .contains("The suite is valid", "Not checked", "python-large")
        .doesNotContain("sample");
  }

  @Test
  void theBundledSuiteHoldsNothingThatAJarWouldLose() throws IOException {
    assertThat(Tree.read(Path.of("suite")).files())
        .isNotEmpty()
        .allSatisfy(
            (path, entry) -> {
              assertThat(entry.mode()).as(path).isEqualTo(Tree.Mode.FILE);
              assertThat(path).isASCII();
            });
  }

  @Test
  void everyProblemComesAtOnceWithItsLine() {
    Suites.write(user, "true");
    user.write(
        "scenarios.toml",
        """
        [snippets]
        comment = "# hello"

        [[scenario]]
        fixture = "ap"
        name = "leaf"
        edits = []

        [[scenario]]
        fixture = "app"
        name = "snippet"
        edits = [{ append = "main.txt", snippet = "coment" }]

        [[scenario]]
        fixture = "app"
        name = "missing"
        edits = [
          { append = "main.txt", text = "x" },
          { delete = "mian.txt" },
        ]

        [[scenario]]
        fixture = "app"
        name = "escape"
        edits = [{ create = "../x", text = "" }]
        expct = "fail"
        """);
    user.write(
        "arms.toml",
        "[[arm]]\nname = 'a'\nkind = 'locl'\n[[arm]]\nname = 'b'\nkind = 'local'\ncpus = 0\n");
    Suites.price(user, "usd_per_minute = -1\nrounding = 'minutes'", "b");
    user.run("validate")
        .refuses(
            "scenarios.toml:5: unknown fixture \"ap\"; did you mean \"app\"?",
            "scenarios.toml:12: unknown snippet \"coment\"; did you mean \"comment\"?",
            "scenarios.toml:19: unknown file \"mian.txt\"; did you mean \"main.txt\"?",
            "scenarios.toml:25: \"../x\" leaves the fixture",
            "scenarios.toml:26: unknown key \"expct\"; did you mean \"expect\"?",
            "arms.toml:3: unknown kind \"locl\"; did you mean \"local\"?",
            "arms.toml:7: \"cpus\" is 0",
            "pricing.toml:9: \"usd_per_minute\" is -1",
            "pricing.toml:10: unknown rounding \"minutes\"; did you mean \"minute\"?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "name = 'app'                                   | fixtures.toml:1: the key \"test\" is missing",
        "name = 'app'\\ntest = 3                        | fixtures.toml:3: \"test\" must be text",
        "name = 'app'\\ntest = 'x                       | fixtures.toml:3: not valid TOML",
        "edits = [{ a = 'b' x, 026-01-01\\n[[fixture]]\\nname = 'app' | fixtures.toml:3: not valid TOML",
        "name = '../app'\\ntest = 'x'                   | cannot be a name",
        "name = 'other'\\ntest = 'x'                    | has no files; put them in fixtures/other",
        "name = 'app'\\ntest = 'x'\\ncaches = ['A B']   | is not a variable's name",
        "name = 'app'\\ntest = 'x'\\nonly = 'x'         | does not use {unit}",
        "name = 'app'\\ntest = 'x'\\n[[fixture]]\\nname = 'app'\\ntest = 'y' | already defined at fixtures.toml:1"
      })
  void aBadFixtureIsNamed(String keys, String message) {
    Suites.write(user, "true");
    user.write("fixtures.toml", "[[fixture]]\n" + keys.replace("\\n", "\n") + "\n");
    user.run("validate").refuses(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "class = 'adversarial'                                  | \"expect\" is missing",
        "expect = 'fail'                                        | add class = \"adversarial\"",
        "class = 'adversarial'\\nexpect = 'full'                | needs its reason",
        "class = 'adversarial'\\nexpect = 'pass'\\nlimit = true | goes only with expect = \"fail\"",
        "class = 'adversarial'\\nexpect = 'fail'\\nbreaks = 'u' | add the commands \"only\" and \"except\""
      })
  void aCasesFieldsAreChecked(String keys, String message) {
    Suites.write(user, "true");
    user.write(
        "scenarios.toml",
        "[[scenario]]\nfixture = 'app'\nname = 'case'\nedits = []\n"
            + keys.replace("\\n", "\n")
            + "\n");
    user.run("validate").refuses(message);
  }

  @Test
  void aFileSavedOnWindowsGivesTheSameBytes() {
    Suites.write(user, "true");
    String scenarios =
        "\n[[scenario]]\nfixture = 'app'\nname = 'leaf'\n\nedits = [{ append = 'main.txt', snippet = 's' }]\n[snippets]\ns = '''\ntwo\n'''\n";
    user.write("scenarios.toml", "\uFEFF" + scenarios.replace("\n", "\r\n"));
    user.run("apply", "--fixture", "app", "--scenario", "leaf", "--dir", "copy").succeeds();
    assertThat(user.read("copy/main.txt")).isEqualTo("one\ntwo\n");
  }

  @Test
  void anAmbiguousDateIsRefusedAndAClearOneIsRead() {
    Suites.write(user, "true", "a");
    Suites.price(user, "usd_per_minute = 0.006\nrounding = 'Minute'", "a");
    String table = user.read("pricing.toml");
    for (String date : List.of("2020-01-02", "'2020/1/2'", "2020-01-02T00:00:00Z")) {
      user.write("pricing.toml", table.replace("'2020-01-01'", date));
      assertThat(user.run("run", "--arms", "a", "--dry-run").succeeds().out())
          .contains("as of 2020-01-02");
    }
    user.write("pricing.toml", table.replace("2020-01-01", "01/02/2020"));
    user.run("validate").refuses("pricing.toml:2: cannot tell which date");
  }

  @Test
  void filesPastTheLimitsAreRefused() throws IOException {
    user.write("fixtures.toml", "a = " + "[".repeat(100_000) + "]".repeat(100_000));
    assertThat(user.run("validate").exits(2).err()).containsPattern("fixtures.toml.*(nest|deep)");
    user.write("fixtures.toml", "#".repeat(9 << 20));
    user.run("validate").refuses("limit of 8 MiB");
    Files.write(user.path("fixtures.toml"), "# caf\u00e9".getBytes(ISO_8859_1));
    user.run("validate").refuses("not UTF-8");
  }
}
