package furlong.github.standin;

import furlong.support.time.Pacer;
import furlong.testing.Cli;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Semaphore;

/** A driver's view of a clock, through which a test can kill or interrupt that driver. */
public final class Mortal implements Pacer {
  private final Pacer clock;
  private volatile boolean dead;
  private volatile boolean interrupted;

  /** Nothing in Furlong catches an Error, so it leaves what a crash leaves. */
  private static final class Killed extends Error {
    private static final long serialVersionUID = 1L;
  }

  public Mortal(Pacer clock) {
    this.clock = clock;
  }

  /** The driver dies when it next looks at the clock, which it does on every answer. */
  public void kill() {
    dead = true;
  }

  /** The driver gets a Ctrl-C at its next wait. */
  public void interrupt() {
    interrupted = true;
  }

  /** What the command gave, unless it was killed. */
  public Optional<Cli.Result> run(Cli user, String... arguments) {
    dead = false;
    try {
      return Optional.of(user.pacer(this).run(arguments));
    } catch (Killed e) {
      return Optional.empty();
    } finally {
      user.pacer(clock);
    }
  }

  @Override
  public Instant now() {
    live();
    return clock.now();
  }

  @Override
  public Duration ticks() {
    live();
    return clock.ticks();
  }

  @Override
  public void await(Semaphore signal, Duration most) throws InterruptedException {
    live();
    if (interrupted) {
      interrupted = false;
      throw new InterruptedException();
    }
    clock.await(signal, most);
  }

  private void live() {
    if (dead) {
      throw new Killed();
    }
  }
}
