package furlong.batch;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * How long each leased machine of a batch has been billed. Attempts do not add up to that: a
 * machine is also billed while it idles between them, and after a crash.
 */
public final class Meters {
  private static final String PREFIX = "meter/";

  private final Notes notes;

  public Meters(Notes notes) {
    this.notes = notes;
  }

  /** One lease's billed time. While the meter runs, {@code until} is the lease's expiry. */
  private record Meter(boolean running, Instant from, Instant until, String arm) {
    static Meter parse(String note) {
      String[] parts = note.split(" ", 4);
      return new Meter(
          Boolean.parseBoolean(parts[0]),
          Instant.parse(parts[1]),
          Instant.parse(parts[2]),
          parts[3]);
    }

    String note() {
      return running + " " + from + " " + until + " " + arm;
    }
  }

  public void start(String lease, String arm, Instant now, Instant expires) throws IOException {
    notes.put(PREFIX + lease, new Meter(true, now, expires, arm).note());
  }

  /**
   * Stops a lease's meter. Only the first call for a lease counts.
   *
   * @param found whether the machine was still there; if not, it ended by its expiry
   */
  public void stop(String lease, Instant now, boolean found) throws IOException {
    Meter meter = notes.get(PREFIX + lease).map(Meter::parse).orElse(null);
    if (meter != null && meter.running()) {
      Instant end = found || now.isBefore(meter.until()) ? now : meter.until();
      notes.put(PREFIX + lease, new Meter(false, meter.from(), end, meter.arm()).note());
    }
  }

  /** Forgets the meter of a machine that the provider refused to make. */
  public void discard(String lease) throws IOException {
    notes.remove(PREFIX + lease);
  }

  /**
   * The length of each of the arm's leases by that time. A running meter counts past its expiry,
   * because some providers go on billing.
   */
  List<Duration> read(String arm, Instant time) {
    return notes.startingWith(PREFIX).values().stream()
        .map(Meter::parse)
        .filter(meter -> meter.arm().equals(arm))
        .map(meter -> Duration.between(meter.from(), meter.running() ? time : meter.until()))
        .toList();
  }
}
