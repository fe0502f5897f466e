package furlong.ab;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.ledger.results.ResultFile;
import furlong.machines.cloud.CloudStandIn;
import furlong.machines.shell.Sshd;
import furlong.machines.shell.Watch;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.Quantity;
import furlong.testing.Cli;
import furlong.testing.Suites;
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
import org.junit.jupiter.params.provider.ValueSource;

/** {@code ab} with real signals, on other machines, and with each way of learning peak memory. */
class AbIT {
  private static final String DAEMON = "sleep 600 >/dev/null 2>&1 & echo $! >";

  @TempDir private Path home;
  private Cli user;

  @BeforeEach
  void commitTwice() {
    user = new Cli(home);
    user.git("init", "--quiet");
    for (String version : List.of("one", "two")) {
      user.write("version", version);
      user.git("add", ".");
      user.git("commit", "--quiet", "--message", version);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"time", "perl"})
  void peakMemoryCanDecide(String tool) throws Exception {
    Path bin = Files.createDirectories(home.resolve("bin"));
    for (String program :
        List.of(tool, "bash", "setsid", "grep", "nproc", "mkdir", "true", "git")) {
      Sshd.script(bin.resolve(program), "exec /usr/bin/" + program + " \"$@\"");
    }

    JsonNode report =
        user.env("PATH", bin.toString())
            .run(
                "ab",
                "--metric",
                "memory",
                "--format",
                "json",
                "--results",
                "r.json",
                "printf -v x %10000000s .",
                "printf -v x %40000000s .")
            .succeeds()
            .json();

    assertThat(report.at("/comparisons/0/finding").asText()).isEqualTo("slower");
    assertThat(runs())
        .allSatisfy(
            run ->
                assertThat(run.quantities().get(Quantity.PEAK_MEMORY))
                    .isBetween(
                        run.arm().contains("%4") ? 40_000_000L : 10_000_000L,
                        run.arm().contains("%4") ? 400_000_000L : 100_000_000L));
    user.run("ab", "--repeats", "1", "--results", "../r.json", "exit 7", "kill -KILL $$").exits(1);
    assertThat(Suites.results(user, "../r.json").findValuesAsText("exit_code"))
        .containsExactlyInAnyOrder("7", "137");
  }

  @Test
  void memoryIsThatOfAllProcessesAtOnce() {
    String hold = "perl -e '$x = 1 x $ARGV[0]; sleep 1' ";

    JsonNode report =
        user.run(
                "ab",
                "--metric",
                "memory",
                "-r",
                "3",
                "-w",
                "0",
                "--format",
                "json",
                hold + "100e6",
                (hold + "60e6 & ").repeat(3) + "(" + hold + "60e6 &); wait")
            .succeeds()
            .json();

    assertThat(report.at("/comparisons/0/finding").asText()).isEqualTo("slower");
    assertThat(report.at("/comparisons/0/ratio").asDouble()).isBetween(2.1, 2.6);
    assertThat(report.get("summary").asText()).doesNotContain("largest process");
  }

  @Test
  void goTestsRunInEveryRoundAndGoBenchmarksAreReadUnasked() {
    user.write("go.mod", "module shop\n\ngo 1.19\n");
    for (int millis : List.of(5, 100)) {
      user.write(
          "shop_test.go",
          """
    package shop
    import ("testing"; "time")
    func work() { time.Sleep(%d * time.Millisecond) }
    func TestWork(t *testing.T) { for i := 0; i < 20; i++ { work() } }
    func BenchmarkWork(b *testing.B) { for i := 0; i < b.N; i++ { work() } }
    """
              .formatted(millis));
      user.git("add", ".");
      user.git("commit", "--quiet", "--message", "work");
    }

    user.run("ab", "--refs", "HEAD~1,HEAD", "--fail-if", "slower", "--", "go", "test", "./...")
        .exits(1);
    JsonNode benchmark =
        user.run(
                "ab",
                "--refs",
                "HEAD~1,HEAD",
                "--format",
                "json",
                "--",
                "go",
                "test",
                "-run",
                "NONE",
                "-bench",
                ".")
            .succeeds()
            .json()
            .at("/comparisons/0");

    assertThat(benchmark.get("scenario").asText()).isEqualTo("BenchmarkWork");
    assertThat(benchmark.get("ratio").asDouble()).isBetween(8.0, 21.0);
  }

