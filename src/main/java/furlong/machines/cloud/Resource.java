package furlong.machines.cloud;

import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something at a provider that a lease made.
 *
 * @param rental of a machine, where the provider tells it
 */
record Resource(Kind kind, String id, Map<String, String> tags, @Nullable Rental rental) {
  static final String OWNER = "furlong-owner";
  static final String ORIGIN = "furlong-origin";
  static final String BATCH = "furlong-batch";
  static final String LEASE = "furlong-lease";

  /**
   * The tag that holds a lease's expiry. Its value is in seconds since 1970, because a Hetzner
   * label cannot hold a colon.
   */
  static final String EXPIRES = "furlong-expires";

  /** The kinds of resource, in the order in which they must be removed. */
  enum Kind {
    MACHINE,
    FIREWALL,
    KEY
  }

  /** What a machine is billed as, and since when. */
  record Rental(String type, String location, Instant since) {}

  /**
   * Whether the lease's name is one of Furlong's, so that nothing is removed because somebody else
   * borrowed the tag.
   */
  boolean isLeased() {
    return tag(LEASE).matches("furlong-[a-z0-9-]+");
  }

  String tag(String name) {
    return tags.getOrDefault(name, "");
  }

  boolean isMachine() {
    return kind == Kind.MACHINE;
  }

  boolean isExpired(Instant now) {
    return tag(EXPIRES).matches("\\d{1,15}")
        && Long.parseLong(tag(EXPIRES)) <= now.getEpochSecond();
  }

  /** The resource in words, such as {@code machine 42 of lease furlong-...}. */
  String describe() {
    return kind.name().toLowerCase(Locale.ROOT) + " " + id + " of lease " + tag(LEASE);
  }
}
