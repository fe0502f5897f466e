package furlong.cli;

import furlong.driver.cloud.Clouds;
import furlong.driver.cloud.LeaseJournal;
import furlong.driver.shell.Requirements;
import furlong.driver.shell.ShellDriver;
import furlong.engine.BatchContext;
import furlong.engine.Driver;
import furlong.model.Arm;
import furlong.suite.Arms;
import furlong.support.process.Environment;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;

/** Connects the commands to local, SSH and cloud arms. */
final class ShellWiring {
  private ShellWiring() {}

  static Driver driver(BatchContext context) {
    return new ShellDriver(context);
  }

  /** Removes the leftovers that no journal knows of, and gives a line for each. */
  static List<String> sweep(
      Environment environment, Arms arms, Predicate<String> batchIsLive, boolean dryRun)
      throws IOException, InterruptedException {
    return Clouds.sweep(environment, arms.all(), batchIsLive, dryRun);
  }

  /** Warns of each leased machine that may still be running. */
  static void warnOfOpenLeases(Environment environment) {
    try {
      for (String warning : new LeaseJournal(environment).warnings()) {
        environment.err().println(warning);
      }
    } catch (IOException e) {
      environment.err().println("warning: a lease may still be open: " + e.getMessage());
    }
  }

  /** What is missing for this arm, each with its remedy. It changes nothing and uses no network. */
  static List<String> diagnose(Environment environment, Arm arm)
      throws IOException, InterruptedException {
    return Requirements.missing(environment, arm);
  }
}
