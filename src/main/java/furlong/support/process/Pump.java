package furlong.support.process;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;

/** Copies a program's stream on a thread of its own. */
final class Pump {
  /**
   * Waiting for output ends after this much silence, because a daemon that the program left behind
   * can hold its pipe open for ever.
   */
  private static final Duration QUIET = Duration.ofMillis(300);

  private final Thread thread;
  private volatile boolean writing;
  private volatile long chunks;

  private Pump(InputStream from, OutputStream to, boolean closeTarget) {
    thread = new Thread(() -> copy(from, to, closeTarget), "pump");
    thread.setDaemon(true);
  }

  /** Copies a program's output. */
  static Pump start(InputStream from, OutputStream to) {
    Pump pump = new Pump(from, to, false);
    pump.thread.start();
    return pump;
  }

  /** Copies a program's input, and then closes it. */
  static void feed(InputStream from, OutputStream to) {
    new Pump(from, to, true).thread.start();
  }

  /** Waits until all that the ended program wrote has been copied. */
  void finish() throws InterruptedException {
    // Whatever was in the pipe when the program ended takes at most this many more reads.
    long last = chunks + 32;
    long seen;
    do {
      seen = chunks;
      thread.join(QUIET.toMillis());
    } while (thread.isAlive() && (writing || chunks != seen) && chunks < last);
  }

  private void copy(InputStream from, OutputStream to, boolean closeTarget) {
    byte[] buffer = new byte[64 * 1024];
    Closeable ours = closeTarget ? to : from;
    try (ours) {
      long copied = 0;
      for (int length = from.read(buffer); length >= 0; length = from.read(buffer)) {
        writing = true;
        to.write(buffer, 0, length);
        to.flush();
        copied++;
        chunks = copied;
        writing = false;
      }
    } catch (IOException closed) {
      // One end is gone. Closing the program's pipe tells it so, as a shell's pipe would.
    }
  }
}
