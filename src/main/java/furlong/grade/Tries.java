package furlong.grade;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The verdicts in a runner's reports, in order. A test has failed only if its last try did. */
final class Tries {
  private final TestResults units = TestResults.none();
  private final Map<List<String>, String> failingUnitByTest = new HashMap<>();
  private String place = "";

  /**
   * Begins a report in this directory. Directories that differ only in a number, such as {@code
   * attempt-1} and {@code attempt-2}, hold tries of the same tests. Others are different modules.
   */
  void beginReportIn(String directory) {
    place = directory.replaceAll("\\d+", "");
  }

  /** One try of a test, which {@code names} tell apart from the unit's other tests. */
  void add(String unit, boolean failed, String... names) {
    List<String> test = Stream.concat(Stream.of(place, unit), Stream.of(names)).toList();
    units.ran().add(unit);
    if (failed) {
      failingUnitByTest.put(test, unit);
    } else {
      failingUnitByTest.remove(test);
    }
  }

  /** A pass that came from a cache. */
  void addReplayed(String unit) {
    units.replayed().add(unit);
  }

  TestResults results() {
    return new TestResults(
        units.ran(), new TreeSet<>(failingUnitByTest.values()), units.replayed());
  }
}
