package furlong.suite;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A scripted diff of a fixture.
 *
 * @param claim what a test selector must do with it, if it is an adversarial case
 */
public record Scenario(
    String where, String fixture, String name, List<Edit> edits, @Nullable Claim claim) {
  /** The fixture as it is. */
  public static final String BASELINE = "baseline";

  /** The baseline with every cache off. */
  public static final String COLD = "cold";

  public Scenario {
    edits = List.copyOf(edits);
  }

  /** One of the two scenarios that every fixture has. */
  public static Scenario unedited(Fixture fixture, String name) {
    return new Scenario(fixture.where(), fixture.name(), name, List.of(), null);
  }

  public boolean usesCaches() {
    return !name.equals(COLD);
  }
}
