package furlong.model;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Something that runs work.
 *
 * @param env variables that its commands are given
 * @param price its list price on the day of the run; without one its cost is unknown
 */
public record Arm(String name, Machine kind, Map<String, String> env, @Nullable Price price) {
  public static final String LOCAL = "local";

  public Arm {
    env = Collections.unmodifiableMap(new TreeMap<>(env));
  }

  /** Whether an attempt may cost money, known price or not. */
  public boolean paid() {
    return price != null || kind instanceof Machine.GitHub || kind instanceof Machine.Cloud;
  }

  /** Who sells it, or else its kind. */
  public String provider() {
    return price != null ? price.provider() : kind.key();
  }
}
