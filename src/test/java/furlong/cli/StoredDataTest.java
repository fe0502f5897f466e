package furlong.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.ledger.results.ResultFile;
import furlong.support.input.Json;
import furlong.testing.Cli;
import furlong.testing.Suites;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What released versions stored must open, whole, in this one. */
class StoredDataTest {
  @TempDir private Path home;

  @ParameterizedTest
  @ValueSource(
      strings = {"src/test/resources/stored/0.1.0/results.json", "docs/sample-results.json"})
  void aResultFileOpensAndIsWrittenBackTheSame(Path file) throws IOException {
    ByteArrayOutputStream written = new ByteArrayOutputStream();
    ResultFile.write(ResultFile.read(file, file.toString()), written);
    assertThat(Json.MAPPER.readTree(written.toByteArray()))
        .isEqualTo(Json.MAPPER.readTree(file.toFile()));
    JsonNode comparison =
        new Cli(home)
            .run("compare", file.toAbsolutePath().toString(), "--format", "json")
            .succeeds()
            .json()
            .at("/comparisons/0");
    assertThat(comparison.get("finding").asText()).isEqualTo("slower");
  }

  /** The journal is of a batch on two priced arms that was killed in its last attempt. */
  @Test
  void aJournalResumes() throws IOException {
    Cli user = new Cli(home);
    Suites.write(user, "true");
    String journal = Files.readString(Path.of("src/test/resources/stored/0.1.0/journal.jsonl"));
    user.write(
        "../state/furlong/batches/20270101-000000-000000/journal.jsonl",
        journal.replace("/WORK", user.path("").toString()));

    user.run("resume").succeeds();

    JsonNode runs = Suites.results(user, "r.json").get("runs");
    assertThat(runs.findValuesAsText("usd")).containsExactly("0.006", "0.006", "0.006", "0.006");
    assertThat(runs.findValuesAsText("started_at").subList(0, 3))
        .allSatisfy(time -> assertThat(journal).contains(time));
  }
}
