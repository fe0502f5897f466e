package furlong.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.testing.Cli;
import furlong.testing.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code run -- CMD}, {@code bench run}, and what becomes of their records. */
class CommandRunTest {
  private Cli cli;
  private Path store;

  @BeforeEach
  void setUp(@TempDir Path home) {
    cli = new Cli(home);
    store = home.resolve("state/furlong/timings.jsonl");
  }

  @Test
  void passesWordsStreamsAndTheExitCodeThroughAndRecordsNothing() {
    Cli.Result result =
        cli.stdin("in\n")
            .run(
                "run",
                "--",
                "sh",
                "-c",
                "cat; printf '[%s]' \"$@\"; echo oops >&2; exit 7",
                "-",
                "a b",
                "",
                "@x",
                "--help");

    assertThat(result).isEqualTo(new Cli.Result(7, "in\n[a b][][@x][--help]", "oops\n"));
    assertThat(store).doesNotExist();
    cli.run("run", "--timing-record", "off", "--", "no-such-program").exits(127);
  }

  @Test
  void recordsPhasesThatAddUpAndTheRepositoryWithoutItsToken() throws IOException {
    cli.git("init");
    cli.git("remote", "add", "origin", "https://user:hunter2hunter2@example.com/acme/shop.git");
    cli.git("commit", "--allow-empty", "-m", "first");

    cli.env("GH_TOKEN", "ghp_0123456789")
        .run(
            "run",
            "--timing-record=default",
            "--",
            "sh",
            "-c",
            "sleep 0.05; exit 3",
            "ghp_0123456789")
        .exits(3);

    JsonNode record = Records.read(store).get(0);
    assertThat(record.at("/benchmark/repoName").asText()).isEqualTo("shop");
    assertThat(record.at("/benchmark/repoHead").asText()).isEqualTo(cli.git("rev-parse", "HEAD"));
    assertThat(record.at("/timing/exitCode").asInt()).isEqualTo(3);
    assertThat(record.at("/timing/commandMs").asLong()).isGreaterThanOrEqualTo(49);
    assertThat(
            record.at("/timing/runnerPhases").findValues("ms").stream()
                .mapToLong(JsonNode::asLong)
                .sum())
        .isEqualTo(record.at("/timing/runnerTotalMs").asLong());
    assertThat(Files.readString(store)).doesNotContain("hunter2", "ghp_");
  }

  @Test
  void findsAStoreThatCannotBeWrittenBeforeTheCommandRuns() {
    cli.write("file", "");

    cli.run("run", "--timing-record", "file/t.jsonl", "--", "touch", "ran")
        .refuses("cannot write to the store");
    cli.run("bench", "run", "--store", "file/t.jsonl", "--", "touch", "ran")
        .refuses("cannot write to the store");
    cli.run("bench", "run", "--provider", "ubuntu-latest", "--", "touch", "ran")
        .refuses("furlong race");
    cli.run("run", "--provider", "locl", "--", "touch", "ran").refuses("did you mean \"local\"");

    assertThat(cli.path("ran")).doesNotExist();
  }

  @Test
  void resumeAddsAMeasurementThatTheStoreRefusedOnce() throws IOException {
    cli.run(
            "run",
            "--timing-record",
            "t.jsonl",
            "--",
            "sh",
            "-c",
            "echo ran >> log; rm t.jsonl; mkdir t.jsonl")
        .refuses("furlong resume");
    Files.delete(cli.path("t.jsonl"));

    cli.run("resume").succeeds();
    cli.run("resume").succeeds();

    assertThat(Records.read(cli.path("t.jsonl"))).hasSize(1);
    assertThat(cli.read("log")).hasLineCount(1);
  }

  @Test
  void resumeDoesNotRepeatARecordThatTheJournalMissed() throws IOException {
    cli.run("bench", "run", "--", "true").succeeds();
    Path journal;
    try (Stream<Path> batches = Files.list(store.resolveSibling("batches"))) {
      journal = batches.findFirst().orElseThrow().resolve("journal.jsonl");
    }
    List<String> events = Files.readAllLines(journal);
    List<String> untilCrash =
        events.stream()
            .takeWhile(event -> !event.toLowerCase(Locale.ROOT).contains("\"recorded\""))
            .toList();
    assertThat(untilCrash).hasSizeLessThan(events.size());
    Files.write(journal, untilCrash);

    assertThat(cli.run("resume").succeeds().err()).contains("observations=1");

    assertThat(Records.read(store)).hasSize(1);
  }

  @Test
  void benchRunGoesOnAfterAFailureAndItsRoundsPairInCompare() throws IOException {
    cli.write(
        "../config/furlong/arms.toml",
        """
        [[arm]]
        name = "good"
        kind = "local"
        [[arm]]
        name = "flaky"
        kind = "local"
        env = { FLAKY = "1" }
        """);

    Cli.Result result =
        cli.run(
            "bench",
            "run",
            "--providers",
            "Good, flaky",
            "--repeats",
            "4",
            "--warm",
            "--format",
            "json",
            "--",
            "sh",
            "-c",
            "[ -z \"$FLAKY\" ] || [ -e failed ] || { touch failed; exit 1; }");

    assertThat(result.exits(1).err()).contains("observations=8 failures=1");
    assertThat(Records.read(store))
        .extracting(record -> record.at("/benchmark/repeatIndex").asInt())
        .containsExactly(1, 1, 2, 2, 3, 3, 4, 4);
    JsonNode own = result.json().at("/comparisons/0");
    JsonNode stored =
        cli.run("compare", "--store", "default", "--format", "json").json().at("/comparisons/0");
    assertThat(stored.get("rounds").asInt()).isEqualTo(3);
    assertThat(stored.get("scenario").asText()).isEqualTo("warm");
    assertThat(stored.get("baseline").asText()).isEqualTo("good");
    assertThat(stored.get("ratio").asDouble() / own.get("ratio").asDouble()).isBetween(0.99, 1.01);
  }
}
