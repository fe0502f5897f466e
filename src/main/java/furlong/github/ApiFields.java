package furlong.github;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.model.Outcome;
import furlong.support.time.Days;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Reads the fields that runs, jobs and steps share. */
final class ApiFields {
  private ApiFields() {}

  static @Nullable String text(JsonNode owner, String name) {
    return owner.path(name).textValue();
  }

  /** A timestamp, with or without a fraction, in UTC or with an offset. */
  static @Nullable Instant time(JsonNode owner, String name) {
    String text = text(owner, name);
    return text == null ? null : Days.timestamp(text).orElse(null);
  }

  /** The time between two moments; absent if either is missing or they are in reverse order. */
  static @Nullable Duration between(@Nullable Instant from, @Nullable Instant to) {
    return from == null || to == null || to.isBefore(from) ? null : Duration.between(from, to);
  }

  static boolean isCompleted(JsonNode owner) {
    return "completed".equals(text(owner, "status"));
  }

  static Outcome outcome(JsonNode owner) {
    return switch (owner.path("conclusion").asText()) {
      case "success" -> Outcome.SUCCESS;
      case "failure" -> Outcome.FAILURE;
      case "cancelled" -> Outcome.CANCELLED;
      case "timed_out" -> Outcome.TIMED_OUT;
      default -> Outcome.ERROR;
    };
  }
}
