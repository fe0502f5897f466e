package furlong.compare.analysis;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What the evidence says of an arm against the baseline. For cost, faster means cheaper. */
public enum Finding {
  FASTER,
  SLOWER,
  EQUIVALENT,
  UNDECIDED;

  /** Whether the finding names a winner. */
  public boolean differs() {
    return this == FASTER || this == SLOWER;
  }

  /** The spelling in files. */
  @JsonValue
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
