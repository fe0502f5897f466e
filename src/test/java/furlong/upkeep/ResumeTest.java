package furlong.upkeep;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.testing.Cli;
import furlong.testing.Suites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResumeTest {
  private Cli user;

  @BeforeEach
  void makeSuite(@TempDir Path home) {
    user = new Cli(home);
    Suites.write(user, "echo $ARM >> " + user.path("ran"), "a", "b");
  }

  private Path batch() throws IOException {
    try (Stream<Path> batches = Files.list(user.home().resolve("state/furlong/batches"))) {
      return batches.findFirst().orElseThrow();
    }
  }

  /**
   * Starts a batch of four attempts as a process, and waits until its third is under way and stuck.
   */
  private Process startAndHold() throws Exception {
    Suites.write(
        user,
        "echo $ARM >> "
            + user.path("ran")
            + "\nif [ $(wc -l < "
            + user.path("ran")
            + ") = 3 ]; then echo $$ > "
            + user.path("pid")
            + "; exec sleep 600; fi",
        "a",
        "b");
    Process process =
        user.process(
                "run",
                "--scenario",
                "baseline",
                "--arms",
                "a,b",
                "--repeats",
                "2",
                "--out",
                "r.json")
            .redirectErrorStream(true)
            .redirectOutput(user.path("said").toFile())
            .start();
    Suites.await(() -> user.path("pid").toFile().length() > 0);
    return process;
  }

  private void awaitEndOfHeldCommand() throws Exception {
    Suites.await(
        () ->
            ProcessHandle.of(Long.parseLong(user.read("pid").strip()))
                .flatMap(held -> held.info().command())
                .isEmpty());
  }

  @Test
  void aJournalCutAnywhereResumesWithoutRepeatingAFinishedAttempt() throws IOException {
    user.run("run", "--scenario", "baseline", "--arms", "a,b", "--out", "r.json").succeeds();
    Path journal = batch().resolve("journal.jsonl");
    String whole = Files.readString(journal);
    for (int end = whole.indexOf('\n');
        end < whole.length() - 1;
        end = whole.indexOf('\n', end + 1)) {
      // Whole lines, and then the start of one that the crash tore.
      Files.writeString(journal, whole.substring(0, end + 1) + "{\"event\":\"fini");
      Files.delete(user.path("r.json"));
      user.write("ran", "");
      long finished =
          whole
              .substring(0, end)
              .lines()
              .filter(line -> line.startsWith("{\"event\":\"finished\""))
              .count();

      user.run("resume").succeeds();

      assertThat(user.read("ran").lines()).hasSize(2 - (int) finished);
      assertThat(Suites.runs(user, "r.json"))
          .containsExactlyInAnyOrder("a 1 success", "b 1 success");
    }
    assertThat(user.run("resume").succeeds().err()).contains("finished already");
  }

  @Test
  void ctrlCStopsTheWorkKeepsTheResultsAndSaysHowToGoOn() throws Exception {
    Process process = startAndHold();
    user.run("resume").refuses("running in another process");
    assertThat(user.run("clean").succeeds().err()).contains("left alone");

    // A test's child may have inherited an ignored SIGINT; the JVM treats this signal the same way.
    process.destroy();
    process.waitFor();

    awaitEndOfHeldCommand();
    assertThat(user.read("said")).contains("furlong resume " + batch().getFileName());
    assertThat(Suites.runs(user, "r.json")).hasSize(2);
    user.run("resume").succeeds();
    assertThat(Suites.runs(user, "r.json")).hasSize(4).allMatch(run -> run.endsWith("success"));
    assertThat(user.read("r.json")).doesNotContain("stopped");
  }

  @Test
  void afterAKillTheCommandDiesAndCleanKeepsWhatResumeNeeds() throws Exception {
    startAndHold().destroyForcibly().waitFor();
    awaitEndOfHeldCommand();

    assertThat(user.run("clean", "--dry-run").succeeds().out()).contains("Would remove");
    assertThat(user.run("clean").succeeds().out()).contains("Removed");
    assertThat(user.run("clean").succeeds().out()).contains("Nothing was left");
    try (Stream<Path> left = Files.walk(user.home())) {
      assertThat(left.filter(file -> file.endsWith("main.txt")))
          .containsExactly(user.path("fixtures/app/main.txt"));
    }

    user.write("fixtures/app/main.txt", "changed\n");
    user.run("resume").refuses("has changed since");
    user.write("fixtures/app/main.txt", "one\n");
    user.write("r.json", "somebody else's");
    user.run("resume").refuses("already exists");
    user.run("resume", "--out", "other.json").succeeds();
    assertThat(Suites.runs(user, "other.json")).hasSize(4).allMatch(run -> run.endsWith("success"));
    assertThat(user.read("ran").lines()).hasSize(5);
    assertThat(user.read("r.json")).isEqualTo("somebody else's");
  }

  @Test
  void aBatchStoppedByItsLimitGoesOnWithAHigherOne() {
    Suites.price(user, "usd_per_minute = 1\nrounding = 'minute'", "a", "b");
    assertThat(
            user.run(
                    "run",
                    "--scenario",
                    "baseline",
                    "--arms",
                    "a,b",
                    "--repeats",
                    "3",
                    "--max-usd",
                    "5",
                    "--out",
                    "r.json")
                .exits(1)
                .err())
        .contains("--max-usd 10");
    assertThat(Suites.runs(user, "r.json")).hasSize(4);
    user.run("resume", "--max-usd", "6").succeeds();
    assertThat(Suites.runs(user, "r.json")).hasSize(6);
  }

  @Test
  void aFileThatAppearsAtOutIsKeptAndSoAreTheResults() {
    Suites.write(user, "echo theirs > " + user.path("r.json"), "a");
    user.run("run", "--scenario", "baseline", "--arms", "a", "--out", "r.json")
        .refuses("already exists", "The results are safe");
    assertThat(user.read("r.json")).isEqualTo("theirs\n");
    user.run("resume", "--out", "mine.json").succeeds();
    assertThat(Suites.runs(user, "mine.json")).hasSize(1);
  }

  @Test
  void aPaidBatchThatOthersHaveFollowedResumesOnlyByName() throws IOException {
    Suites.price(user, "usd_per_minute = 1\nrounding = 'minute'", "a");
    user.run("run", "--arms", "a", "--max-usd", "1").exits(1);
    String stopped = batch().getFileName().toString();
    user.run("run", "--arms", "b").succeeds();
    user.run("resume", "--max-usd", "2").refuses("furlong resume " + stopped);
    user.run("resume", stopped, "--max-usd", "2").succeeds();
  }

  @Test
  void whatCannotResumeIsNamed() throws IOException {
    user.run("resume").refuses("no batch to resume");
    user.run("run", "--scenario", "baseline", "--arms", "a").succeeds();
    user.run("resume", "../nope").refuses("unknown batch");
    Path journal = batch().resolve("journal.jsonl");
    Files.writeString(
        journal, Files.readString(journal).replace("\"event\":\"started\"", "\"event\":"));
    user.run("resume").refuses("journal.jsonl:", "damaged");
  }
}
