package furlong.backend;

import furlong.observation.Observation;
import java.time.Duration;
import java.util.List;

/** Where an attempt stands. */
public sealed interface Status {
  /** Not over. The scheduler asks again after this long, or sooner if the backend wakes it. */
  record Running(Duration askAgainIn) implements Status {}

  /**
   * Over, and priced.
   *
   * @param observations the attempt's own first, then those of its parts, such as a workflow's jobs
   * @param details lines to show if it failed, such as the end of its log
   */
  record Finished(List<Observation> observations, List<String> details) implements Status {
    public Finished(Observation observation) {
      this(List.of(observation), List.of());
    }
  }

  /**
   * Nothing was started or measured under this key. That is no failure: it is run again under a new
   * one.
   */
  record Lost(String reason) implements Status {}
}
