package furlong.analysis.comparison;

import furlong.observation.Observation;

/**
 * An observation in its batch.
 *
 * @param clock whose clock gave its times, even where the observation does not say
 */
record Trial(int batch, String clock, Observation run) {
  /** Whether it belongs to a round at all; a ledger's loose records do not. */
  boolean inRound() {
    return run.repeat() > 0;
  }

  /** Equal for the attempts of one round of one batch, and rising with time. */
  long round() {
    return ((long) batch << Integer.SIZE) + run.repeat();
  }
}
