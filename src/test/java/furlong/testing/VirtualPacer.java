package furlong.testing;

import furlong.support.time.Pacer;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;

/** A clock that moves only when somebody waits. */
public final class VirtualPacer implements Pacer {
  private final Instant origin;
  private final AtomicLong nanos = new AtomicLong();

  public VirtualPacer(Instant origin) {
    this.origin = origin;
  }

  public void advance(Duration time) {
    nanos.addAndGet(Math.max(0, time.toNanos()));
  }

  @Override
  public Instant now() {
    return origin.plus(ticks());
  }

  @Override
  public Duration ticks() {
    return Duration.ofNanos(nanos.get());
  }

  @Override
  public void await(Semaphore signal, Duration most) throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    if (signal.drainPermits() == 0) {
      advance(most);
    }
  }
}
