package furlong.github;

import furlong.support.time.Pacer;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** GitHub's clock and its two kinds of rate limit, as its answers tell them. */
public final class RateLimits {
  private static final Duration FIRST_SECONDARY_WAIT = Duration.ofMinutes(1);
  private static final Duration LONGEST_SECONDARY_WAIT = Duration.ofMinutes(15);

  /** An Actions token has this many requests an hour. */
  private static final long SMALLEST_QUOTA = 1000;

  private final Pacer pacer;

  /** GitHub's time when the pacer's ticks were zero. The local calendar may be hours out. */
  private Instant origin;

  private long quota = SMALLEST_QUOTA;
  private long remaining = Long.MAX_VALUE;
  private Instant reset = Instant.EPOCH;

  RateLimits(Pacer pacer) {
    this.pacer = pacer;
    this.origin = pacer.now().minus(pacer.ticks());
  }

  Instant now() {
    return origin.plus(pacer.ticks());
  }

  void learnFrom(ApiResponse answer) {
    answer.date().ifPresent(date -> origin = date.minus(pacer.ticks()));
    answer.number("x-ratelimit-limit").ifPresent(limit -> quota = limit);
    answer.number("x-ratelimit-remaining").ifPresent(left -> remaining = left);
    answer.number("x-ratelimit-reset").ifPresent(second -> reset = Instant.ofEpochSecond(second));
  }

  /** How many requests are left before only this share of the hourly quota is. */
  long leftAbove(double share) {
    return (now().isAfter(reset) ? Math.max(remaining, quota) : remaining) - (long) (share * quota);
  }

  /** How long until the hourly quota has room for this many requests. */
  Duration quotaIn(int requests) {
    Duration wait = Duration.between(now(), reset.plusSeconds(1));
    return remaining >= requests || wait.isNegative() ? Duration.ZERO : wait;
  }

  /**
   * How long to wait, if this answer says that a rate limit was reached. Only the answer's message
   * tells a secondary limit from a refused permission.
   *
   * @param earlier how often this request has met a limit before
   */
  Optional<Duration> waitAfter(ApiResponse answer, int earlier) {
    boolean spent = answer.number("x-ratelimit-remaining").equals(Optional.of(0L));
    Optional<Duration> asked = answer.number("retry-after").map(Duration::ofSeconds);
    boolean named = answer.message().toLowerCase(Locale.ROOT).contains("rate limit");
    if (answer.status() != 429
        && !(answer.status() == 403 && (spent || asked.isPresent() || named))) {
      return Optional.empty();
    }
    Duration growing = FIRST_SECONDARY_WAIT.multipliedBy(1L << Math.min(earlier, 10));
    return asked
        .or(() -> Optional.of(quotaIn(1)).filter(wait -> spent && !wait.isZero()))
        .or(() -> Optional.of(Collections.min(List.of(growing, LONGEST_SECONDARY_WAIT))));
  }

  /** A wait as the user is told it. */
  public static String inWords(Duration wait) {
    return wait.toSeconds() < 120
        ? Math.max(1, wait.toSeconds()) + " s"
        : wait.plusSeconds(30).toMinutes() + " min";
  }
}
