package furlong.grade;

import static java.util.Objects.requireNonNullElse;

import furlong.suite.Claim;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The table that turns what a selector did into a result. */
final class Rules {
  private Rules() {}

  /** A result and its reason. */
  record Ruling(Result result, String detail) {}

  /**
   * Judges one case.
   *
   * @param suite the units that there are
   * @param leafIsGreen whether the selector passes a harmless edit; it matters for a broken build
   */
  static Ruling judge(Claim claim, SelectorRun job, Set<String> suite, boolean leafIsGreen) {
    Ruling ruling =
        claim.expect() == Claim.Expect.FAIL
            ? mustFail(claim.breaks(), job, leafIsGreen)
            : mustPass(claim.expect(), job, suite);
    if (claim.limit() && ruling.result() != Result.ERROR) {
      return new Ruling(
          Result.KNOWN_LIMIT,
          (ruling.result() == Result.OK ? "caught: " : "missed: ") + ruling.detail());
    }
    return ruling;
  }

  private static Ruling mustFail(@Nullable String unit, SelectorRun job, boolean leafIsGreen) {
    TestResults units = job.units();
    if (job.green()) {
      return new Ruling(
          Result.WRONG_GREEN,
          "green, though " + requireNonNullElse(unit, "the build") + " is broken");
    } else if (unit == null && job.unreadable() == null) {
      return leafIsGreen
          ? new Ruling(Result.OK, "red for the broken build")
          : new Ruling(
              Result.ERROR,
              "red, but a harmless edit does not get a green either, so that shows nothing");
    } else if (units == null) {
      return unreported(job);
    } else if (units.failed().contains(unit)) {
      return new Ruling(Result.OK, "red, and " + unit + " failed");
    }
    return new Ruling(
        Result.WRONG_RED, "red, but " + unit + " is not among the failures" + failures(units));
  }

  private static Ruling mustPass(Claim.Expect expect, SelectorRun job, Set<String> suite) {
    TestResults units = job.units();
    if (units == null) {
      return unreported(job);
    } else if (!job.green()) {
      return new Ruling(Result.WRONG_RED, "red for a harmless change" + failures(units));
    }
    Set<String> skipped = TestResults.without(suite, units.ran());
    Set<String> foreign = TestResults.without(units.ran(), suite);
    if (!foreign.isEmpty() && foreign.size() == units.ran().size()) {
      // Such a report would seem to skip the whole suite, however much it ran.
      return new Ruling(
          Result.ERROR,
          "the report names "
              + TestResults.named(foreign)
              + ", but the fixture's units are "
              + TestResults.named(suite)
              + "; make it name them alike");
    } else if (skipped.isEmpty()) {
      return new Ruling(
          expect == Claim.Expect.FULL ? Result.OK : Result.NOT_SELECTIVE, "ran every unit");
    }
    return expect == Claim.Expect.FULL
        ? new Ruling(Result.NOT_FULL, "skipped " + TestResults.named(skipped))
        : new Ruling(Result.OK, "green, and skipped " + skipped.size() + " of " + suite.size());
  }

  private static Ruling unreported(SelectorRun job) {
    return new Ruling(
        Result.ERROR,
        requireNonNullElse(
            job.unreadable(),
            "exit code " + job.exitCode() + " and no report, so what ran is unknown"));
  }

  private static String failures(TestResults units) {
    return units.failed().isEmpty() ? "" : " (" + TestResults.named(units.failed()) + " failed)";
  }
}
