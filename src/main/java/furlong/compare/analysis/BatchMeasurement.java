package furlong.compare.analysis;

import static java.util.Objects.requireNonNullElse;

import furlong.model.Arm;
import furlong.model.Measurement;
import furlong.model.Results;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * A measurement in its batch.
 *
 * @param clock whose clock gave its times, even where the measurement does not say
 * @param moment in seconds since the epoch: its start, or else that of its batch's day
 */
record BatchMeasurement(int batch, String clock, long moment, Measurement run) {
  static BatchMeasurement of(int index, Results batch, Measurement run) {
    return new BatchMeasurement(
        index,
        Analysis.clockOf(run, batch),
        requireNonNullElse(run.startedAt(), batch.date().atStartOfDay().toInstant(ZoneOffset.UTC))
            .getEpochSecond(),
        run);
  }

  /** Whether the measurement belongs to a round at all; a ledger's loose records do not. */
  boolean inRound() {
    return run.repeat() > 0;
  }

  /** A number that is equal for the attempts of one round of one batch, and rises with time. */
  long round() {
    return ((long) batch << Integer.SIZE) + run.repeat();
  }

  /** A name that is equal for attempts on one machine or runner; absent where that is not known. */
  @Nullable String host() {
    // Files of 0.1.0 have no host.
    boolean local = clock.equals(Measurement.OWN_CLOCK) && run.provider().equals(Arm.LOCAL);
    return run.host() == null && local ? Arm.LOCAL : run.host();
  }
}
