package furlong.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/**
 * The times that are measured of an attempt. The constants up to {@link #POST} are phases, and the
 * next ones up to {@link #TOTAL} count from the attempt's beginning. A constant that is added at
 * the end reaches result files, the ledger, the journal and {@code compare} with no other change.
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
  /** From end to end. */
  TOTAL,
  /** What the command and its children spent on processors, as user and as system. */
  CPU;

  /** The spelling in files. */
  @JsonValue
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean isPhase() {
    return compareTo(POST) <= 0;
  }

  /** Whether this time counts from the attempt's beginning. */
  public boolean isMark() {
    return !isPhase() && compareTo(TOTAL) <= 0;
  }
}
