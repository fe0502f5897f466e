package furlong.cli;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.support.process.Words;
import furlong.support.time.Pacer;
import furlong.testing.Cli;
import furlong.testing.Suites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a careless user and a failing machine do to a batch. */
class HardshipIT {
  private Cli user;

  @BeforeEach
  void makeUser(@TempDir Path home) {
    user = new Cli(home);
  }

  /** Runs a bash script in which {@code furlong} is the program, as a process of its own. */
  private Cli.Result script(String script) {
    return user.exec(
        "bash",
        "-c",
        "furlong() { " + Words.join(user.process().command()) + " \"$@\"; }\n" + script);
  }

  @Test
  void aDiskThatFillsLosesNothingAndTheBatchResumes() {
    Suites.write(user, "echo >> " + user.path("ran"), "a");
    // Past this many KiB a write fails, as it does on a full disk.
    Cli.Result full =
        script("ulimit -f 8; furlong run --scenario baseline --arms a --repeats 20 --out r.json");
    assertThat(full.refuses("cannot write the journal", "furlong resume").err())
        .doesNotContain("\tat ");
    user.run("resume").succeeds();
    assertThat(Suites.runs(user, "r.json")).hasSize(20).doesNotHaveDuplicates();
    assertThat(user.read("ran").length()).isBetween(20, 21);
  }

  @Test
  void aReportThatCannotBeWrittenIsNoSuccess() {
    Suites.write(user, "true", "a");
    script("furlong run --scenario baseline --arms a --out r.json > /dev/full")
        .refuses("standard output");
    assertThat(Suites.runs(user, "r.json")).hasSize(1);
  }

  @Test
  void closedPipesLoseNoResult() {
    Suites.write(user, "true", "a");
    script("furlong run --scenario baseline --arms a --repeats 5 --out r.json 2>&1 | true")
        .succeeds();
    assertThat(Suites.runs(user, "r.json")).hasSize(5);
    assertThat(script("furlong compare r.json | true; echo ${PIPESTATUS[0]}"))
        .isEqualTo(new Cli.Result(0, "0\n", ""));
  }

  @Test
  void gigabytesOfOutputFillNeitherMemoryNorDisk() throws IOException {
    Suites.write(user, "head -c 2G /dev/zero; echo; echo the end; false", "a");
    assertThat(
            script("JAVA_TOOL_OPTIONS=-Xmx64m furlong run --scenario baseline --arms a")
                .exits(1)
                .err())
        .contains("the end")
        .hasSizeLessThan(20_000);
    try (Stream<Path> files = Files.walk(user.home())) {
      assertThat(files.mapToLong(file -> file.toFile().length()).sum()).isLessThan(20 << 20);
    }
  }

  @Test
  void ctrlCAtTheTerminalIsNoFailureOfTheArm() {
    Suites.write(user, "if mkdir " + user.path("held") + "; then sleep 600; fi", "a");
    // With job control the batch has a process group of its own, and all of it gets the signal, as
    // from a terminal.
    Cli.Result stopped =
        script(
            "set -m; env --default-signal "
                + Words.join(user.process().command())
                + " run --scenario baseline --arms a --out r.json & until [ -d held ]; do sleep 0.05; done; kill -INT -- -$!; wait $!");
    assertThat(stopped.exits(130).err()).contains("furlong resume");
    user.run("resume").succeeds();
    assertThat(Suites.runs(user, "r.json")).containsExactly("a 1 success");
  }

  @Test
  void twoFurlongsTakeTurnsOnTheMachine() {
    String busy = user.path("busy").toString();
    Suites.write(user, "mkdir " + busy + "; sleep 0.1; rmdir " + busy, "a");
    script(
            "furlong run --arms a --repeats 5 --out 1.json & furlong run --arms a --repeats 5 --out 2.json && wait $!")
        .succeeds();
    Stream.of("1.json", "2.json")
        .forEach(
            file ->
                assertThat(Suites.runs(user, file))
                    .hasSize(10)
                    .allMatch(run -> run.endsWith("success")));
  }

  @Test
  void aClockThatJumpsChangesNoTimeAndStallsNothing() {
    Suites.write(user, "sleep 0.1", "a");
    Random random = new Random(3);
    user.pacer(
        new Pacer() {
          @Override
          public Instant now() {
            return Instant.now().plus(Duration.ofHours(random.nextInt(48) - 24));
          }

          @Override
          public Duration ticks() {
            return SYSTEM.ticks();
          }

          @Override
          public void await(Semaphore signal, Duration most) throws InterruptedException {
            SYSTEM.await(signal, most);
          }
        });
    Suites.price(user, "usd_per_minute = 0.01\nrounding = 'minute'", "a");
    user.run("run", "--arms", "a", "--repeats", "3", "--max-usd", "0.06", "--out", "r.json")
        .succeeds();
    assertThat(Suites.results(user, "r.json").findValues("total"))
        .hasSize(6)
        .allSatisfy(total -> assertThat(total.asDouble()).isBetween(0.1, 60.0));
  }
}
