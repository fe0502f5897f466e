package furlong.batch;

import furlong.model.Measurement;
import java.io.IOException;

/** Puts each measured measurement somewhere else too, such as a ledger, once the journal has it. */
@FunctionalInterface
interface Recorder {
  /**
   * Records it. A failure stops the batch, and {@code resume} tries again.
   *
   * @param perhapsRecorded an earlier process may have got it there, so look for the attempt's key
   *     first
   */
  void record(Attempt attempt, Measurement measurement, boolean perhapsRecorded) throws IOException;
}
