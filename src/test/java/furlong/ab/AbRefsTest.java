package furlong.ab;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.machines.shell.Watch;
import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code ab} between commits. */
class AbRefsTest {
  private static final String CHECKOUT = "find . -type f -exec cksum {} + | sort";

  @TempDir private Path home;
  private Cli user;

  @BeforeEach
  void signIn() {
    user = new Cli(home).env("TRACE", home.resolve("trace").toString());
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
  void aPathIntoTheCheckoutIsRefusedInACommandAndMovedInAVariable() throws IOException {
    commitTwice();
    Files.createSymbolicLink(home.resolve("link"), user.path("sub"));
    for (String path :
        List.of(
            user.path("sub/version").toString(),
            home + "/link/version",
            "~/work/sub/version",
            "\"$HOME\"/work/sub/version")) {
      user.env("HOME", home.toString())
          .run("ab", "--refs", "HEAD~1,HEAD", "cat <" + path)
          .refuses("same file", "./sub/version");
    }

    user.env("FILE", user.path("sub/version").toString())
        .run(
            "ab",
            "--refs",
            "HEAD~1,HEAD",
            "-r",
            "1",
            "-w",
            "0",
            "echo $(cat $FILE) >>" + home + "/work-trace")
        .succeeds();

    assertThat(user.read("../work-trace").lines()).containsExactlyInAnyOrder("one", "two");
  }

  @Test
  void resultCachesAreOffBetweenCommitsAlone() {
    commitTwice();
    String line = "echo $GOFLAGS $TURBO_FORCE --build-cache >>$TRACE";

    user.env("GOFLAGS", "-tags=own")
        .run("ab", "--refs", "HEAD~1,HEAD", "-r", "1", "-w", "0", line)
        .succeeds();
    user.run("ab", "-r", "1", "-w", "0", line).succeeds();

    assertThat(user.read("../trace").lines())
        .containsExactly(
            "-tags=own -count=1 true --no-build-cache",
            "-tags=own -count=1 true --no-build-cache",
            "-tags=own --build-cache");
  }

  @Test
  void aChangeThatFailsFromACleanCheckoutFailsTheGateNowAndLater() {
    commitTwice();

    Cli.Result result =
        user.run(
                "ab",
                "--refs",
                "HEAD~1,HEAD",
                "-r",
                "3",
                "--fail-if",
                "slower",
                "--results",
                "../r.json",
                "grep -q one sub/version || test -e made || { touch made; false; }")
            .exits(1);

    assertThat(result.err()).contains("HEAD failed its warm-up, where HEAD~1 passed");
    user.run("compare", "../r.json", "--fail-if", "slower", "--public").exits(1);
  }

  @Test
  void cleanFindsTheCopiesOfABatchThatWasKilledBeforeItsJournal() {
    Path copy =
        user.write(
            "../state/furlong/batches/20270101-120000-3fa9c1/scratch/copies/100/work/file", "");

    assertThat(user.run("clean", "--dry-run").succeeds().out()).contains("Would remove the copies");
    assertThat(copy).exists();
    user.run("clean").succeeds();

    assertThat(home.resolve("state/furlong/batches")).isEmptyDirectory();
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
