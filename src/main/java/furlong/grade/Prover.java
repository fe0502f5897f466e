package furlong.grade;

import static java.util.Objects.requireNonNullElse;

import furlong.suite.Claim;
import furlong.suite.Fixture;
import furlong.support.process.Progress;
import furlong.support.process.Words;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks on the real toolchains that each case does what it claims. */
final class Prover {
  private final CaseWorkspaces workspaces;
  private final TestInventory inventory;

  Prover(CaseWorkspaces workspaces) {
    this.workspaces = workspaces;
    this.inventory = new TestInventory(workspaces);
  }

  List<Proof> prove(List<Case> cases, Progress progress) throws InterruptedException {
    inventory.warm(cases, progress);
    return workspaces.map(
        cases,
        each -> {
          Proof proof = prove(each);
          progress.step(each.id() + ": " + proof.result().key(), !proof.holds());
          return proof;
        });
  }

  private Proof prove(Case each) throws InterruptedException {
    try {
      Set<String> units = inventory.baseline(each).map(TestResults::all).orElse(Set.of());
      try (Copy copy = workspaces.copy("proof", each)) {
        copy.edit();
        Optional<String> fault = fault(each, copy, units);
        return fault.isPresent()
            ? proof(each, Proof.Result.FALSE, fault.get(), copy.evidence())
            : proof(each, Proof.Result.HOLDS, null, null);
      }
    } catch (IOException | RuntimeException e) {
      CaseException error = CaseException.of(e);
      return proof(each, Proof.Result.ERROR, error.reason(), error.evidence());
    }
  }

  private static Proof proof(
      Case each, Proof.Result result, @Nullable String fault, @Nullable LogExcerpt evidence) {
    return new Proof(each.fixture().name(), each.name(), result, inWords(each), fault, evidence);
  }

  private static String inWords(Case each) {
    return each.claim().expect() == Claim.Expect.FAIL
        ? "breaks " + requireNonNullElse(each.claim().breaks(), "the build")
        : "passes";
  }

  /** How the claim is false, if it is. */
  private Optional<String> fault(Case each, Copy copy, Set<String> before)
      throws IOException, InterruptedException {
    Fixture fixture = each.fixture();
    if (!copy.install()) {
      return unless(each.claim().breaksTheBuild(), "install fails");
    }
    boolean passes = copy.test("test", fixture.test(), fixture.report()) == 0;
    String unit = each.claim().breaks();
    if (unit == null) {
      return each.claim().breaksTheBuild()
          ? unless(!passes, "install and test pass, so the build is not broken")
          : unless(passes, "test fails, though the change should be harmless");
    }
    Optional<TestResults> report = copy.units(fixture.report());
    Set<String> all = report.map(TestResults::all).orElse(before);
    if (fixture.report() != null && !before.contains(unit)) {
      TestInventory.checkBreaks(each, all);
    }
    if (passes) {
      return Optional.of("test passes, so " + unit + " is not broken");
    } else if (fixture.report() != null && report.isEmpty()) {
      return Optional.of(
          "test fails without a report, so the build is broken and not just " + unit);
    } else if (report.isPresent() && !report.get().failed().equals(Set.of(unit))) {
      Set<String> failed = report.get().failed();
      return Optional.of(
          "test should fail in "
              + unit
              + " alone, but fails in "
              + (failed.isEmpty() ? "no unit" : TestResults.named(failed)));
    }
    Optional<String> alone = faultOfOnly(each, copy, unit);
    return alone.isPresent() ? alone : faultOfExcept(fixture, copy, unit, all);
  }

  private Optional<String> faultOfOnly(Case each, Copy copy, String unit)
      throws IOException, InterruptedException {
    Fixture fixture = each.fixture();
    String only = command(fixture, "only", fixture.only(), unit);
    if (copy.test("only", only, fixture.report()) == 0) {
      return Optional.of("only passes for " + unit);
    }
    Optional<TestResults> report = copy.units(fixture.report());
    if (report.isPresent()) {
      return unless(
          report.get().failed().contains(unit),
          "only fails, but not because " + unit + " ran and failed");
    }
    // There is no report to go by. A command that matches no test would fail before the change too,
    // so that is tried.
    try (Copy unchanged = workspaces.copy("only", each)) {
      unchanged.mustInstall();
      return unless(
          unchanged.test("only", only, null) == 0,
          "only fails without the change too, so not because " + unit + " ran and failed");
    }
  }

  private static Optional<String> faultOfExcept(
      Fixture fixture, Copy copy, String unit, Set<String> all)
      throws IOException, InterruptedException {
    if (copy.test("except", command(fixture, "except", fixture.except(), unit), fixture.report())
        != 0) {
      return Optional.of("except fails, so more than " + unit + " is broken");
    }
    Set<String> others = TestResults.without(all, Set.of(unit));
    Set<String> left =
        TestResults.without(
            others, copy.units(fixture.report()).map(TestResults::all).orElse(others));
    return unless(left.isEmpty(), "except passes, but does not run " + TestResults.named(left));
  }

  private static String command(
      Fixture fixture, String key, @Nullable String template, String unit) {
    if (template == null) {
      throw new CaseException(
          fixture.where()
              + ": fixture \""
              + fixture.name()
              + "\" has no \""
              + key
              + "\", which a case with \"breaks\" needs; add it");
    }
    return template.replace("{unit}", Words.quote(unit));
  }

  private static Optional<String> unless(boolean holds, String fault) {
    return holds ? Optional.empty() : Optional.of(fault);
  }
}
