package furlong.grade;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a selector did on the user's own repository.
 *
 * @param commits those that were replayed, newest first
 */
record RepositoryGrade(List<FileMark> cases, FullRuns fullRuns, List<ReplayedCommit> commits) {
  private static final double CONFIDENCE = 0.95;

  RepositoryGrade {
    cases = List.copyOf(cases);
    commits = List.copyOf(commits);
  }

  /**
   * The full runs that were spent on the selector's greens.
   *
   * @param flaky whether the same files both passed and failed
   */
  record FullRuns(int searching, int confirming, boolean flaky) {}

  /**
   * The times of the two commands on one commit of the history, without the install.
   *
   * @param leftOut why it has none
   */
  record ReplayedCommit(
      String commit,
      String subject,
      @Nullable Duration selector,
      @Nullable Duration full,
      @Nullable String leftOut) {}

  boolean acceptable() {
    return cases.stream().allMatch(mark -> mark.result().acceptable());
  }

  List<FileMark> marked(Result result) {
    return cases.stream().filter(mark -> mark.result() == result).toList();
  }

  int caught() {
    return (int) cases.stream().filter(FileMark::caught).count();
  }

  /** Only a change that fails the tests can show whether the selector is sound. */
  int breaking() {
    return caught() + marked(Result.WRONG_GREEN).size();
  }

  /** With no wrong green, the highest share of misses that would give such a sample once in 20. */
  @Nullable Double missRateBound() {
    return caught() == 0 || caught() < breaking()
        ? null
        : Double.valueOf(1 - Math.pow(1 - CONFIDENCE, 1.0 / caught()));
  }

  /** The replayed commits that have times. */
  List<ReplayedCommit> timed() {
    return commits.stream().filter(commit -> commit.leftOut() == null).toList();
  }

  /** The share of the full runs' time that the selector saved; below 0 if it was slower. */
  @Nullable Double timeSaved() {
    return timed().isEmpty()
        ? null
        : Double.valueOf(1 - nanos(ReplayedCommit::selector) / nanos(ReplayedCommit::full));
  }

  private double nanos(Function<ReplayedCommit, @Nullable Duration> time) {
    return timed().stream().mapToDouble(each -> requireNonNull(time.apply(each)).toNanos()).sum();
  }
}
