package furlong.machines;

import furlong.batch.BatchContext;
import furlong.batch.DriverFactory;
import furlong.machines.github.GitHubDriver;
import furlong.support.process.Environment;
import java.util.List;
import java.util.function.Function;

/** The only list of the drivers. */
public final class Machines {
  private Machines() {}

  /** The drivers of commands and of a suite's cells. */
  public static List<DriverFactory> drivers(Environment environment) {
    return drivers(environment, GitHubDriver::dispatching);
  }

  /** The drivers for a feature that starts its runs on GitHub in a way of its own. */
  public static List<DriverFactory> drivers(
      Environment environment, Function<BatchContext, GitHubDriver> onGitHub) {
    return List.of(
        new ShellDriverFactory(environment), new GitHubDriverFactory(environment, onGitHub));
  }
}
