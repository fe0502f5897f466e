package furlong.cli;

import furlong.backend.Backend;
import furlong.backend.BatchContext;
import furlong.backend.cloud.Clouds;
import furlong.backend.cloud.LeaseBook;
import furlong.backend.shell.Requirements;
import furlong.backend.shell.ShellBackend;
import furlong.process.Environment;
import furlong.suite.Arm;
import furlong.suite.Arms;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;

/** Connects the commands to local, SSH and cloud arms. */
final class ShellWiring {
  private ShellWiring() {}

  static Backend backend(BatchContext context) {
    return new ShellBackend(context);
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
      for (String warning : new LeaseBook(environment).warnings()) {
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
