package furlong.grade;

import furlong.suite.Claim;
import org.jspecify.annotations.Nullable;

/**
 * A selector's result on one case.
 *
 * @param unitsRun absent without a report
 * @param why the case's reason for running everything; it never changes a {@code fail} case's
 *     result
 */
record Mark(
    String fixture,
    String scenario,
    Result result,
    @Nullable Integer unitsRun,
    @Nullable Integer unitsTotal,
    Claim.Expect expect,
    @Nullable String breaks,
    boolean limit,
    @Nullable String why,
    @Nullable String explanation,
    String detail,
    @Nullable LogExcerpt evidence) {

  static Mark of(
      Case each,
      Rules.Ruling ruling,
      @Nullable Integer unitsRun,
      @Nullable Integer unitsTotal,
      @Nullable LogExcerpt evidence) {
    Claim claim = each.claim();
    return new Mark(
        each.fixture().name(),
        each.name(),
        ruling.result(),
        unitsRun,
        unitsTotal,
        claim.expect(),
        claim.breaks(),
        claim.limit(),
        claim.why(),
        claim.explanation(),
        ruling.detail(),
        ruling.result().acceptable() ? null : evidence);
  }

  /** Such as {@code adv-go/go_mod}. */
  String id() {
    return fixture + "/" + scenario;
  }
}
