package furlong.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How an attempt ended. */
public enum Outcome {
  SUCCESS,
  /** The work ran and failed. */
  FAILURE,
  CANCELLED,
  TIMED_OUT,
  /** The arm failed, not the work: no run, a lost connection, any other conclusion. */
  ERROR;

  /** The spelling in files. */
  @JsonValue
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
