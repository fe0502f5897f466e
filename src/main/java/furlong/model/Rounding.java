package furlong.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Duration;
import java.util.Locale;

/** The unit that a provider rounds each job or lease up to. */
public enum Rounding {
  SECOND(1),
  MINUTE(60),
  HOUR(3600);

  private final long seconds;

  Rounding(long seconds) {
    this.seconds = seconds;
  }

  @JsonValue
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  /**
   * The time in whole units. Work that took no time on the provider's clock still ran, and costs
   * one unit.
   */
  Duration roundUp(Duration time) {
    long whole = time.toSeconds() + (time.toNanosPart() > 0 ? 1 : 0);
    return Duration.ofSeconds(Math.max(1, (whole + seconds - 1) / seconds) * seconds);
  }
}
