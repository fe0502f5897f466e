package furlong.machines.cloud;

import furlong.support.time.Pacer;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;

/** Real time, except that a pause between two requests is skipped, and counts tenfold. */
final class HastyPacer implements Pacer {
  private final AtomicLong skipped;

  HastyPacer(Duration ahead) {
    skipped = new AtomicLong(ahead.toNanos());
  }

  void skip(Duration time) {
    skipped.addAndGet(time.toNanos());
  }

  @Override
  public Instant now() {
    return SYSTEM.now().plusNanos(skipped.get());
  }

  @Override
  public Duration ticks() {
    return SYSTEM.ticks().plusNanos(skipped.get());
  }

  @Override
  public void await(Semaphore signal, Duration most) throws InterruptedException {
    SYSTEM.await(signal, most);
  }

  @Override
  public void sleep(Duration time) throws InterruptedException {
    Thread.sleep(1);
    skipped.addAndGet(time.toNanos() * 10);
  }
}
