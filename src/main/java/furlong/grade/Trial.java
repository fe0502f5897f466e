package furlong.grade;

import org.jspecify.annotations.Nullable;

/**
 * What the full run and the selector did with one change.
 *
 * @param failure absent unless the full run failed
 * @param diff the change itself, for a wrong green
 */
record Trial(
    FileChange change,
    Result result,
    String detail,
    @Nullable Failure failure,
    @Nullable String diff,
    @Nullable LogExcerpt evidence) {

  static Trial of(FileChange change, Result result, String detail, @Nullable Failure failure) {
    return new Trial(change, result, detail, failure, null, null);
  }

  static Trial error(FileChange change, Exception cause) {
    CaseException error = CaseException.of(cause);
    return new Trial(change, Result.ERROR, error.reason(), null, null, error.evidence());
  }

  boolean failedBy(Failure.Cause cause) {
    return failure != null && failure.cause() == cause;
  }

  /**
   * The trial's mark, in which a catch counts only if a test failed.
   *
   * @param testFailure the cause that stands for a failing test in this repository
   */
  Mark<FileChange> mark(Failure.Cause testFailure) {
    boolean breaking = failedBy(testFailure);
    boolean uncounted = result == Result.OK && !breaking;
    return new Mark<>(
        change,
        uncounted ? Result.NOT_COUNTED : result,
        breaking,
        uncounted ? "both are red, but no test was seen to fail" : detail,
        null,
        null,
        diff,
        failure == null ? null : failure.test(),
        evidence);
  }
}
