package furlong.grade;

import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * What a test runner's report says.
 *
 * @param ran the units that were executed, those that failed included
 * @param replayed the units whose pass came from a cache, and which therefore count as skipped
 */
record TestResults(Set<String> ran, Set<String> failed, Set<String> replayed) {
  private static final int MOST_NAMED = 5;

  /** Nothing yet, for a reader to fill. */
  static TestResults none() {
    return new TestResults(new TreeSet<>(), new TreeSet<>(), new TreeSet<>());
  }

  void add(String unit, boolean failure) {
    ran.add(unit);
    if (failure) {
      failed.add(unit);
    }
  }

  /** Every unit that got a verdict. */
  Set<String> all() {
    Set<String> all = new TreeSet<>(ran);
    all.addAll(replayed);
    return all;
  }

  static Set<String> without(Set<String> units, Set<String> others) {
    Set<String> rest = new TreeSet<>(units);
    rest.removeAll(others);
    return rest;
  }

  /** The first few, for a message. */
  static String named(Set<String> units) {
    String first = units.stream().limit(MOST_NAMED).collect(Collectors.joining(", "));
    return units.size() > MOST_NAMED
        ? first + " and " + (units.size() - MOST_NAMED) + " more"
        : first;
  }
}
