package furlong.ab;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.ledger.results.ResultFile;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.testing.Cli;
import furlong.testing.Suites;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code ab} on this machine. */
class AbTest {

  @TempDir private Path home;
  private Cli user;

  @BeforeEach
  void signIn() {
    user = new Cli(home).env("TRACE", home.resolve("trace").toString());
  }

  @Test
  void eachArmIsSetUpAndWarmedOnceAndEachRunIsPrepared() {
    Cli.Result result =
        user.run(
                "ab",
                "--setup",
                "printf S >>$TRACE",
                "--prepare",
                "printf p >>$TRACE",
                "--prepare",
                "printf q >>$TRACE",
                "--warmup",
                "2",
                "--repeats",
                "3",
                "--name",
                "first",
                "--results",
                "r.json",
                "printf a >>$TRACE; echo noise",
                "printf b >>$TRACE")
            .succeeds();

    assertThat(user.read("../trace")).matches("(SpapaSqbqb|SqbqbSpapa)(paqb|qbpa){3}");
    assertThat(Suites.runs(user, "r.json"))
        .hasSize(6)
        .contains("first 3 success", "printf b >>$TRACE 3 success");
    assertThat(result.out().lines()).hasSizeLessThanOrEqualTo(10);
    assertThat(result.err()).doesNotContain("noise");
  }

  @Test
  void onlyTheCommandIsMeasured() throws IOException {
    user.run(
            "ab",
            "--prepare",
            "sleep 0.3",
            "--prepare",
            "true",
            "--warmup",
            "0",
            "--repeats",
            "1",
            "--results",
            "r.json",
            "-n",
            "idle",
            "-n",
            "busy",
            "sleep 0.05",
            "printf -v x %30000000s .; for ((i = 0; i < 20000; i++)); do :; done")
        .succeeds();

    Map<String, Measurement> runs =
        ResultFile.read(user.path("r.json"), "r.json").runs().stream()
            .collect(Collectors.toMap(Measurement::arm, run -> run));
    Measurement idle = runs.get("idle");
    assertThat(idle.time(Measure.VERDICT))
        .isGreaterThanOrEqualTo(Duration.ofMillis(50))
        .isLessThan(idle.time(Measure.TOTAL));
    assertThat(idle.time(Measure.CPU))
        .isLessThan(Duration.ofMillis(40))
        .isLessThan(runs.get("busy").time(Measure.CPU));
  }

  @Test
  void aCommandThatFailsNeverWinsAndItsOutputShowsOnce() {
    Cli.Result result =
        user.run(
                "ab",
                "--format",
                "json",
                "-n",
                "slow",
                "-n",
                "broken",
                "sleep 0.02",
                "echo the cause; exit 3")
            .exits(1);

    assertThat(result.json().at("/pick/arm").asText()).isEqualTo("slow");
    assertThat(result.err()).containsOnlyOnce("the cause");
  }

  @Test
  void aFailedPrepareRunsNoCommandAndAFailedSetupEndsTheBatch() {
    user.run("ab", "--repeats", "1", "--prepare", "false", "touch ran", "touch ran").exits(1);
    user.run("ab", "--setup", "echo no compiler; exit 9", "touch ran", "touch ran")
        .refuses("--setup exited with 9", "no compiler");

    assertThat(user.path("ran")).doesNotExist();
  }

  @Test
  void outputIsShownOnRequestAndKeepsOutOfTheReport() {
    Cli.Result result =
        user.run(
                "ab",
                "--show-output",
                "--repeats",
                "1",
                "--format",
                "json",
                "echo $((6 * 7))x",
                "true")
            .succeeds();

    assertThat(result.err()).contains("42x\n");
    assertThat(result.json().get("comparisons")).hasSize(1);
  }

  @Test
  void outputThatWouldSlowACommandIsDiscardedAfterItsFirstRun() {
    String where = "; if [ -p /dev/stdout ]; then echo @ kept >>$TRACE; fi";

    user.run(
            "ab",
            "--repeats",
            "2",
            "head -c 20000000 /dev/zero" + where.replace("@", "loud"),
            "echo little" + where.replace("@", "quiet"))
        .succeeds();

    assertThat(user.read("../trace").lines())
        .containsExactlyInAnyOrder("loud kept", "quiet kept", "quiet kept", "quiet kept");
  }

  @Test
  void longCommandsAreNamedByWhereTheyDiffer() {
    String same = "python3 -m pytest -q tests/integration --color no ";

    assertThat(
            user.run("ab", "--dry-run", same + "-n 1", same + "-n 2", same + "-n 2")
                .succeeds()
                .out())
        .contains("  ...-n 1 (local)", "  ...-n 2 (local)", "  ...-n 2 (2) (local)");

    String path =
        "./build/some/deeply/nested/output/directory/%s/bin/program --threads %s --quiet --no-color";
    assertThat(
            user.run(
                    "ab",
                    "--dry-run",
                    path.formatted("debug", 1),
                    path.formatted("release", 1),
                    path.formatted("release", 8))
                .succeeds()
                .out())
        .contains(
            "  ...put/directory/debug/bin/prog... (local)",
            "release/bin/pr...--threads 1",
            "release/bin/pr...--threads 8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      value = {
        "gzip < misspelt | wc -c # 1",
        "false | yes | head -1 # 1",
        "false | cat; true # 1",
        "(cd / && false | cat) # 1",
        "x=$(false | cat) # 1",
        "for i in {1..200}; do :; done; false | cat # 1",
        "yes | head -1 # 0",
        "set -eu; yes | head -1 && touch went-on; rm went-on # 0",
        "false | cat || true # 0",
        "echo a | cat; : b; test $_ = b # 0"
      })
  void aFailedPartOfAPipelineIsAFailureButAClosedPipeIsNot(String line, int code) {
    user.run("ab", "--runs", "1", "--warmup", "0", line).exits(code);
  }

