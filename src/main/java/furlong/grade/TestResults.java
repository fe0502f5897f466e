package furlong.grade;

import furlong.output.Units;
import java.util.Set;
import java.util.TreeSet;

/**
 * What a test runner's report says.
 *
 * @param ran the units that were executed, those that failed included
 * @param replayed the units whose pass came from a cache, and which therefore count as skipped
 */
record TestResults(Set<String> ran, Set<String> failed, Set<String> replayed) {
  private static final int MOST_NAMED = 5;

  /** Empty results, for a reader to fill. */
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

  /** The names of the first few units, for a message. */
  static String named(Set<String> units) {
    return Units.firstFew(units, MOST_NAMED);
  }
}
