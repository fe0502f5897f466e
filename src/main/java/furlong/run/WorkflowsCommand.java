package furlong.run;

import furlong.machines.scaffold.SuiteWorkflowFiles;
import furlong.suite.Suite;
import furlong.suite.SuiteOption;
import furlong.support.command.Action;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Checks or writes a suite's GitHub workflows. */
@Command(
    name = "workflows",
    description = {
      "Check that the suite has an up-to-date GitHub workflow for each runner, or write them.",
      "Without --write it exits 1 if a file is stale."
    },
    footerHeading = "%nExamples:%n",
    footer = {"  furlong workflows --write", "  furlong workflows --suite ../bench"})
public final class WorkflowsCommand implements Action {
  @Option(
      names = "--write",
      description = "Write the files, and remove those of arms that are gone.")
  private boolean write;

  @Mixin private SuiteOption suiteOption;

  @Override
  public int run(Environment environment) throws IOException {
    Suite suite = suiteOption.load(environment);
    if (suite.location().bundled()) {
      throw new BadInputException(
          "workflows belong to a suite of your own, and there is no fixtures.toml here; give --suite DIR, or make one with: furlong init DIR");
    }
    SuiteWorkflowFiles files = new SuiteWorkflowFiles(suite);

    if (write) {
      for (SuiteWorkflowFiles.Difference fixed : files.write()) {
        String verb = fixed.kind() == SuiteWorkflowFiles.Kind.OBSOLETE ? "Removed " : "Wrote ";
        environment.out().println(verb + suite.location().prefix() + fixed.path());
      }
    }
    List<String> problems = files.problems();
    if (!problems.isEmpty()) {
      problems.forEach(environment.err()::println);
      return FAILED;
    }
    environment
        .out()
        .println(
            files.count() == 0
                ? "The suite needs no workflow. That takes a fixture that is not adversarial, and a github arm in arms.toml or a default runner in pricing.toml."
                : "Workflows up to date: " + files.count() + ".");
    return 0;
  }
}