  @Test
  void cleanFindsTheCopiesAfterAKillWhileTheyAreMade() throws Exception {
    Path bin = Files.createDirectories(home.resolve("bin"));
    Path pid = home.resolve("pid");
    Sshd.script(
        bin.resolve("git"),
        "case $PWD$* in */copies/101/*) echo $$ >"
            + pid
            + "; exec sleep 60 ;; esac; exec /usr/bin/git \"$@\"");
    Process furlong =
        Watch.start(
            user.env("PATH", bin + ":" + System.getenv("PATH")),
            "ab",
            "--refs",
            "HEAD~1,HEAD",
            "true");
    long copying = Watch.pidIn(pid);

    assertThat(user.run("clean").succeeds().out()).contains("Nothing was left");
    furlong.destroyForcibly().waitFor();
    ProcessHandle.of(copying).ifPresent(ProcessHandle::destroyForcibly);

    assertThat(user.run("clean").succeeds().out()).contains("Removed the copies");
    assertNoCopyIsLeft();
  }

  @Test
  void eachArmSeesItsOwnCpus() {
    user.run("ab", "--cpus", "1,2", "--warmup", "0", "--repeats", "1", "--", "nproc >>../seen")
        .succeeds();

    assertThat(user.read("../seen").lines()).containsExactlyInAnyOrder("1", "2");
  }

  @Test
  void theGateFailsOnASlowdownAndPassesASpeedUp() {
    String command = "if grep -q two version; then sleep 0.3; fi; sleep 0.05";

    user.run("ab", "--refs", "HEAD~1,HEAD", "--fail-if", "slower", "--", command).exits(1);
    user.run("ab", "--refs", "HEAD,HEAD~1", "--fail-if", "slower", "--", command).succeeds();
  }

  @ParameterizedTest
  @CsvSource({"local, TERM", "local, KILL", "box, TERM", "box, KILL"})
  void aStoppedBatchLeavesNothingAndResumes(String provider, String signal) throws Exception {
    Path daemon = home.resolve("daemon");
    Path pid = home.resolve("pid");
    String command =
        "echo >>@/runs; if [ $(wc -l <@/runs) = 5 ]; then echo $$ >@/pid; sleep 600; fi; test -e built"
            .replace("@", home.toString());
    try (Sshd unused = Sshd.box(user, "")) {
      Process furlong =
          Watch.start(
              user,
              "ab",
              "--provider",
              provider,
              "--refs",
              "HEAD~1,.",
              "--setup",
              "touch built; " + DAEMON + daemon,
              "--repeats",
              "2",
              "--results",
              "../r.json",
              "--",
              command);
      long running = Watch.pidIn(pid);
      long helper = Watch.pidIn(daemon);
      assertThat(Watch.isRunning(helper)).as("what setup started").isTrue();

      user.exec("kill", "-" + signal, String.valueOf(furlong.pid())).succeeds();
      furlong.waitFor();
      if (signal.equals("KILL")) {
        user.run("clean").succeeds();
      }

      Watch.dies(running);
      Watch.dies(helper);
      assertNoCopyIsLeft();
      user.run("resume").succeeds();
      assertThat(Suites.runs(user, "../r.json"))
          .hasSize(4)
          .allMatch(run -> run.endsWith("success"));
      Watch.dies(Watch.pidIn(daemon));
      assertNoCopyIsLeft();
    }
  }

  @Test
  void allArmsShareOneLeasedMachine() throws Exception {
    try (CloudStandIn cloud = CloudStandIn.start("hetzner", user)) {
      user.run(
              "ab",
              "--provider",
              "hetzner",
              "--refs",
              "HEAD~1,HEAD",
              "--warmup",
              "0",
              "--repeats",
              "2",
              "--results",
              "r.json",
              "--",
              "echo $(cat version) $(git log -1 --format=%s) >>" + home.resolve("seen"))
          .succeeds();

      assertThat(user.read("../seen").lines())
          .containsExactlyInAnyOrder("one one", "one one", "two two", "two two");
      assertThat(runs())
          .allSatisfy(
              run -> {
                assertThat(run.time(Measure.CPU)).isNotNull();
                assertThat(run.quantities()).containsKey(Quantity.PEAK_MEMORY);
              });
      assertThat(cloud.made()).hasSize(1);
      assertThat(cloud.inventory()).isEmpty();
    }
  }

  private List<Measurement> runs() throws IOException {
    return ResultFile.read(user.path("r.json"), "r.json").runs();
  }

  private void assertNoCopyIsLeft() throws IOException {
    try (Stream<Path> files = Files.walk(home)) {
      assertThat(files.filter(file -> file.endsWith("version")))
          .containsExactly(user.path("version"));
    }
  }
}
