package furlong.grade;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The recent commits on which the selector and the full run were timed, newest first. */
record ReplayedCommits(List<Commit> all) {
  /**
   * The times of the two commands on one commit, without the install.
   *
   * @param leftOut why the commit has no times
   */
  record Commit(
      String id,
      String subject,
      @Nullable Duration selector,
      @Nullable Duration full,
      @Nullable String leftOut) {}

  List<Commit> timed() {
    return all.stream().filter(commit -> commit.leftOut() == null).toList();
  }

  /** The share of the full runs' time that the selector saved; below 0 if it was slower. */
  @Nullable Double timeSaved() {
    return timed().isEmpty()
        ? null
        : Double.valueOf(1 - nanos(Commit::selector) / nanos(Commit::full));
  }

  private double nanos(Function<Commit, @Nullable Duration> time) {
    return timed().stream().mapToDouble(each -> requireNonNull(time.apply(each)).toNanos()).sum();
  }
}
