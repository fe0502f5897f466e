package furlong.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.support.process.Streams;
import furlong.testing.Cli;
import furlong.testing.Suites;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunTest {
  private Cli user;

  @BeforeEach
  void makeUser(@TempDir Path home) {
    user = new Cli(home);
  }

  private Cli.Result run(String options) {
    return user.run(("run --scenario baseline " + options).split(" "));
  }

  @Test
  void roundsInterleaveInAnOrderThatTheSeedFixes() {
    Suites.write(user, "true", "a", "b", "c");
    run("--arms a,b --arms c --repeats 4 --seed 5 --out one.json").succeeds();
    run("--arms a,b,c --repeats 4 --seed 5 --out two.json").succeeds();
    List<String> runs = Suites.runs(user, "one.json");
    assertThat(runs).hasSize(12).doesNotHaveDuplicates().isEqualTo(Suites.runs(user, "two.json"));
    assertThat(runs.stream().map(run -> run.charAt(2)).toList()).isSorted();
    assertThat(IntStream.range(0, 4).mapToObj(round -> runs.get(3 * round).charAt(0)).distinct())
        .hasSizeGreaterThan(1);
  }

  @Test
  void aFailureShowsItsLogAndTheBatchGoesOn() {
    Suites.write(user, "echo the cause; test $ARM = a", "a", "b");
    assertThat(run("--arms a,b --repeats 2 --out r.json").exits(1).err())
        .contains("the cause", "[4/4]")
        .doesNotContain("\r");
    assertThat(Suites.runs(user, "r.json"))
        .containsExactlyInAnyOrder("a 1 success", "a 2 success", "b 1 failure", "b 2 failure");
  }

  @Test
  void aTerminalGetsABar() {
    Suites.write(user, "true", "a");
    user.terminal(new Streams.Terminal(true, true, true, 80)).env("TERM", "xterm");
    assertThat(run("--arms a --repeats 2").succeeds().err())
        .contains("\r", "100%", "2/2")
        .doesNotContain("[1/2]");
  }

  @Test
  void theResultFileIsPricedAndAnUnpricedArmHasNoCost() {
    Suites.write(user, "true", "a", "b");
    Suites.price(user, "usd_per_minute = 0.006\nrounding = 'minute'", "a");
    run("--arms a,b --seed 1 --label smoke --out deep/r.json").succeeds();
    JsonNode file = Suites.results(user, "deep/r.json");
    assertThat(file.get("schema").asText()).isEqualTo("ci-bench/1");
    assertThat(file.get("label").asText()).isEqualTo("smoke");
    assertThat(file.findValuesAsText("usd")).containsExactly("0.006");
    assertThat(file.findValuesAsText("billed_s")).containsExactly("60");
    assertThat(file.findValuesAsText("pricing_as_of")).containsExactly("2020-01-01");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--arms a --fixture ap               | unknown fixture \"ap\"; did you mean \"app\"?",
        "--arms a --scenario cald            | unknown scenario \"cald\"; did you mean \"cold\"?",
        "--arms locl                         | unknown arm \"locl\"; did you mean \"local\"?",
        "--arms a --out arms.toml            | already exists",
        "--arms a --out arms.toml/r.json     | not a writable directory",
        "--arms a --repeats 0                | give a number from 1",
        "--arms a --repeats auto             | needs two or more",
        "--arms a --timeout 5                | with its unit",
        "--arms a --metric speed             | unknown metric",
        "--arms a --baseline b               | unknown arm \"b\"",
        "--arms a --max-usd 1e999999999      | --max-usd is negative or out of range",
        "--arms a,local --max-usd 1          | cannot guard arm \"local\", which has no price",
        "--arms a --repeats 51               | add --yes",
        "--arms a --repeat 2                 | did you mean \"--repeats\"",
        "--arms a leaf                       | \"leaf\" starts a command",
        "--label none                        | no arms to race"
      })
  void badInputIsRefusedBeforeAnyWork(String options, String message) {
    Suites.write(user, "touch " + user.path("ran"), "a");
    Suites.price(user, "usd_per_minute = 0.006\nrounding = 'minute'", "a");
    run(options).refuses(message);
    assertThat(user.path("ran")).doesNotExist();
    assertThat(user.home().resolve("state/furlong/batches")).doesNotExist();
  }

  @Test
  void aLargeBatchAsksOnATerminal() {
    Suites.write(user, "true", "a");
    Suites.price(user, "usd_per_minute = 0.006\nrounding = 'minute'", "a");
    user.terminal(new Streams.Terminal(true, false, false, null));
    user.stdin("n\n");
    run("--arms a --repeats 51").refuses("51 paid attempts", "0.306 USD", "nothing was started");
    user.stdin("Yes\n");
    run("--arms a --repeats 51 --max-usd 0.01 --out r.json").exits(1);
    assertThat(Suites.runs(user, "r.json")).hasSize(1);
  }

  @Test
  void aDryRunShowsThePlanOfTheDefaultArmsAndNeedsNoToken() {
    assertThat(
            user.run("run", "--fixture", "go-small", "--repeats", "3", "--dry-run")
                .succeeds()
                .out())
        .contains(
            "10 workloads on 4 arms",
            "120 attempts",
            "blacksmith-2vcpu-ubuntu-2404-arm",
            "0.525 USD");
  }

  @Test
  void adversarialFixturesAreRefused() {
    user.run("run", "--fixture", "adv-go", "--arms", "local").refuses("adversarial");
  }

  @Test
  void aDollarLimitRefusesEuros() {
    Suites.write(user, "true", "a");
    Suites.price(user, "per_hour = 1\ncurrency = 'EUR'\nrounding = 'hour'", "a");
    run("--arms a --max-usd 5").refuses("priced in EUR");
  }

  @Test
  void armsComeFromTheSuiteAndThenFromTheUsersConfiguration() {
    Suites.write(user, "test $ARM != wrong", "a");
    user.write(
        "../config/furlong/arms.toml",
        "[[arm]]\nname = 'a'\nkind = 'local'\nenv = { ARM = 'wrong' }\n[[arm]]\nname = 'Mine'\nkind = 'local'\nenv = { ARM = 'x' }\n");
    run("--arms A,mine --out r.json").succeeds();
    assertThat(Suites.runs(user, "r.json"))
        .containsExactlyInAnyOrder("a 1 success", "Mine 1 success");
  }
}
