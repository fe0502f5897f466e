package furlong.batch;

import furlong.support.time.Pacer;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;

/** How a driver's own threads wake the scheduler. */
final class WakeSignal {
  private final Semaphore signal = new Semaphore(0);
  private final AtomicBoolean rung = new AtomicBoolean();

  void ring() {
    rung.set(true);
    signal.release();
  }

  void await(Pacer pacer, Duration most) throws InterruptedException {
    pacer.await(signal, most);
  }

  /** Whether the signal has rung since the last call. */
  boolean reset() {
    return rung.getAndSet(false);
  }
}
