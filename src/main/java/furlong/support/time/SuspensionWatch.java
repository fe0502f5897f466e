package furlong.support.time;

import java.time.Duration;

/** Notices time in which this process did not run: after Ctrl-Z, or while the computer slept. */
public final class SuspensionWatch implements AutoCloseable {
  private static final long BEAT_MILLIS = 100;

  /**
   * A gap this long between two beats counts as a suspension. A busy machine delays a beat by far
   * less.
   */
  private static final long GAP_MILLIS = 1000;

  private final Thread thread = new Thread(this::watch, "suspension watch");
  private long ticks = System.nanoTime();
  private long calendar = System.currentTimeMillis();
  private long missed;

  private SuspensionWatch() {}

  public static SuspensionWatch start() {
    SuspensionWatch watch = new SuspensionWatch();
    watch.thread.setDaemon(true);
    watch.thread.start();
    return watch;
  }

  /** For how long the process has been suspended since the start. */
  public synchronized Duration suspended() {
    long nowTicks = System.nanoTime();
    long nowCalendar = System.currentTimeMillis();
    // While a computer sleeps, the ticks stand still and only the calendar's time goes on.
    long gap = Math.max((nowTicks - ticks) / 1_000_000, nowCalendar - calendar);
    missed += gap > GAP_MILLIS ? gap : 0;
    ticks = nowTicks;
    calendar = nowCalendar;
    return Duration.ofMillis(missed);
  }

  @Override
  public void close() {
    thread.interrupt();
  }

  private void watch() {
    try {
      while (true) {
        Thread.sleep(BEAT_MILLIS);
        suspended();
      }
    } catch (InterruptedException closed) {
      // The attempt is over.
    }
  }
}
