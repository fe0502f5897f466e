package furlong.corpus;

import static java.util.Objects.requireNonNull;

import furlong.suite.Claim;
import furlong.suite.Fixture;
import furlong.suite.Scenario;
import furlong.suite.Suite;
import furlong.support.input.BadInputException;
import furlong.support.input.Names;
import java.util.List;
import java.util.Set;

/** An adversarial scenario, with its fixture. */
public record Case(Fixture fixture, Scenario scenario, Claim claim) {
  /** The case whose harmless edit any working selector gets green. */
  static final String LEAF_PASS = "leaf_pass";

  /** The cases of the named fixtures that have one of the names. An empty list means all. */
  public static List<Case> select(Suite suite, List<String> fixtures, List<String> names) {
    List<Fixture> among = suite.fixtures();
    if (!fixtures.isEmpty()) {
      among = fixtures.stream().distinct().map(name -> adversarial(suite, name)).toList();
    }
    List<Case> cases =
        suite.select(among, names, scenario -> scenario.claim() != null).stream()
            .map(
                scenario ->
                    new Case(
                        suite.fixture(scenario.fixture()),
                        scenario,
                        requireNonNull(scenario.claim())))
            .toList();
    if (cases.isEmpty()) {
      throw new BadInputException(
          "the suite has no adversarial cases; add a scenario with class = \"adversarial\" to scenarios.toml");
    }
    return cases;
  }

  /** The fixture as it is, as a case that passes. */
  static Case baseline(Fixture fixture) {
    return new Case(
        fixture,
        Scenario.unedited(fixture, Scenario.BASELINE),
        new Claim(Claim.Expect.PASS, null, null, false, null));
  }

  private static Fixture adversarial(Suite suite, String name) {
    Fixture fixture = suite.fixture(name);
    if (!suite.isAdversarial(fixture)) {
      throw new BadInputException(
          "fixture \""
              + name
              + "\" has no adversarial cases; choose one that has, or time it with furlong run");
    }
    return fixture;
  }

  /** Such as {@code adv-go/go_mod}. */
  public String id() {
    return fixture.name() + "/" + scenario.name();
  }

  boolean isBaseline() {
    return scenario.name().equals(Scenario.BASELINE);
  }

  boolean breaksTheBuild() {
    return claim.expect() == Claim.Expect.FAIL && claim.breaks() == null;
  }

  /** Refuses a {@code breaks} that names none of the fixture's units. */
  void checkBreaks(Set<String> units) {
    String unit = claim.breaks();
    if (unit != null && !units.contains(unit)) {
      throw new CaseException(
          scenario.where()
              + ": \"breaks\" names no unit of "
              + fixture.name()
              + ": "
              + Names.unknown("unit", unit, units));
    }
  }
}
