package furlong.grade;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How a selector did on one case. */
enum Result {
  OK("did what the case requires"),
  WRONG_GREEN("passed a change that breaks a test or the build"),
  WRONG_RED("failed, but not for the change's own reason"),
  NOT_SELECTIVE("ran every unit for a harmless edit"),
  NOT_FULL("skipped units after a change that may affect them all"),
  KNOWN_LIMIT("a dependency that no static graph sees: reported, never required"),
  UNAFFECTED("passed a change that the full run passes too"),
  NEEDLESS_RED("failed a change that the full run passes"),
  NOT_COUNTED("was not put to the test, since no test was seen to fail"),
  ERROR("could not be judged");

  private final String meaning;

  Result(String meaning) {
    this.meaning = meaning;
  }

  @JsonValue
  String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  String meaning() {
    return meaning;
  }

  boolean acceptable() {
    return switch (this) {
      case OK, KNOWN_LIMIT, UNAFFECTED, NEEDLESS_RED, NOT_COUNTED -> true;
      case WRONG_GREEN, WRONG_RED, NOT_SELECTIVE, NOT_FULL, ERROR -> false;
    };
  }
}
