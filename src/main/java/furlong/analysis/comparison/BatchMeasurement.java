package furlong.analysis.comparison;

import furlong.model.Measurement;

/**
 * A measurement in its batch.
 *
 * @param clock whose clock gave its times, even where the measurement does not say
 */
record BatchMeasurement(int batch, String clock, Measurement run) {
  /** Whether it belongs to a round at all; a ledger's loose records do not. */
  boolean inRound() {
    return run.repeat() > 0;
  }

  /** Equal for the attempts of one round of one batch, and rising with time. */
  long round() {
    return ((long) batch << Integer.SIZE) + run.repeat();
  }
}
