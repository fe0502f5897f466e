package furlong.bench.analysis;

import furlong.model.Measurement;
import furlong.model.Samples;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/**
 * The commits of a ledger, each with a number. The newest is the one that appeared last, so a late
 * run of an old commit does not make that one new.
 */
final class Commits {
  static final int NONE = -1;

  private final Map<String, Integer> numbers = new HashMap<>();
  private final Samples firstSeen = new Samples();
  private final Instant horizon;

  Commits(Instant now) {
    horizon = now.plus(Duration.ofDays(1));
  }

  /** Notes a record, and gives the number of its commit. */
  int see(Measurement record) {
    String head = record.subject().repository().head();
    Instant at = record.endedAt();
    // A record from the future would make its commit the newest for years.
    if (head.isEmpty() || at == null || at.isAfter(horizon)) {
      return NONE;
    }
    Integer number = numbers.get(head);
    if (number == null) {
      numbers.put(head, firstSeen.size());
      firstSeen.add(at.toEpochMilli());
      return firstSeen.size() - 1;
    }
    firstSeen.set(number, Math.min(firstSeen.get(number), at.toEpochMilli()));
    return number;
  }

  int newer(int one, int other) {
    if (one == NONE || other == NONE || firstSeen.get(one) == firstSeen.get(other)) {
      return Math.max(one, other);
    }
    return firstSeen.get(one) > firstSeen.get(other) ? one : other;
  }
}
