package furlong.run;

import furlong.machines.scaffold.SuiteWorkflowFiles;
import furlong.suite.Fixture;
import furlong.suite.Selectors;
import furlong.suite.Suite;
import furlong.suite.SuiteCheck;
import furlong.suite.SuiteLocation;
import furlong.suite.SuiteOption;
import furlong.support.command.Action;
import furlong.support.input.Problems;
import furlong.support.process.Environment;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Finds all that is wrong with a suite. */
@Command(
    name = "validate",
    description =
        "Check a suite's fixtures, scenarios, prices, arms, selectors and workflows. It works offline.",
    footerHeading = "%nExamples:%n",
    footer = {"  furlong validate", "  furlong validate --suite ../bench"})
public final class ValidateCommand implements Action {
  @Mixin private SuiteOption suiteOption;

  @Override
  public int run(Environment environment) throws IOException, InterruptedException {
    SuiteLocation location = suiteOption.location(environment);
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

    List<String> staleWorkflows =
        SuiteWorkflowFiles.areKeptAt(location)
            ? new SuiteWorkflowFiles(suite).problems()
            : List.of();
    if (!staleWorkflows.isEmpty()) {
      staleWorkflows.forEach(environment.err()::println);
      return FAILED;
    }

    environment
        .out()
        .println(
            "The suite is valid. Fixtures: "
                + suite.fixtures().size()
                + "; scenarios: "
                + suite.fixtures().stream()
                    .mapToInt(fixture -> suite.scenarios(fixture).size())
                    .sum()
                + "; arms: "
                + suite.arms().all().size()
                + ".");
    List<String> unfetched =
        suite.fixtures().stream()
            .filter(fixture -> !suite.isAtHand(fixture))
            .map(Fixture::name)
            .toList();
    if (!unfetched.isEmpty()) {
      environment
          .out()
          .println(
              "Not checked, as their files are not fetched yet: whether the edits apply to "
                  + String.join(", ", unfetched)
                  + ".");
    }
    return 0;
  }
}
