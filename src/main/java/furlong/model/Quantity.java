package furlong.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/**
 * What is measured of an attempt besides its times. A constant that is added here reaches result
 * files, the ledger, the journal and {@code compare --raw} with no other change.
 */
public enum Quantity {
  /** The most memory that any one of the command's processes held. */
  PEAK_MEMORY("bytes"),
  /** The most memory that the command's processes held together. */
  PEAK_TREE_MEMORY("bytes");

  private final String key;

  Quantity(String unit) {
    key = name().toLowerCase(Locale.ROOT) + "_" + unit;
  }

  /** The spelling in files, which ends with the unit. */
  @JsonValue
  public String key() {
    return key;
  }

  /** The quantity with this spelling; empty for a quantity that a later version added. */
  public static Optional<Quantity> withKey(String key) {
    return Arrays.stream(values()).filter(each -> each.key.equals(key)).findFirst();
  }
}
