package furlong.driver.cloud;

import java.time.Instant;
import java.util.Locale;
import java.util.Map;

/** Something at a provider that a lease made. */
record Resource(Kind kind, String id, Map<String, String> tags) {
  static final String OWNER = "furlong-owner";
  static final String ORIGIN = "furlong-origin";
  static final String BATCH = "furlong-batch";
  static final String LEASE = "furlong-lease";

  /** In seconds since 1970, as a Hetzner label cannot hold a colon. */
  static final String EXPIRES = "furlong-expires";

  /** In the order of removal. */
  enum Kind {
    MACHINE,
    FIREWALL,
    KEY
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

  /** For example, {@code machine 42 of lease furlong-...}. */
  String describe() {
    return kind.name().toLowerCase(Locale.ROOT) + " " + id + " of lease " + tag(LEASE);
  }
}
