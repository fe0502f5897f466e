package furlong.batch.journal;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import furlong.batch.plan.Plan;
import furlong.model.Measurement;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line of a journal. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "event")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Event.Planned.class, name = "planned"),
  @JsonSubTypes.Type(value = Event.Started.class, name = "started"),
  @JsonSubTypes.Type(value = Event.Cancelled.class, name = "cancelled"),
  @JsonSubTypes.Type(value = Event.Finished.class, name = "finished"),
  @JsonSubTypes.Type(value = Event.Dropped.class, name = "dropped"),
  @JsonSubTypes.Type(value = Event.Recorded.class, name = "recorded"),
  @JsonSubTypes.Type(value = Event.Released.class, name = "released"),
  @JsonSubTypes.Type(value = Event.Noted.class, name = "noted"),
  @JsonSubTypes.Type(value = Event.Tidied.class, name = "tidied"),
  @JsonSubTypes.Type(value = Event.Completed.class, name = "completed")
})
public sealed interface Event {
  int FORMAT = 1;

  /** The plan, which is the first line, and is written again whenever {@code resume} changes it. */
  record Planned(int format, Instant at, Plan plan) implements Event {}

  /** An attempt is about to start. This is written before the driver hears of the key. */
  record Started(String key, Slot slot, Instant at) implements Event {}

  /**
   * Furlong is about to stop this attempt, which therefore does not count as a failure.
   *
   * @param cost about what the attempt had cost by then, in its arm's currency
   */
  record Cancelled(String key, @JsonProperty("usd") BigDecimal cost) implements Event {}

  /**
   * The attempt's own measurement comes first, then those of its parts, such as a workflow's jobs.
   */
  record Finished(String key, @JsonProperty("observations") List<Measurement> measurements)
      implements Event {}

  /** The attempt gave no result, so its slot is open again. */
  record Dropped(String key) implements Event {}

  record Recorded(String key) implements Event {}

  record Released(String key) implements Event {}

  /** A driver's note. A note without a value removes the earlier one of that name. */
  record Noted(String name, @Nullable String value) implements Event {}

  /** The drivers held nothing more at this point. */
  record Tidied() implements Event {}

  /** Every result is where it belongs, and nothing is left to remove. */
  record Completed() implements Event {}
}
