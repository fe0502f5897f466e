package furlong.replay;

import furlong.history.analysis.SampleError;
import org.jspecify.annotations.Nullable;

/**
 * How long people wait from a push until its last check ends.
 *
 * @param monthSeconds the sum over a month's pushes
 * @param medianEnds absent where every run was read
 */
public record Wait(
    int pushes,
    double medianSeconds,
    double p90Seconds,
    double monthSeconds,
    SampleError monthError,
    @Nullable Ends medianEnds) {
  /** The 95% interval that a sample of the runs leaves a figure. */
  public record Ends(double low, double high) {}
}
