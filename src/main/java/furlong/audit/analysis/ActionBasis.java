package furlong.audit.analysis;

import java.util.Locale;

/** What an action's saving rests on. */
public enum ActionBasis {
  /** Computed from what happened. */
  REPLAYED,
  /** Measured by a race, with an interval. */
  RACED,
  /** An upper bound, which no total counts. */
  NEEDS_RACE;

  /** Its name in JSON. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
