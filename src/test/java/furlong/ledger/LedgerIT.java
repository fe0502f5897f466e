package furlong.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.model.Breakdown;
import furlong.model.CommandId;
import furlong.model.RepositoryId;
import furlong.model.Subject;
import furlong.testing.Cli;
import furlong.testing.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What takes real processes, a real limit on space, or another tool. */
public class LedgerIT {
  private static final int WRITERS = 8;
  private static final int EACH = 40;

  /**
   * One writer. It numbers each record by what it finds in the store, which only a working lock
   * keeps in step.
   */
  public static void main(String[] args) throws Exception {
    Ledger ledger = new Ledger(Path.of(args[0]), warning -> System.exit(3));
    AtomicLong seen = new AtomicLong();
    long from = 0;
    for (int i = 0; i < EACH; i++) {
      try (LockedLedger locked = ledger.lock()) {
        locked.read(from, record -> seen.incrementAndGet());
        from = locked.end();
        Subject wide =
            Subject.of(Subject.RUN, "x".repeat(20_000), CommandId.NONE, RepositoryId.NONE);
        locked.append(
            List.of(
                wide.measurement(0)
                    .breakdown(Breakdown.ofCommand(Duration.ofMillis(seen.get())))
                    .build()));
      }
    }
  }

  @Test
  void eightProcessesAtOnceLoseAndMixNothing(@TempDir Path home) throws Exception {
    Cli cli = new Cli(home);
    List<Process> writers = new ArrayList<>();
    for (int i = 0; i < WRITERS; i++) {
      ProcessBuilder writer = cli.process("new/t.jsonl").inheritIO();
      Collections.replaceAll(writer.command(), "furlong.cli.Main", LedgerIT.class.getName());
      writers.add(writer.start());
    }
    for (Process writer : writers) {
      assertThat(writer.waitFor()).isZero();
    }

    assertThat(Records.read(cli.path("new/t.jsonl")))
        .extracting(record -> record.at("/timing/totalMs").asInt())
        .containsExactlyElementsOf(IntStream.range(0, WRITERS * EACH).boxed().toList());
  }

  @Test
  void anAppendThatRunsOutOfSpaceHalfwayLeavesNoTraceAndResumeAddsIt(@TempDir Path home)
      throws Exception {
    Cli cli = new Cli(home);
    String before = Records.timing("'provider':'old'") + "\n".repeat(1024 * 1024 - 300);
    Path store = cli.write("t.jsonl", before);
    List<String> limited =
        new ArrayList<>(List.of("bash", "-c", "ulimit -f 1024; exec \"$@\"", "-"));
    limited.addAll(
        cli.process("run", "--timing-record", "t.jsonl", "--", "sh", "-c", "echo ran >> log")
            .command());

    cli.exec(limited.toArray(String[]::new)).refuses("cannot add to the store", "furlong resume");
    assertThat(store).hasSize(before.length());
    cli.run("resume").succeeds();

    assertThat(
            cli.run("bench", "report", "--store", "t.jsonl", "--json")
                .json()
                .get("observationCount")
                .asInt())
        .isEqualTo(2);
    assertThat(cli.read("log")).hasLineCount(1);
  }

  @Test
  void duckDbRunsTheQueryInTheManual(@TempDir Path home) throws IOException {
    Cli cli = new Cli(home);
    Files.copy(Path.of("src/test/resources/stored/0.1.0/timings.jsonl"), cli.path("timings.jsonl"));
    Matcher query =
        Pattern.compile("(?s)```sql\n(.*?)```")
            .matcher(Files.readString(Path.of("docs/ledger.md")));
    assertThat(query.find()).isTrue();

    JsonNode rows = cli.exec("duckdb", "-json", "-c", query.group(1)).succeeds().json();

    assertThat(rows.findValuesAsText("provider")).contains("small", "large", "ubuntu-latest");
    assertThat(rows.findValuesAsText("median_s")).contains("64");
  }
}
