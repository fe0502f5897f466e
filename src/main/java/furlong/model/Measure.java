package furlong.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/**
 * The times of an attempt. Up to {@link #POST} they are phases; the rest count from its beginning.
 */
public enum Measure {
  QUEUE,
  SETUP,
  CHECKOUT,
  TOOLCHAIN,
  INSTALL,
  /** The fixture's tests, or the user's command. */
  TEST,
  POST,
  /** Until the job's first step began; some vendors call a job started while it still boots. */
  FIRST_STEP,
  /** Until the project's first command began. */
  START,
  /** Until the tests finished. */
  VERDICT,
  TOTAL;

  /** The spelling in files. */
  @JsonValue
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean isPhase() {
    return compareTo(POST) <= 0;
  }
}
