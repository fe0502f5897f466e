package furlong.replay;

import furlong.history.analysis.SampleError;

/**
 * How long people wait from a push until its last check ends.
 *
 * @param monthSeconds the sum over a month's pushes
 */
public record Wait(
    int pushes,
    double medianSeconds,
    double p90Seconds,
    double monthSeconds,
    SampleError monthError) {}
