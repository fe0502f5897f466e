package furlong.grade;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Whether a case does what it claims.
 *
 * @param claim the claim, in words
 * @param fault why it is not proven, if it is not
 */
record Proof(
    String fixture,
    String scenario,
    Result result,
    String claim,
    @Nullable String fault,
    @Nullable LogExcerpt evidence) {
  /** An {@code ERROR} is a claim that could not be tried, and is no pass either. */
  enum Result {
    HOLDS,
    FALSE,
    ERROR;

    @JsonValue
    String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  boolean holds() {
    return result == Result.HOLDS;
  }

  /** Such as {@code adv-go/go_mod}. */
  String id() {
    return fixture + "/" + scenario;
  }
}
