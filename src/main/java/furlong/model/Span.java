package furlong.model;

import java.time.Duration;

/**
 * A named stretch of an attempt: a job's step, a runner phase or a sync phase.
 *
 * @param skipped whether it did not run, so that its time measures nothing
 * @param opaque whether a provider reported it as one piece, with no view of its parts
 */
public record Span(String name, Duration time, boolean skipped, boolean opaque) {
  public Span(String name, Duration time) {
    this(name, time, false, false);
  }

  public static Span skippedStep(String name) {
    return new Span(name, Duration.ZERO, true, false);
  }
}
