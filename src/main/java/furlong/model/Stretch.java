package furlong.model;

import java.time.Duration;
import java.time.Instant;

/** The time from one moment to a later one. */
public record Stretch(Instant from, Instant to) {
  public Duration length() {
    return Duration.between(from, to);
  }
}
