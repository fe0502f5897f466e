package furlong.batch;

import furlong.model.Measurement;
import java.io.IOException;

/** Puts each measurement somewhere else too, such as a ledger, once the journal has it. */
@FunctionalInterface
interface Recorder {
  /**
   * Records a measurement. A failure stops the batch, and {@code resume} tries again.
   *
   * @param perhapsRecorded whether an earlier process may have recorded it already, so that the
   *     attempt's key must be looked for first
   */
  void record(Attempt attempt, Measurement measurement, boolean perhapsRecorded) throws IOException;
}
