package furlong.batch;

import furlong.support.time.Pacer;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/** The time that a batch has waited for machines that another Furlong was using. */
public final class Waiting {
  private final Pacer pacer;
  private final Consumer<String> say;
  private final Set<String> announced = new HashSet<>();
  private Duration total = Duration.ZERO;

  public Waiting(Pacer pacer, Consumer<String> say) {
    this.pacer = pacer;
    this.say = say;
  }

  /** Sleeps for one more moment of a wait, and tells the user the first time for each machine. */
  public void pause(String machine, Duration moment) throws InterruptedException {
    announce(machine);
    Duration before = pacer.ticks();
    Thread.sleep(moment.toMillis());
    add(pacer.ticks().minus(before));
  }

  /** A clock that stands still while the batch waits. */
  synchronized Duration workingTicks() {
    return pacer.ticks().minus(total);
  }

  private synchronized void announce(String machine) {
    if (announced.add(machine)) {
      say.accept("waiting for another Furlong process on " + machine);
    }
  }

  private synchronized void add(Duration waited) {
    total = total.plus(waited);
  }
}
