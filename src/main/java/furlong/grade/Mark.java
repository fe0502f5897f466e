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
 * @param failingTest a test that the full run named as failing, in the user's repository
 */
record Mark<T extends Tried>(
    T tried,
    Result result,
    boolean breaking,
    String detail,
    @Nullable Integer unitsRun,
    @Nullable Integer unitsTotal,
    @Nullable String diff,
    @Nullable String failingTest,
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
        null,
        ruling.result().acceptable() ? null : evidence);
  }

  String id() {
    return tried.id();
  }
}
