package furlong.run;

import furlong.suite.Fixture;
import furlong.suite.Scenario;
import furlong.suite.Suite;
import furlong.suite.WorkingCopy;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Gives another system the very files that Furlong's arms get. */
final class ScenarioCopy {
  private ScenarioCopy() {}

  /**
   * Makes the scenario's edits in a copy of its fixture, which is made first if it is absent or
   * empty.
   */
  static Scenario make(
      Suite suite, String fixtureName, String scenarioName, Path directory, Environment environment)
      throws IOException, InterruptedException {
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
    return scenario;
  }
}
