package furlong.batch;

import furlong.backend.Attempt;
import furlong.observation.Observation;
import java.io.IOException;

/** Puts each measured observation somewhere else too, such as a ledger, once the journal has it. */
@FunctionalInterface
public interface Recorder {
  /**
   * Records it. A failure stops the batch, and {@code resume} tries again.
   *
   * @param perhapsRecorded an earlier process may have got it there, so look for the attempt's key
   *     first
   */
  void record(Attempt attempt, Observation observation, boolean perhapsRecorded) throws IOException;
}
