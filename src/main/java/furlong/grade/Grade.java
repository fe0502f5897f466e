package furlong.grade;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One selector's marks, and the figures that sum them up.
 *
 * @param command gives the command line that grades the selector on one change alone
 */
record Grade<T extends Tried>(
    String selector,
    @Nullable String version,
    @Nullable String description,
    List<Mark<T>> cases,
    Function<T, String> command) {
  Grade {
    cases = List.copyOf(cases);
  }

  boolean acceptable() {
    return cases.stream().allMatch(mark -> mark.result().acceptable());
  }

  List<Mark<T>> marked(Result result) {
    return cases.stream().filter(mark -> mark.result() == result).toList();
  }

  /** The command that reproduces a mark; absent unless the mark is a fault or an error. */
  @Nullable String reproduce(Mark<T> mark) {
    return mark.result().acceptable() ? null : command.apply(mark.tried());
  }

  int breaking() {
    return (int) cases.stream().filter(Mark::breaking).count();
  }

  /**
   * How many breaking changes the selector failed for the right reason. An error is not a catch.
   */
  int caught() {
    return (int) marked(Result.OK).stream().filter(Mark::breaking).count();
  }

  /** The share of the breaking changes that the selector caught, unless there are none. */
  @Nullable Double soundness() {
    return share(caught(), breaking());
  }

  /** The share of units that the selector skipped, over all the cases with a report. */
  @Nullable Double skipped() {
    long run = 0;
    long total = 0;
    for (Mark<T> mark : cases) {
      if (mark.unitsRun() != null && mark.unitsTotal() != null && mark.result() != Result.ERROR) {
        run += mark.unitsRun();
        total += mark.unitsTotal();
      }
    }
    return share(total - run, total);
  }

  private static @Nullable Double share(long part, long whole) {
    return whole == 0 ? null : Double.valueOf((double) part / whole);
  }
}
