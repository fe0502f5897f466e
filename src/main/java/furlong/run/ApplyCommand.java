package furlong.run;

import furlong.suite.Fixture;
import furlong.suite.Scenario;
import furlong.suite.Suite;
import furlong.suite.SuiteOption;
import furlong.suite.WorkingCopy;
import furlong.support.command.Action;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Gives another system the very files that Furlong's arms get. */
@Command(
    name = "apply",
    description = "Make a scenario's edits in a copy of a fixture: all of them, or none.",
    footerHeading = "%nExamples:%n",
    footer = "  furlong apply --fixture sample --scenario leaf --dir copy")
public final class ApplyCommand implements Action {
  @Option(names = "--fixture", required = true, paramLabel = "F", description = "The fixture.")
  private String fixtureName;

  @Option(names = "--scenario", required = true, paramLabel = "S", description = "The scenario.")
  private String scenarioName;

  @Option(
      names = "--dir",
      required = true,
      paramLabel = "DIR",
      description = "A copy of the fixture; it is made first if DIR is absent or empty.")
  private Path directory;

  @Mixin private SuiteOption suiteOption;

  @Override
  public int run(Environment environment) throws IOException, InterruptedException {
    Suite suite = suiteOption.load(environment);
    Fixture fixture = suite.fixture(fixtureName);
    Scenario scenario = suite.scenario(fixture, scenarioName);
    Path target = environment.resolve(directory).normalize();
    if (Files.exists(target) && !Files.isDirectory(target)) {
      throw new BadInputException(directory + " is a file; give --dir a directory");
    }
    if (Files.exists(target)
        && suite.isVendored(fixture)
        && Files.isSameFile(target, suite.directoryOf(fixture))) {
      throw new BadInputException(
          directory + " is the fixture itself; give --dir a copy, or a new directory");
    }
    WorkingCopy copy = new WorkingCopy(target);
    if (copy.isEmpty()) {
      copy.fill(suite.tree(fixture, scenario));
    } else {
      copy.edit(scenario.edits());
    }

    environment
        .err()
        .println("Applied " + scenario.fixture() + "/" + scenario.name() + " in " + directory);
    return 0;
  }
}
