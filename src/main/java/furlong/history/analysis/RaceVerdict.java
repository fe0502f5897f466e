package furlong.history.analysis;

import java.time.LocalDate;

/** What the newest race that has an answer says of a change to one job. */
public sealed interface RaceVerdict {
  /** A point of a 95% interval. */
  enum End {
    LOW,
    MIDDLE,
    HIGH
  }

  /** After the change over before it, so below 1 is faster. */
  record Ratio(double low, double middle, double high) {
    public double at(End end) {
      return switch (end) {
        case LOW -> low;
        case MIDDLE -> middle;
        case HIGH -> high;
      };
    }
  }

  /**
   * The job passed, and took this much of its time.
   *
   * @param running from started to completed, which is what is billed
   * @param waiting from created to completed
   */
  record Timed(Ratio running, Ratio waiting, int rounds, LocalDate date) implements RaceVerdict {}

  /**
   * The job failed after the change and not before it, or cannot run on the other runner at all.
   */
  record Failed() implements RaceVerdict {}
}
