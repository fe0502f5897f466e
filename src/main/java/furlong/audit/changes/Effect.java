package furlong.audit.changes;

import furlong.history.analysis.RaceVerdict.Ratio;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a commit did to one figure. Each ratio is after over before, so below 1 is less.
 *
 * @param predicted by the replay of the runs before it; absent if there are none
 * @param seen with its 95% interval; absent if either side has too few runs
 */
public record Effect(@Nullable Ratio predicted, @Nullable Ratio seen, Credit credit) {
  /** Whether the difference that was seen is the commit's. */
  public enum Credit {
    FASTER,
    SLOWER,
    UNDECIDED;

    /** Its name in JSON. */
    public String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
