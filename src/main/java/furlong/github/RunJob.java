package furlong.github;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.model.Outcome;
import furlong.model.Span;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One job of a run as GitHub described it, in the API or in a {@code workflow_job} event. */
public record RunJob(JsonNode json) {
  /** One step of a job. GitHub gives a skipped step times too, but they measure nothing. */
  public record Step(
      String name, @Nullable String conclusion, @Nullable Instant start, @Nullable Instant end) {
    boolean ran() {
      return start != null && !"skipped".equals(conclusion);
    }

    public @Nullable Duration time() {
      return ran() ? ApiFields.between(start, end) : null;
    }
  }

  public long id() {
    return json.path("id").asLong();
  }

  public long runId() {
    return json.path("run_id").asLong();
  }

  public int attempt() {
    return json.path("run_attempt").asInt(1);
  }

  public String name() {
    return json.path("name").asText("");
  }

  public @Nullable String url() {
    return ApiFields.text(json, "html_url");
  }

  public List<String> labels() {
    return json.path("labels").valueStream().map(JsonNode::asText).toList();
  }

  public @Nullable Instant createdAt() {
    return ApiFields.time(json, "created_at");
  }

  /**
   * When a runner took the job. This is absent if none did, although GitHub reports a start for
   * such a job too. An answer that was cut down may not name the runner at all. There, only a job
   * that was cancelled with its creation as its start had none.
   */
  public @Nullable Instant startedAt() {
    boolean taken =
        !json.path("steps").isEmpty()
            || !json.path("runner_name").asText("").isEmpty()
            || outcome() == Outcome.SUCCESS
            || (isCompleted()
                && !isSkipped()
                && !json.has("runner_name")
                && !(outcome() == Outcome.CANCELLED
                    && Objects.equals(reportedStart(), createdAt())));
    return taken ? reportedStart() : null;
  }

  /** The job's {@code started_at}, whether or not a runner took the job. */
  public @Nullable Instant reportedStart() {
    return ApiFields.time(json, "started_at");
  }

  /**
   * Whether this is a check run that an action posted. GitHub lists those as jobs, with no labels
   * and no steps.
   */
  public boolean isCheckRun() {
    return json.path("labels").isEmpty() && json.path("steps").isEmpty();
  }

  public @Nullable Instant completedAt() {
    return ApiFields.time(json, "completed_at");
  }

  /** The time from the job's start to its end, which is what is billed before rounding. */
  public @Nullable Duration time() {
    return ApiFields.between(startedAt(), completedAt());
  }

  public boolean isCompleted() {
    return ApiFields.isCompleted(json);
  }

  public boolean isSkipped() {
    return "skipped".equals(conclusion());
  }

  public @Nullable String conclusion() {
    return ApiFields.text(json, "conclusion");
  }

  public Outcome outcome() {
    return ApiFields.outcome(json);
  }

  public List<Step> steps() {
    return json.path("steps")
        .valueStream()
        .map(
            step ->
                new Step(
                    step.path("name").asText(""),
                    ApiFields.text(step, "conclusion"),
                    ApiFields.time(step, "started_at"),
                    ApiFields.time(step, "completed_at")))
        .toList();
  }

  public Optional<String> failedStep() {
    return steps().stream()
        .filter(step -> "failure".equals(step.conclusion()))
        .map(Step::name)
        .findFirst();
  }

  /** The steps that ran to an end, with their times. */
  public List<Span> phases() {
    return steps().stream()
        .flatMap(step -> Stream.ofNullable(step.time()).map(time -> new Span(step.name(), time)))
        .toList();
  }
}
