package furlong.replay;

import furlong.history.analysis.RaceVerdict.End;
import java.util.List;

/**
 * What a change would have done to a history.
 *
 * @param low with every estimate at its low end, as {@code high} has them at the other; where
 *     nothing is estimated, all three are the same
 * @param estimates the times that have no history of their own, and so have a range
 * @param assumptions what has changed, and keeps its recorded time
 * @param unknown what could not be estimated, and is in no figure
 */
public record Prediction(
    Replayed low,
    Replayed middle,
    Replayed high,
    List<Loss> losses,
    List<String> estimates,
    List<String> assumptions,
    List<String> unknown) {
  public Replayed at(End end) {
    return switch (end) {
      case LOW -> low;
      case MIDDLE -> middle;
      case HIGH -> high;
    };
  }

  /** Whether every time comes from the history. */
  public boolean isExact() {
    return low == middle;
  }

  public Prediction withLosses(List<Loss> others) {
    return new Prediction(low, middle, high, others, estimates, assumptions, unknown);
  }
}
