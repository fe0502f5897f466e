package furlong.batch;

import furlong.model.Measurement;
import java.time.Duration;
import java.util.List;

/** Where an attempt stands. */
public sealed interface Status {
  /**
   * The attempt is not over. The scheduler asks again after this long, or sooner if the driver
   * wakes it.
   */
  record Running(Duration askAgainIn) implements Status {}

  /**
   * The attempt is over, and has been priced.
   *
   * @param measurements the attempt's own first, then those of its parts, such as a workflow's jobs
   * @param details lines to show if it failed, such as the end of its log
   */
  record Finished(List<Measurement> measurements, List<String> details) implements Status {
    public Finished(Measurement measurement) {
      this(List.of(measurement), List.of());
    }
  }

  /**
   * Nothing was started or measured under this key. That is no failure: the slot is run again under
   * a new key.
   */
  record Lost(String reason) implements Status {}
}
