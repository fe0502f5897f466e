package furlong.ab;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.ledger.results.ResultFile;
import furlong.machines.shell.Watch;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.testing.Cli;
import furlong.testing.Suites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code ab} on this machine. */
class AbTest {
  private static final String CHECKOUT = "find . -type f -exec cksum {} + | sort";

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
  void eachRefRunsInACopyOfItsOwnAndTheCheckoutIsUntouched() throws IOException {
    commitTwice();
    user.write("sub/version", "edited");
    String before = user.exec("bash", "-c", CHECKOUT).out();

    user.in(user.path("sub"))
        .env("GIT_DIR", home.resolve("work/.git").toString())
        .run(
            "ab",
            "--refs",
            "HEAD~1,HEAD,.",
            "--setup",
            "cp version built; git commit -qam x || true",
            "--warmup",
            "0",
            "--repeats",
            "1",
            "--",
            "sh",
            "-c",
            "echo $(cat built) $(git rev-parse --show-prefix) >>$TRACE")
        .succeeds();

    user.in(home.resolve("work"));
    assertThat(user.read("../trace").lines())
        .containsExactlyInAnyOrder("one sub/", "two sub/", "edited sub/");
    assertThat(user.exec("bash", "-c", CHECKOUT).out()).isEqualTo(before);
    try (Stream<Path> files = Files.walk(home)) {
      assertThat(files).noneMatch(file -> file.endsWith("built"));
    }
  }

  @Test
  void aLedgerKeepsEachArmsCommitAndComparesAsTheBatchDid() throws IOException {
    commitTwice();
    user.write("sub/version", "edited");

    Cli.Result batch =
        user.run(
                "ab",
                "--refs",
                "HEAD~1,HEAD",
                "--repeats",
                "3",
                "--store",
                "default",
                "--format",
                "json",
                "--",
                "true")
            .succeeds();

    assertThat(batch.out()).contains("uncommitted changes were not measured");
    assertThat(Watch.records(user))
        .map(
            record ->
                record.at("/furlong/attempt/variant").asText()
                    + " "
                    + record.findValue("repoHead").asText()
                    + " "
                    + record.at("/timing/provider").asText())
        .containsOnly(
            "HEAD~1 " + user.git("rev-parse", "HEAD~1") + " local",
            "HEAD " + user.git("rev-parse", "HEAD") + " local");
    JsonNode stored =
        user.run("compare", "--store", "default", "--format", "json")
            .succeeds()
            .json()
            .at("/comparisons/0");
    assertThat(stored.get("arm").asText()).isEqualTo("HEAD");
    assertThat(stored.get("rounds").asInt()).isEqualTo(3);
    assertThat(stored.get("ratio").asDouble())
        .isCloseTo(
            batch.json().at("/comparisons/0/ratio").asDouble(), Percentage.withPercentage(1));
    assertThat(user.run("bench", "report", "--json").succeeds().json().get("groups")).hasSize(2);
  }

  @Test
  void aResumedBatchKeepsItsGateAndRefusesAChangedWorkingTree() {
    commitTwice();
    user.write("sub/version", "edited");
    user.run(
            "ab",
            "--refs",
            "HEAD,.",
            "--setup",
            "test -e $TRACE",
            "--fail-if",
            "slower",
            "--repeats",
            "3",
            "--",
            "grep -q two sub/version")
        .exits(2);
    user.write("../trace", "");

    user.write("sub/version", "edited again");
    user.run("resume").refuses("the checkout changed (sub/version)");
    user.write("sub/version", "edited");
    assertThat(user.run("resume").exits(1).err())
        .contains("The gate failed", "working tree", "fails where HEAD passes");
  }

  @Test
  void longCommandsAreNamedByWhereTheyDiffer() {
    String same = "python3 -m pytest -q tests/integration --color no ";

    assertThat(
            user.run("ab", "--dry-run", same + "-n 1", same + "-n 2", same + "-n 2")
                .succeeds()
                .out())
        .contains("  ...-n 1 (local)", "  ...-n 2 (local)", "  ...-n 2 (2) (local)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--warmup 1 | a command is missing",
        "true | nothing to compare with",
        "-- make test | nothing to compare with",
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

  private void commitTwice() {
    user.git("init", "--quiet");
    for (String version : List.of("one", "two")) {
      user.write("sub/version", version);
      user.git("add", ".");
      user.git("commit", "--quiet", "--message", version);
    }
  }
}
