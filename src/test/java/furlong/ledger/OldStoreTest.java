package furlong.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.model.Measurement;
import furlong.model.Subject;
import furlong.support.input.Json;
import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Stores that released versions wrote, which every later version must read alike. */
class OldStoreTest {
  private static final Path STORE =
      Path.of("src/test/resources/stored/0.1.0/timings.jsonl").toAbsolutePath();

  @Test
  void everyCommandReadsIt(@TempDir Path home) {
    Cli cli = new Cli(home);

    assertThat(
            cli.run("bench", "report", "--store", STORE.toString(), "--json")
                .succeeds()
                .json()
                .get("groups")
                .findValuesAsText("source"))
        .containsExactly("bench-record", "bench-run", "bench-run", "github-import", "run");
    JsonNode comparison =
        cli.run("compare", "--store", STORE.toString(), "--metric", "cost", "--format", "json")
            .json()
            .at("/comparisons/0");
    assertThat(comparison.get("rounds").asInt()).isEqualTo(3);
    assertThat(comparison.get("ratio").asDouble()).isBetween(1.999, 2.001);
    assertThat(
            cli.run("forecast", "--store", STORE.toString(), "--format", "json")
                .succeeds()
                .json()
                .at("/today/runs")
                .asInt())
        .isEqualTo(1);
  }

  /** Its first three jobs were imported without their runs, which a later import described. */
  @Test
  void theLateRunsBesideAStoreAreRead(@TempDir Path home) {
    String store =
        Path.of("src/test/resources/stored/0.2.0/timings.jsonl").toAbsolutePath().toString();

    JsonNode forecast =
        new Cli(home)
            .run("forecast", "--store", store, "--by", "event", "--format", "json")
            .succeeds()
            .json();

    assertThat(forecast.at("/today/runs").asInt()).isEqualTo(6);
    assertThat(forecast.findValuesAsText("name")).containsExactly("push");
  }

  @Test
  void anyImportMovesThemIntoTheStore(@TempDir Path home) throws IOException {
    Cli user = new Cli(home);
    for (String name : List.of("timings.jsonl", "timings.jsonl.late-runs")) {
      Files.copy(Path.of("src/test/resources/stored/0.2.0", name), user.path(name));
    }
    String[] forecast = {
      "forecast", "--store", "timings.jsonl", "--by", "event", "--format", "json"
    };
    String before = user.run(forecast).succeeds().out();

    user.stdin("{\"jobs\": []}").run("import", "-", "--store", "timings.jsonl").succeeds();
    Files.delete(user.path("timings.jsonl.late-runs"));

    assertThat(user.run(forecast).succeeds().out()).isEqualTo(before).doesNotContain("\"unknown\"");
  }

  @Test
  void whatFurlongWroteSurvivesReadingAndWriting() throws Exception {
    for (String line : Files.readAllLines(STORE)) {
      Measurement record =
          ReaderPropertiesTest.read(line.getBytes(UTF_8), 4096, warning -> {}).get(0);
      if (!record.subject().source().equals(Subject.BENCH_RECORD)) {
        assertThat(withoutDerivedFields(new String(RecordCodec.line(record, null), UTF_8)))
            .isEqualTo(withoutDerivedFields(line));
      }
    }
  }

  /** These repeat other fields, and the sample's job lacks them. */
  private static JsonNode withoutDerivedFields(String line) throws IOException {
    JsonNode record = Json.MAPPER.readTree(line);
    record.withObject("timing").remove(List.of("endToEndMs", "runId"));
    return record;
  }
}
