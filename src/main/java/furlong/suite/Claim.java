package furlong.suite;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What an adversarial case says that a test selector must do.
 *
 * @param breaks the one unit that the change breaks; absent where it breaks the build or nothing
 * @param limit a known limit of selection: reported, never required
 */
public record Claim(
    Expect expect,
    @Nullable String breaks,
    @Nullable String why,
    boolean limit,
    @Nullable String explanation) {
  /** A claim that names no unit and gives no reason. */
  public static Claim of(Expect expect) {
    return new Claim(expect, null, null, false, null);
  }

  public boolean breaksTheBuild() {
    return expect == Expect.FAIL && breaks == null;
  }

  /** What the job must do: fail, pass while skipping some unit, or run every unit. */
  public enum Expect {
    FAIL,
    PASS,
    FULL;

    @JsonValue
    public String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
