package furlong.grade;

import furlong.suite.Claim;
import furlong.suite.Fixture;
import furlong.suite.Scenario;
import furlong.suite.TestReport;
import furlong.support.input.Names;
import furlong.support.process.Progress;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds a fixture's units by running all its tests, which must pass. */
final class TestInventory {
  private final CaseWorkspaces workspaces;
  private final Once<String, Optional<TestResults>> runs = new Once<>();
  private final Set<String> warmed = new HashSet<>();

  TestInventory(CaseWorkspaces workspaces) {
    this.workspaces = workspaces;
  }

  /** The report of the fixture as it is, unless it declares none. */
  Optional<TestResults> baseline(Case of) throws InterruptedException {
    return run(of.unchanged(), true);
  }

  /**
   * Runs the cases' baselines ahead of them. That fills the download caches, which not every
   * package manager lets two installs do at once.
   */
  void warm(List<Case> cases, Progress progress) throws InterruptedException {
    workspaces.map(
        cases.stream().filter(each -> warmed.add(each.fixture().name())).toList(),
        first -> {
          progress.say(first.fixture().name() + ": running the unchanged fixture");
          try {
            return baseline(first);
          } catch (RuntimeException e) {
            // Each of the fixture's cases asks again, and reports it.
            return Optional.empty();
          }
        });
  }

  /** The units that the suite has once the case's edits are made. */
  Set<String> units(Case of) throws InterruptedException {
    Set<String> before = required(of.fixture(), baseline(of));
    String broken = of.claim().breaks();
    // An edit may add or remove a unit. That decides a case only if it is counted, or is the broken
    // one.
    if (of.claim().expect() != Claim.Expect.FAIL) {
      return required(of.fixture(), run(of, true));
    } else if (broken == null || before.contains(broken)) {
      return before;
    }
    Set<String> after = run(of, false).map(TestResults::all).orElse(before);
    checkBreaks(of, after);
    return after;
  }

  /** Refuses a {@code breaks} that names none of the fixture's units. */
  static void checkBreaks(Case of, Set<String> units) {
    String unit = of.claim().breaks();
    if (unit != null && !units.contains(unit)) {
      throw new CaseException(
          of.where()
              + ": \"breaks\" names no unit of "
              + of.fixture().name()
              + ": "
              + Names.unknown("unit", unit, units));
    }
  }

  private static Set<String> required(Fixture fixture, Optional<TestResults> report) {
    return report
        .orElseThrow(
            () ->
                new CaseException(
                    fixture.where()
                        + ": fixture \""
                        + fixture.name()
                        + "\" has no \"report\", so its units are unknown; add one"))
        .all();
  }

  private Optional<TestResults> run(Case of, boolean mustPass) throws InterruptedException {
    return runs.get(of.id(), () -> runAll(of, mustPass));
  }

  private Optional<TestResults> runAll(Case of, boolean mustPass)
      throws IOException, InterruptedException {
    Fixture fixture = of.fixture();

    String subject =
        of.name().equals(Scenario.BASELINE)
            ? "the unchanged fixture"
            : "the case with all its tests";
    try (Copy copy = workspaces.copy("all", of)) {
      copy.edit();
      if (!copy.install()) {
        throw copy.error(subject + " does not install");
      }
      if (copy.test("test", fixture.test(), fixture.report()) != 0 && mustPass) {
        throw copy.error(subject + " does not pass");
      }
      Optional<TestResults> units = copy.units(fixture.report());
      TestReport report = fixture.report();
      if (mustPass && report != null && units.map(TestResults::all).orElse(Set.of()).isEmpty()) {
        throw copy.error(
            subject
                + " passes, but reports no unit in "
                + report.path()
                + "; check the fixture's \"report\"");
      }
      return units;
    }
  }
}
