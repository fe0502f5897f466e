package furlong.suite;

import furlong.support.input.BadInputException;
import furlong.support.input.Problems;
import java.io.IOException;
import java.util.List;

/** Checks that need a fixture's files. None of them uses the network. */
public final class SuiteCheck {
  private SuiteCheck() {}

  /** Tries the edits of each scenario whose fixture's files are at hand. */
  public static void edits(Suite suite, List<Scenario> scenarios, Problems problems)
      throws IOException, InterruptedException {
    for (Scenario scenario : scenarios) {
      Fixture fixture = suite.fixture(scenario.fixture());
      suite.sourceProblem(fixture).ifPresent(problems::add);
      try {
        if (suite.isAtHand(fixture)) {
          suite.tree(fixture, scenario);
        }
      } catch (BadInputException e) {
        problems.add(String.valueOf(e.getMessage()));
      }
    }
  }

  /** Checks every fixture and scenario, and that an adversarial fixture has what its cases need. */
  public static void all(Suite suite, Problems problems) throws IOException, InterruptedException {
    for (Fixture fixture : suite.fixtures()) {
      List<Scenario> scenarios = suite.scenarios(fixture);
      edits(suite, scenarios, problems);
      boolean breaksUnits =
          scenarios.stream()
              .anyMatch(scenario -> scenario.claim() != null && scenario.claim().breaks() != null);
      if (breaksUnits && (fixture.only() == null || fixture.except() == null)) {
        problems.add(
            fixture.where(),
            "fixture \""
                + fixture.name()
                + "\" has cases that break a unit; add the commands \"only\" and \"except\" that prove them");
      }
    }
  }
}
