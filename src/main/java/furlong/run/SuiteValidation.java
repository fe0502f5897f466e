package furlong.run;

import furlong.machines.scaffold.SuiteWorkflowFiles;
import furlong.suite.Fixture;
import furlong.suite.Selectors;
import furlong.suite.Suite;
import furlong.suite.SuiteCheck;
import furlong.suite.SuiteLocation;
import furlong.support.input.Problems;
import furlong.support.process.Environment;
import java.io.IOException;
import java.util.List;

/**
 * What a suite holds, once its files are found to be right.
 *
 * @param staleWorkflows a line for each workflow that is not as the suite would have it
 * @param unfetched the fixtures whose edits could not be tried
 */
record SuiteValidation(
    int fixtures, int scenarios, int arms, List<String> staleWorkflows, List<String> unfetched) {
  /** It works offline, and refuses a suite with all its problems at once. */
  static SuiteValidation of(SuiteLocation location, Environment environment)
      throws IOException, InterruptedException {
    Problems problems = new Problems();
    Suite suite = Suite.read(location, environment, problems);
    SuiteCheck.all(suite, problems);
    Selectors.read(suite, problems);
    if (suite.fixtures().isEmpty() && problems.isEmpty()) {
      problems.add(
          suite.location().prefix() + "fixtures.toml:1",
          "there is no fixture; add a [[fixture]] with a name and a test command");
    }
    problems.throwIfAny();

    return new SuiteValidation(
        suite.fixtures().size(),
        suite.fixtures().stream().mapToInt(fixture -> suite.scenarios(fixture).size()).sum(),
        suite.arms().all().size(),
        SuiteWorkflowFiles.areKeptAt(location)
            ? new SuiteWorkflowFiles(suite).problems()
            : List.of(),
        suite.fixtures().stream()
            .filter(fixture -> !suite.isAtHand(fixture))
            .map(Fixture::name)
            .toList());
  }
}
