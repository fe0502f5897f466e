package furlong.history.importing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.support.input.Json;
import furlong.testing.Cli;
import furlong.testing.OutsideData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code import} on answers that GitHub really gave. */
@Tag("shared")
class RecordedAnswersIT {
  @Test
  void everyFinishedJobIsImportedOnceWithItsStepsIfAnyAnswerHasThem(@TempDir Path home)
      throws IOException {
    List<Path> files;
    try (Stream<Path> listed = Files.list(OutsideData.path("github-samples"))) {
      files =
          listed
              .filter(file -> file.toString().endsWith(".json"))
              .sorted(Comparator.reverseOrder())
              .toList();
    }
    Map<Long, Boolean> hasSteps = new HashMap<>();
    for (Path file : files) {
      JsonNode answer = Json.MAPPER.readTree(file.toFile());
      Stream.concat(answer.path("jobs").valueStream(), Stream.of(answer.path("workflow_job")))
          .filter(
              job ->
                  job.path("conclusion").asText().matches("success|failure|cancelled")
                      && !job.path("labels").isEmpty())
          .forEach(
              job ->
                  hasSteps.merge(
                      job.path("id").asLong(), !job.path("steps").isEmpty(), Boolean::logicalOr));
    }
    Cli user = new Cli(home).env("GITHUB_API_URL", "http://127.0.0.1:1");
    String[] words =
        Stream.concat(
                Stream.of("import", "--store", "ledger.jsonl", "--format", "json"),
                files.stream().map(Path::toString))
            .toArray(String[]::new);

    JsonNode tally = user.run(words).succeeds().json();
    user.run(words).succeeds();

    assertThat(tally.at("/leftOut/unfinished").asInt()).isEqualTo(2);
    assertThat(user.read("ledger.jsonl").lines()).hasSize(hasSteps.size()).hasSizeGreaterThan(30);
    for (String line : user.read("ledger.jsonl").lines().toList()) {
      JsonNode record = Json.MAPPER.readTree(line);
      assertThat(record.path("timing").has("commandPhases"))
          .isEqualTo(hasSteps.get(record.at("/furlong/job/id").asLong()));
      assertThat(record.at("/timing/actionsRunUrl").asText())
          .matches("https://github.com/[^/]+/[^/]+/actions/runs/\\d+");
    }
    user.run("bench", "report", "--store", "ledger.jsonl").succeeds();
  }
}
