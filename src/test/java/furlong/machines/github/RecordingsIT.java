package furlong.machines.github;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.batch.Attempt;
import furlong.batch.plan.UserCommand;
import furlong.github.JobTimes;
import furlong.github.Run;
import furlong.github.RunJob;
import furlong.model.Arm;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.model.Price;
import furlong.model.Rounding;
import furlong.model.Variant;
import furlong.suite.Arms;
import furlong.support.input.Json;
import furlong.testing.OutsideData;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Real answers of GitHub, with the measures worked out again from their timestamps. */
@Tag("shared")
class RecordingsIT {
  private static final Path SAMPLES = OutsideData.path("github-samples");

  static List<String> recordings() {
    return Stream.of(SAMPLES.toFile().list())
        .filter(name -> name.endsWith(".json"))
        .sorted()
        .toList();
  }

  private static JsonNode read(String name) throws IOException {
    return Json.MAPPER.readTree(SAMPLES.resolve(name).toFile());
  }

  @ParameterizedTest
  @MethodSource("recordings")
  void everyRecordingGivesTheRightPhasesOrAbsentOnes(String name) throws IOException {
    JsonNode file = read(name);
    if (name.contains(".run")) {
      for (JsonNode run : file.has("workflow_runs") ? file.get("workflow_runs") : List.of(file)) {
        Measurement seen = measurement(new Run(run), List.of());
        assertThat(seen.times()).isEmpty();
        assertThat(seen.cost()).isNull();
        assertThat(seen.startedAt()).isEqualTo(Instant.parse(run.get("created_at").asText()));
        assertThat(seen.succeeded()).isEqualTo(run.get("conclusion").asText().equals("success"));
      }
      return;
    }
    String ofRun = name.replace("-earlier", "").replace(".jobs", ".run");
    for (JsonNode job : file.has("jobs") ? file.get("jobs") : List.of(file.get("workflow_job"))) {
      JsonNode created =
          (file.has("jobs") && recordings().contains(ofRun) ? read(ofRun) : job).path("created_at");
      Instant origin = created.isTextual() ? Instant.parse(created.asText()) : null;
      assertThat(seconds(JobTimes.of(origin, new RunJob(job))))
          .as(job.get("name").asText())
          .isEqualTo(expected(created, job));
    }
  }

  @Test
  void aVendorsBootTimeShowsInTheFirstStepAndNotInTheQueue() throws IOException {
    Measurement seen =
        measurement(
            new Run(read("depot-failure.run.json")),
            List.of(new RunJob(read("depot-failure.jobs.json").at("/jobs/0"))));

    assertThat(seen.outcome()).isEqualTo(Outcome.FAILURE);
    assertThat(seconds(seen.times()))
        .containsOnly(
            entry("queue", 2L),
            entry("first_step", 31L),
            entry("setup", 2L),
            entry("post", 0L),
            entry("total", 39L));
    assertThat(seen.cost().billed()).isEqualTo(Duration.ofSeconds(37));
  }

  @Test
  void aQueuedJobHasNoMeasureAlthoughItHasAStart() throws IOException {
    RunJob job = new RunJob(read("queued.webhook.json").get("workflow_job"));

    assertThat(job.reportedStart()).isNotNull();
    assertThat(JobTimes.of(job.createdAt(), job)).isEmpty();
  }

  @Test
  void aStartupFailureIsAnErrorThatNamesItself() throws IOException {
    Measurement seen =
        measurement(new Run(read("startup-failure.runs.json").at("/workflow_runs/0")), List.of());

    assertThat(seen.outcome()).isEqualTo(Outcome.ERROR);
    assertThat(seen.note()).contains("startup_failure");
  }

  private static Measurement measurement(Run run, List<RunJob> jobs) {
    Price price =
        new Price(
            "x",
            "x",
            "x86_64",
            2,
            BigDecimal.ONE,
            "USD",
            Rounding.SECOND,
            Duration.ZERO,
            LocalDate.EPOCH,
            "",
            null);
    Arm arm = new Arm("x", Arms.runner("x").machine(), Variant.NONE, price);
    Attempt attempt =
        new Attempt("key", arm, new UserCommand(List.of("true"), "/", null, false), 1);
    return CellRunReader.of(attempt, new EndedRun(run, jobs, run.outcome(), null))
        .measurements()
        .get(0);
  }

  private static Map<String, Long> seconds(Map<Measure, Duration> times) {
    return times.entrySet().stream()
        .collect(
            Collectors.toMap(time -> time.getKey().key(), time -> time.getValue().toSeconds()));
  }

  /** The format's definitions, applied to the raw answer. No recording has a step named test. */
  private static Map<String, Long> expected(JsonNode created, JsonNode job) {
    Map<String, Long> times = new HashMap<>();
    if (List.of("queued", "skipped").contains(job.get("status").asText())
        || job.get("conclusion").asText().equals("skipped")) {
      return times;
    }
    span(created, job.get("started_at")).ifPresent(time -> times.put("queue", time));
    span(created, job.get("completed_at")).ifPresent(time -> times.put("total", time));
    for (JsonNode step : job.get("steps")) {
      String name = step.get("name").asText();
      if (!step.get("conclusion").asText().equals("skipped")) {
        span(created, step.get("started_at"))
            .ifPresent(time -> times.merge("first_step", time, Math::min));
        String phase =
            name.matches("Post .*|Complete job")
                ? "post"
                : Map.of("Set up job", "setup", "checkout", "checkout").get(name);
        if (phase != null) {
          span(step.get("started_at"), step.get("completed_at"))
              .ifPresent(time -> times.merge(phase, time, Long::sum));
        }
      }
    }
    return times;
  }

  private static Optional<Long> span(JsonNode from, JsonNode to) {
    return from.isTextual() && to.isTextual()
        ? Optional.of(
                Instant.parse(to.asText()).getEpochSecond()
                    - Instant.parse(from.asText()).getEpochSecond())
            .filter(time -> time >= 0)
        : Optional.empty();
  }
}
