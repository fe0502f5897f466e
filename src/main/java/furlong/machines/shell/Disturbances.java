package furlong.machines.shell;

import furlong.batch.plan.Task;
import furlong.support.process.Exit;
import furlong.support.time.SuspensionWatch;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Watches for what may happen to Furlong itself during an attempt, such as a suspension or Ctrl-C,
 * and would make the attempt's time meaningless.
 */
final class Disturbances implements AutoCloseable {
  private static final Duration AFTER_A_SIGNAL = Duration.ofSeconds(1);
  private static final Duration AFTER_A_FAULT = Duration.ofMillis(300);
  private static final Duration OTHERWISE = Duration.ofMillis(100);

  /** A wrapper such as sudo or a container's client may pass Ctrl-C to Furlong this much later. */
  private static final Duration RELAYED = Duration.ofMillis(50);

  private final SuspensionWatch watch = SuspensionWatch.start();
  private final CountDownLatch stop = new CountDownLatch(1);
  private long endedAt;

  void stopArrived() {
    stop.countDown();
  }

  void workEnded() {
    endedAt = System.nanoTime();
  }

  /** The reason to discard the attempt, if Furlong was suspended for over a hundredth of it. */
  @Nullable String suspension(Duration total) {
    Duration suspended = watch.suspended();
    return suspended.multipliedBy(100).compareTo(total) > 0
        ? "Furlong was suspended for " + suspended.toSeconds() + " s"
        : null;
  }

  /**
   * Holds a result back until a stop of the batch would have arrived. Ctrl-C can end a command, or
   * its ssh, a moment before Furlong hears of it, and a trap may turn the signal into any exit
   * code. The wait is longest where the exit looks like a signal's.
   *
   * @param exit absent if the attempt broke
   */
  void awaitStop(@Nullable Exit exit, Task task) {
    long nanos;
    if (exit == null) {
      nanos = AFTER_A_FAULT.toNanos();
    } else if (exit.looksInterrupted()) {
      nanos = AFTER_A_SIGNAL.toNanos();
    } else {
      nanos = Math.min(OTHERWISE.toNanos(), exit.elapsed().toNanos() / (exit.succeeded() ? 50 : 1));
      nanos = Math.max(nanos, leastWait(exit, task));
    }
    try {
      stop.await(nanos - (System.nanoTime() - endedAt), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /**
   * A user's own command is given the time that a relayed signal takes. In rounds, that wait is no
   * longer than the command itself, so that hundreds of short runs stay quick.
   */
  private static long leastWait(Exit exit, Task task) {
    if (task.userDirectory().isEmpty()) {
      return 0;
    }
    return task.withInput()
        ? RELAYED.toNanos()
        : Math.min(RELAYED.toNanos(), exit.elapsed().toNanos());
  }

  @Override
  public void close() {
    watch.close();
  }
}
