package furlong.model;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How an arm's unmeasured first run of a workload went.
 *
 * @param time until the end of its work; absent if it did not get that far
 */
public record WarmUp(
    String arm, String fixture, String scenario, boolean passed, @Nullable Duration time) {
  public static WarmUp of(Measurement run) {
    return new WarmUp(
        run.arm(), run.fixture(), run.scenario(), run.succeeded(), run.time(Measure.VERDICT));
  }
}
