package furlong.github.standin;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Optional;

/** GitHub's documented primary and secondary rate limits. */
public final class Limits {
  private static final Duration MINUTE = Duration.ofMinutes(1);
  private static final Duration HOUR = Duration.ofHours(1);

  private final Deque<Instant> points = new ArrayDeque<>();
  private final Deque<Instant> createdThisMinute = new ArrayDeque<>();
  private final Deque<Instant> createdThisHour = new ArrayDeque<>();
  private int quota = 5000;
  private int used;
  private Instant reset = Instant.EPOCH;
  private int tripped;

  /** Sets the requests allowed in an hour. */
  public void quota(int requests) {
    quota = requests;
  }

  /** How many requests a limit has refused. */
  public int tripped() {
    return tripped;
  }

  /** Counts the request against the secondary limits, and gives the refusal if it gets one. */
  Optional<Reply> admit(Request request) {
    Instant now = request.at();
    if (!now.isBefore(reset)) {
      reset = Instant.ofEpochSecond(now.plus(HOUR).getEpochSecond());
      used = 0;
    }
    if (used >= quota) {
      tripped++;
      return Optional.of(Reply.error(403, "API rate limit exceeded for user ID 1."));
    }
    int cost = request.method().equals("GET") ? 1 : 5;
    boolean full =
        count(points, now, MINUTE) + cost > 900
            || (request.createsContent()
                && (count(createdThisMinute, now, MINUTE) >= 80
                    || count(createdThisHour, now, HOUR) >= 500));
    if (full) {
      tripped++;
      return Optional.of(Reply.error(403, "You have exceeded a secondary rate limit."));
    }
    points.addAll(Collections.nCopies(cost, now));
    if (request.createsContent()) {
      createdThisMinute.add(now);
      createdThisHour.add(now);
    }
    return Optional.empty();
  }

  /** Counts the answer against the primary limit, of which a 304 is free, and adds its headers. */
  Reply charge(Reply reply) {
    if (reply.status() != 304 && used < quota) {
      used++;
    }
    return reply
        .with("x-ratelimit-limit", quota)
        .with("x-ratelimit-remaining", Math.max(0, quota - used))
        .with("x-ratelimit-reset", reset.getEpochSecond());
  }

  private static int count(Deque<Instant> times, Instant now, Duration window) {
    while (!times.isEmpty() && !times.peek().plus(window).isAfter(now)) {
      times.remove();
    }
    return times.size();
  }
}
