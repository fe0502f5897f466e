package furlong.history.importing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.ledger.Ledger;
import furlong.model.Measurement;
import furlong.model.WorkflowRun;
import furlong.support.input.Json;
import furlong.testing.Cli;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code import} from saved answers. */
class FileImportTest {
  private static final String RUN =
      """
      {"id": 90000000001, "workflow_id": 4, "name": "CI", "path": ".github/workflows/ci.yml", "run_attempt": 2,
       "status": "completed", "conclusion": "failure", "event": "push", "head_branch": "main", "head_sha": "c0ffee",
       "html_url": "https://github.example/acme/shop/actions/runs/90000000001", "repository": {"full_name": "acme/shop"}}
      """;
  private static final String JOB =
      """
      {"id": 70000000001, "run_id": 90000000001, "run_attempt": 2, "name": "test (20)", "workflow_name": "CI",
       "status": "completed", "conclusion": "timed_out", "head_branch": "main", "head_sha": "c0ffee",
       "html_url": "https://github.example/acme/shop/actions/runs/90000000001/job/70000000001",
       "labels": ["self-hosted", "x64"], "runner_name": "box",
       "created_at": "2024-05-01T10:00:00Z", "started_at": "2024-05-01T10:00:30Z", "completed_at": "2024-05-01T10:02:00Z",
       "steps": [
         {"name": "Test", "conclusion": "success", "started_at": "2024-05-01T19:00:31.000+09:00", "completed_at": "2024-05-01T19:01:51.000+09:00"},
         {"name": "Upload", "conclusion": "skipped", "started_at": "2024-05-01T10:01:51Z", "completed_at": "2024-05-01T10:01:51Z"},
         {"name": "Never", "conclusion": null, "started_at": null, "completed_at": null}]}
      """;

  @TempDir private Path home;
  private Cli user;

