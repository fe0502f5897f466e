package furlong.model;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The time from one moment to a later one. */
public record Stretch(Instant from, Instant to) {
  public Duration length() {
    return Duration.between(from, to);
  }

  /** Both ends are included. */
  public boolean contains(Instant moment) {
    return !moment.isBefore(from) && !moment.isAfter(to);
  }

  /** The same time, in order and with no overlap. */
  public static List<Stretch> union(Stream<Stretch> stretches) {
    List<Stretch> joined = new ArrayList<>();
    for (Stretch next : stretches.sorted(Comparator.comparing(Stretch::from)).toList()) {
      Stretch last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
      if (last == null || next.from.isAfter(last.to)) {
        joined.add(next);
      } else if (next.to.isAfter(last.to)) {
        joined.set(joined.size() - 1, new Stretch(last.from, next.to));
      }
    }
    return joined;
  }

  /** The parts of it that none of the others has, in order. */
  public List<Stretch> without(Stream<Stretch> others) {
    List<Stretch> parts = new ArrayList<>();
    Instant reached = from;
    for (Stretch other : union(others)) {
      if (other.from.isAfter(reached) && reached.isBefore(to)) {
        parts.add(new Stretch(reached, other.from.isBefore(to) ? other.from : to));
      }
      reached = other.to.isAfter(reached) ? other.to : reached;
    }
    if (reached.isBefore(to)) {
      parts.add(new Stretch(reached, to));
    }
    return parts;
  }

  /** How much of it some stretches have, which must not overlap each other. */
  public Duration overlapOf(List<Stretch> others) {
    return others.stream()
        .map(
            other ->
                new Stretch(
                        other.from.isAfter(from) ? other.from : from,
                        other.to.isBefore(to) ? other.to : to)
                    .length())
        .filter(length -> !length.isNegative())
        .reduce(Duration.ZERO, Duration::plus);
  }
}
