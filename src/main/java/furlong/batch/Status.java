package furlong.batch;

import furlong.model.Measurement;
import java.time.Duration;
import java.util.List;

/** Where an attempt stands. */
public sealed interface Status {
  /** Not over. The scheduler asks again after this long, or sooner if the driver wakes it. */
  record Running(Duration askAgainIn) implements Status {}

  /**
   * Over, and priced.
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
   * Nothing was started or measured under this key. That is no failure: it is run again under a new
   * one.
   */
  record Lost(String reason) implements Status {}
}
