package furlong.compare.analysis;

import furlong.support.input.BadInputException;
import furlong.support.input.Names;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What to find out. What is absent is taken from the batch's own design, else from the defaults.
 *
 * @param margin within which arms count as equivalent: 0.05 is 5%
 * @param replay whether to use only the rounds that the stopping rule would have paid for
 * @param mostRounds the most that a replay may take
 */
public record Question(
    @Nullable String baseline,
    @Nullable Metric metric,
    @Nullable Double margin,
    boolean replay,
    @Nullable Integer mostRounds) {
  /** Asks what the batch itself set out to answer. */
  public static final Question AS_DESIGNED = new Question(null, null, null, false, null);

  /** The arm that {@code --baseline} names. Letter case counts only where two arms differ by it. */
  public static String baselineAmong(String typed, List<String> arms) {
    return Stream.concat(
            arms.stream().filter(typed::equals), arms.stream().filter(typed::equalsIgnoreCase))
        .findFirst()
        .orElseThrow(
            () -> new BadInputException("--baseline: " + Names.unknown("arm", typed, arms)));
  }
}
