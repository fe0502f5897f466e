package furlong.support.time;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Time, passed in so that tests and benchmarks can play hours in a moment. */
public interface Pacer {
  Pacer SYSTEM =
      new Pacer() {
        @Override
        public Instant now() {
          return Instant.now();
        }

        @Override
        public Duration ticks() {
          return Duration.ofNanos(System.nanoTime());
        }

        @Override
        public void await(Semaphore signal, Duration most) throws InterruptedException {
          if (signal.tryAcquire(most.toNanos(), TimeUnit.NANOSECONDS)) {
            signal.drainPermits();
          }
        }
      };

  /** The calendar's time. It can jump, so measure with {@link #ticks}. */
  Instant now();

  /** Time since an arbitrary origin, which only ever moves on. */
  Duration ticks();

  /** Waits until the signal is released or the time has passed. */
  void await(Semaphore signal, Duration most) throws InterruptedException;

  default void sleep(Duration time) throws InterruptedException {
    await(new Semaphore(0), time);
  }
}
