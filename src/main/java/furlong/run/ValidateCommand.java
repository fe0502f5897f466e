package furlong.run;

import furlong.suite.SuiteOption;
import furlong.support.command.Action;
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
    SuiteValidation valid = SuiteValidation.of(suiteOption.location(environment), environment);

    if (!valid.staleWorkflows().isEmpty()) {
      valid.staleWorkflows().forEach(environment.err()::println);
      return FAILED;
    }

    environment
        .out()
        .println(
            "The suite is valid. Fixtures: "
                + valid.fixtures()
                + "; scenarios: "
                + valid.scenarios()
                + "; arms: "
                + valid.arms()
                + ".");
    List<String> unfetched = valid.unfetched();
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