  @BeforeEach
  void goOffline() {
    user = new Cli(home).env("GITHUB_API_URL", "http://127.0.0.1:1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"jobs\": [JOB]} RUN",
        "{\"jobs\": [JOB]}",
        "JOB {\"id\": 90000000001, \"event\": \"push\", \"head_sha\": \"c0ffee\", \"head_branch\": \"main\"}",
        "\uFEFF{\"action\": \"completed\",\r\n\"workflow_job\": JOB}",
        "[{\"workflow_runs\": [RUN]}, {\"jobs\": [JOB, JOB]}]"
      })
  void everyFormOfAnswerGivesTheSameRecordOnce(String form) throws IOException {
    user.write("saved.json", form.replace("JOB", JOB).replace("RUN", RUN));

    assertThat(importFiles("saved.json").succeeds().json().path("imported").asInt()).isEqualTo(1);
    assertThat(importFiles("saved.json").succeeds().json().path("imported").asInt()).isZero();

    JsonNode record = Json.MAPPER.readTree(user.read("ledger.jsonl"));
    assertThat(
            Stream.of(
                    "/source",
                    "/recordedAt",
                    "/benchmark/commandDisplay",
                    "/benchmark/repoName",
                    "/benchmark/repoHead",
                    "/timing/provider",
                    "/timing/totalMs",
                    "/timing/runnerTotalMs",
                    "/timing/exitCode",
                    "/timing/runStatus",
                    "/timing/actionsRunUrl",
                    "/furlong/job/branch")
                .map(field -> record.at(field).asText()))
        .containsExactly(
            "github-import",
            "2024-05-01T10:02:00Z",
            "CI / test (20)",
            "acme/shop",
            "c0ffee",
            "self-hosted,x64",
            "90000",
            "120000",
            "1",
            "timed-out",
            "https://github.example/acme/shop/actions/runs/90000000001",
            "main");
    assertThat(record.at("/timing/commandPhases"))
        .hasToString("[{\"name\":\"Test\",\"ms\":80000},{\"name\":\"Upload\",\"skipped\":true}]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"status": "in_progress", "completed_at": null}                                       | unfinished
          {"conclusion": "skipped"}                                                             | skipped
          {"labels": [], "steps": []}                                                           | checkRuns
          {"created_at": "2024-05-02T08:00:00Z"}                                                | carriedOver
          {"completed_at": "2024-05-01T10:00:29Z"}                                              | carriedOver
          {"completed_at": null}                                                                | untimed
          {"created_at": "2024-05-01T10:00:31Z"}                                                |
          {"labels": []}                                                                        |
          {"steps": [], "created_at": null}                                                     |
          """)
  void whatMeasuresNothingIsLeftOutAndCounted(String change, String reason) throws IOException {
    user.write(
        "job.json",
        ((ObjectNode) Json.MAPPER.readTree(JOB))
            .setAll((ObjectNode) Json.MAPPER.readTree(change))
            .toString());

    JsonNode tally = importFiles("job.json").succeeds().json();

    assertThat(tally.at(reason == null ? "/imported" : "/leftOut/" + reason).asInt()).isEqualTo(1);
    assertThat(user.read("ledger.jsonl").lines()).hasSize(reason == null ? 1 : 0);
  }

  @Test
  void aRunAloneSaysWhatIsMissingAndAskedFiltersApply() {
    user.write("run.json", RUN);
    user.stdin(JOB);

    assertThat(user.run("import", "run.json").succeeds().out())
        .contains("Imported 0 jobs", "holds no jobs");
    assertThat(importFiles("-", "--since", "30d").succeeds().json().at("/leftOut/filtered").asInt())
        .isEqualTo(1);
    assertThat(
            importFiles("-", "run.json", "--workflow", "ci.yml")
                .succeeds()
                .json()
                .path("imported")
                .asInt())
        .isEqualTo(1);
  }

  @Test
  void aListThatLacksPagesSaysWhatIsMissing() {
    user.write("1.json", page(1, 30));
    user.write("2.json", page(31, 44));

    assertThat(user.run("import", "1.json").succeeds().out())
        .contains("1.json lists 30 of 44 jobs; 14 missing");
    assertThat(importFiles("1.json", "1.json").succeeds().json().at("/missing/jobs").asInt())
        .isEqualTo(14);
    assertThat(importFiles("1.json", "2.json").succeeds().json().at("/missing/jobs").asInt())
        .isZero();
    user.write("runs.json", "{\"total_count\": 250, \"workflow_runs\": [" + RUN + "]}");
    assertThat(importFiles("runs.json").succeeds().json().at("/missing/runs").asInt())
        .isEqualTo(249);
  }

  @Test
  void jobsThatCameWithoutTheirRunAreDoubtedUntilItIsGiven() throws Exception {
    user.write("job.json", JOB);
    user.write(
        "run.json",
        ((ObjectNode) Json.MAPPER.readTree(RUN))
            .put("event", "pull_request")
            .putPOJO("repository", Map.of("full_name", "acme/shop", "private", false))
            .putPOJO("head_repository", Map.of("full_name", "fork/shop"))
            .toString());

    assertThat(user.run("import", "job.json", "--store", "ledger.jsonl").succeeds().out())
        .contains("fork's main");
    assertThat(onlyRun().defaultBranch()).isNull();
    String stored = user.read("ledger.jsonl");
    for (int twice = 0; twice < 2; twice++) {
      importFiles("run.json").succeeds();
    }

    assertThat(user.read("ledger.jsonl")).startsWith(stored).hasLineCount(2);
    assertThat(user.path("")).isDirectoryNotContaining("glob:**ledger.jsonl.*");
    assertThat(onlyRun())
        .extracting(
            WorkflowRun::defaultBranch,
            WorkflowRun::event,
            WorkflowRun::headRepository,
            WorkflowRun::isPublic)
        .containsExactly(false, "pull_request", "fork/shop", true);
  }

  @Test
  void ofTwoDescriptionsOfAJobTheOneWithStepsIsKept() throws IOException {
    user.write("old.json", ((ObjectNode) Json.MAPPER.readTree(JOB)).without("steps").toString());
    user.write("new.json", JOB);

    importFiles("old.json", "new.json").succeeds();

    assertThat(user.read("ledger.jsonl").lines()).singleElement().asString().contains("Upload");
  }

  @Test
  void aGzippedFileIsReadAndADamagedOrEndlessOneIsNamed() throws IOException {
    gzip("job.json.gz", JOB);
    gzip("bomb.gz", " ".repeat(SavedAnswers.MOST_BYTES) + JOB);
    byte[] whole = Files.readAllBytes(user.path("job.json.gz"));
    Files.write(user.path("torn.gz"), Arrays.copyOf(whole, whole.length / 2));
    Files.write(user.path("head.gz"), Arrays.copyOf(whole, 4));

    importFiles("torn.gz", "head.gz", "bomb.gz")
        .refuses(
            "torn.gz: its gzip is damaged",
            "head.gz: its gzip is damaged",
            "bomb.gz: larger than the limit");
    assertThat(importFiles("job.json.gz").succeeds().json().path("imported").asInt()).isEqualTo(1);
  }

  private void gzip(String name, String text) throws IOException {
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(user.path(name)))) {
      out.write(text.getBytes(UTF_8));
    }
  }

  private WorkflowRun onlyRun() throws Exception {
    List<Measurement> records = new ArrayList<>();
    new Ledger(user.path("ledger.jsonl"), warning -> {}).read(records::add);
    assertThat(records).hasSize(1);
    return requireNonNull(records.get(0).job()).run();
  }

  private static String page(int first, int last) {
    return IntStream.rangeClosed(first, last)
        .mapToObj(id -> JOB.replaceFirst("70000000001", String.valueOf(id)))
        .collect(Collectors.joining(",", "{\"total_count\": 44, \"jobs\": [", "]}"));
  }

  @Test
  void oneBadFileImportsNothingAndEachIsNamed() {
    user.write("good.json", JOB);
    user.write("torn.json", JOB.substring(0, 150));
    user.write("error.json", "{\"message\": \"Not Found\"}");
    user.write("date.json", JOB.replace("2024-05-01T10:02:00Z", "01/05/2024"));
    user.write("gh.json", "{\"jobs\": [{\"databaseId\": 1}]}");
    user.write("deep.json", "[".repeat(100_000));
    user.write("empty.json", "\n");
    user.write(
        "case.json", JOB.replace("\"completed\"", "\"Completed\"").replace("timed_out", "Success"));

    importFiles(
            "good.json",
            "torn.json",
            "error.json",
            "date.json",
            "gh.json",
            "deep.json",
            "empty.json",
            "case.json")
        .refuses(
            "torn.json:2: not valid JSON",
            "error.json:1: this is an error",
            "date.json:1: job 70000000001: completed_at",
            "gh.json:1: a job lacks",
            "deep.json",
            "empty.json: the file is empty",
            "did you mean \"completed\"",
            "conclusion is \"Success\"");

    assertThat(user.path("ledger.jsonl")).doesNotExist();
  }

  private Cli.Result importFiles(String... words) {
    return user.run(
        Stream.concat(
                Stream.of("import", "--store", "ledger.jsonl", "--format", "json"),
                Stream.of(words))
            .toArray(String[]::new));
  }
}
