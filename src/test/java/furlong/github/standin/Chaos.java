package furlong.github.standin;

import furlong.testing.Cli;
import furlong.testing.VirtualPacer;
import java.time.Duration;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** Fails a tenth of all requests, makes listings up to a minute late, and kills the driver. */
public final class Chaos {
  private final VirtualPacer clock;
  private final Mortal driver;
  private final Random random;
  private final int longestLife;
  private int killsLeft;
  private int untilKill;
  private int killed;
  private int faults;

  /** Each life of the driver lasts from half of {@code longestLife} requests to all of it. */
  public Chaos(GitHubStandIn github, VirtualPacer clock, long seed, int kills, int longestLife) {
    this.clock = clock;
    this.driver = new Mortal(clock);
    this.random = new Random(seed);
    this.longestLife = longestLife;
    this.killsLeft = kills;
    github.runs().listingLag =
        run -> Duration.ofSeconds(new SplittableRandom(seed + run.id()).nextInt(61));
    github.inject(this::meddle);
  }

  /** Runs the command, and resumes after each kill until the batch ends. */
  public Cli.Result run(Cli user, String... arguments) {
    String[] command = arguments;
    while (true) {
      synchronized (this) {
        untilKill = longestLife / 2 + random.nextInt(longestLife / 2);
      }
      Optional<Cli.Result> result = driver.run(user, command);
      if (result.isPresent()) {
        return result.get();
      }
      killed++;
      clock.advance(Duration.ofSeconds(random.nextInt(90)));
      command = new String[] {"resume"};
    }
  }

  public int killed() {
    return killed;
  }

  public synchronized int faults() {
    return faults;
  }

  private synchronized Reply meddle(Request request, Supplier<Reply> serve) {
    // A kill in the middle of a write is the one that can do harm, so it waits for the next.
    if (--untilKill <= 0 && killsLeft > 0 && !request.method().equals("GET")) {
      killsLeft--;
      untilKill = Integer.MAX_VALUE;
      driver.kill();
    }
    int draw = random.nextInt(40);
    if (draw >= 4) {
      return serve.get();
    }
    faults++;
    if (draw % 2 == 0) {
      serve.get();
    }
    return draw < 2 ? Reply.DROPPED : Reply.error(502, "Bad gateway");
  }
}
