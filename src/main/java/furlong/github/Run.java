package furlong.github;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.model.Outcome;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A workflow run as GitHub described it. */
public record Run(JsonNode json) {
  public long id() {
    return json.path("id").asLong();
  }

  public @Nullable String name() {
    return ApiFields.text(json, "name");
  }

  /** The run's {@code run-name}, or else its commit's subject or its workflow's name. */
  public String title() {
    return json.path("display_title").asText("");
  }

  /** The file of the run's workflow, such as {@code .github/workflows/ci.yml}. */
  public String path() {
    return json.path("path").asText("").replaceFirst("(\\.ya?ml)@.*", "$1");
  }

  public @Nullable String branch() {
    return ApiFields.text(json, "head_branch");
  }

  public @Nullable String headSha() {
    return ApiFields.text(json, "head_sha");
  }

  public @Nullable String url() {
    return ApiFields.text(json, "html_url");
  }

  public boolean isPublic() {
    return !json.at("/repository/private").asBoolean(true);
  }

  /** The number of the run's attempt, which is 1 until somebody re-runs it. */
  public int attempt() {
    return json.path("run_attempt").asInt(1);
  }

  public @Nullable Instant createdAt() {
    return ApiFields.time(json, "created_at");
  }

  public @Nullable Instant updatedAt() {
    return ApiFields.time(json, "updated_at");
  }

  public boolean isCompleted() {
    return ApiFields.isCompleted(json);
  }

  public boolean isInProgress() {
    return "in_progress".equals(ApiFields.text(json, "status"));
  }

  public @Nullable String conclusion() {
    return ApiFields.text(json, "conclusion");
  }

  public Outcome outcome() {
    return ApiFields.outcome(json);
  }
}
