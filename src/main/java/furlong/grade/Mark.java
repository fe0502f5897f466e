package furlong.grade;

import furlong.suite.Claim;
import org.jspecify.annotations.Nullable;

/**
 * A selector's result on one change.
 *
 * @param breaking whether the change counts toward soundness, which only one that fails a test or
 *     the build can show
 * @param unitsRun absent where the selector wrote no report of its tests
 * @param diff the change itself, for a wrong green in the user's repository
 */
record Mark<T extends Tried>(
    T tried,
    Result result,
    boolean breaking,
    String detail,
    @Nullable Integer unitsRun,
    @Nullable Integer unitsTotal,
    @Nullable String diff,
    @Nullable LogExcerpt evidence) {

  /** A suite's case is breaking if it claims to be, unless it is a known limit of all selectors. */
  static Mark<Case> of(
      Case each,
      Rules.Ruling ruling,
      @Nullable Integer unitsRun,
      @Nullable Integer unitsTotal,
      @Nullable LogExcerpt evidence) {
    boolean breaking = each.claim().expect() == Claim.Expect.FAIL && !each.claim().limit();
    return new Mark<>(
        each,
        ruling.result(),
        breaking,
        ruling.detail(),
        unitsRun,
        unitsTotal,
        null,
        ruling.result().acceptable() ? null : evidence);
  }

  /** The mark of a change that was not seen to fail a test. */
  static Mark<FileChange> of(FileChange change, Result result, String detail) {
    return new Mark<>(change, result, false, detail, null, null, null, null);
  }

  /** The mark of a change on which the selector itself was red, and not the install before it. */
  static Mark<FileChange> caught(FileChange change, String detail) {
    return new Mark<>(change, Result.OK, true, detail, null, null, null, null);
  }

  static Mark<FileChange> wrongGreen(
      FileChange change, String detail, String diff, LogExcerpt evidence) {
    return new Mark<>(change, Result.WRONG_GREEN, true, detail, null, null, diff, evidence);
  }

  static Mark<FileChange> error(FileChange change, Exception cause) {
    CaseException error = CaseException.of(cause);
    return new Mark<>(
        change, Result.ERROR, false, error.reason(), null, null, null, error.evidence());
  }

  String id() {
    return tried.id();
  }
}