  @Test
  void aPipelineMayFailInASetupToo() {
    user.run("ab", "--setup", "sh -c 'exit 4' | cat", "true").refuses("--setup exited with 4");
  }

  @Test
  void oneCommandAloneIsTimedToTheMicrosecond() {
    assertThat(user.run("ab", "--show-output", "printf . >>$TRACE").succeeds().out())
        .contains("passed 10 of 10", "Mean", "Range")
        .containsPattern("\\d µs|\\d\\.\\d+ ms");
    assertThat(user.read("../trace")).hasSize(11);
  }

  @Test
  void aScanMakesAnArmOfEachCombination() {
    user.run(
            "ab",
            "-r",
            "1",
            "-w",
            "0",
            "-L",
            "word",
            "a,b\\,c",
            "-P",
            "n",
            "0.5",
            "1",
            "-D",
            "0.5",
            "-n",
            "{word}/{n}",
            "--setup",
            "echo {n} >size",
            "--results",
            "r.json",
            "echo {word} $(cat size) >>$TRACE")
        .succeeds();

    assertThat(user.read("../trace").lines())
        .containsExactlyInAnyOrder("a 0.5", "a 1.0", "b,c 0.5", "b,c 1.0");
    assertThat(Suites.runs(user, "r.json")).contains("b,c/1.0 1 success");
    assertThat(
            user.run("ab", "--dry-run", "-P", "n", "1", "2", "--prepare", "echo {n}", "true").out())
        .contains("true (n=1)", "true (n=2)");
  }

  @Test
  void exitCodesMayBeAcceptedButNotThatOfAMissingCommand() {
    user.run("ab", "-r", "1", "-w", "0", "-i", "exit 3", "false | cat").succeeds();
    user.run("ab", "-r", "1", "-w", "0", "-i", "2,3", "exit 3").succeeds();
    user.run("ab", "-r", "1", "-w", "0", "--ignore-failure=2", "exit 3").exits(1);
    user.run("ab", "-r", "1", "-w", "0", "-i", "no-such-program").exits(1);
  }

  @Test
  void roundsFarQuickerThanTheirWarmUpArePointedOut() {
    assertThat(
            user.run(
                    "ab",
                    "-r",
                    "2",
                    "-w",
                    "2",
                    "-n",
                    "cached",
                    "test -e result || { sleep 0.6; touch result; }")
                .succeeds()
                .out())
        .contains("The warm-up of cached took", "timed the cache");
  }

  @Test
  void anUndecidedBatchCanBeContinued() {
    Cli.Result first =
        user.run(
                "ab",
                "--max-repeats",
                "2",
                "--store",
                "default",
                "--results",
                "r.json",
                "--figure",
                "(\\d+)",
                "echo 10",
                "echo 20")
            .succeeds();

    JsonNode more = user.run("resume", "--format", "json").succeeds().json().at("/comparisons/0");

    assertThat(first.err()).contains("More rounds may settle what is open: furlong resume");
    assertThat(more.get("finding").asText()).isEqualTo("slower");
    assertThat(Suites.runs(user, "r.json")).hasSize(8);
    assertThat(
            user.run("compare", "--store", "default", "--format", "json")
                .json()
                .at("/comparisons/0"))
        .isEqualTo(((ObjectNode) more).put("fixture", "echo 10 vs echo 20").put("repo", "work"));
    assertThat(user.run("resume").succeeds().err()).contains("finished already");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--warmup 1 | a command is missing",
        "--fail-if slower true | nothing to compare with",
        "--fail-if slower -- make test | nothing to compare with",
        "--figure ( true | no regular expression",
        "--figure x true | needs a group",
        "--figure (?<name>x) true | needs a group",
        "--figure (1) --metric cpu true | give one of them",
        "--more-is-better true | goes with --figure",
        "-L n 1,2 true | no command has {n}",
        "-P n 3 1 {n} | MIN before MAX",
        "-P n a b {n} | take numbers",
        "-P n 1 999999999999 {n} | at most 100",
        "-D 2 true | goes with -P",
        "--runs 0 true | --runs",
        "--runs 2 --repeats 2 true | give one of them",
        "--refs a,b make test | only one of them",
        "--refs a,b true | no git checkout",
        "--cpus 0,1 true | counts from 1",
        "--cpus 1,9999 true | cpus",
        "-n a -n b -n c true true | at most one --name",
        "-p a -p b -p c true true | once for each of the 2 arms",
        "-s a -s b true true | --setup is given twice",
        "--warmup -1 true true | --warmup",
        "--metric speed true true | unknown metric",
        "--provider ubuntu-24.04-arm true true | GitHub Actions runner"
      })
  void aMistakeIsRefusedBeforeAnythingRuns(String arguments, String cause) {
    user.run(("ab " + arguments).split(" ")).refuses(cause);

    user.run("resume").refuses("no batch");
  }
}
