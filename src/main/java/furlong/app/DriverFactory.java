package furlong.app;

import furlong.engine.BatchContext;
import furlong.engine.Driver;
import furlong.model.Arm;
import furlong.model.Machine;
import furlong.support.process.Environment;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;

/** All that the commands need of one driver. {@link #all} is the only list of them. */
interface DriverFactory {
  boolean serves(Machine machine);

  /** The arm at the price that it would be billed at today. */
  default Arm quote(Arm arm) throws IOException, InterruptedException {
    return arm;
  }

  /** The one driver of all the batch's arms that it serves. */
  Driver open(BatchContext batch);

  /** What would stop the arm, each with its remedy. It changes nothing and uses no network. */
  List<String> missing(Arm arm) throws IOException, InterruptedException;

  /** Removes the leftovers that no journal knows of, and gives a line for each thing found. */
  List<String> sweep(Cleaner.Request request, Predicate<String> batchIsLive)
      throws IOException, InterruptedException;

  static List<DriverFactory> all(Environment environment) {
    return List.of(new ShellDriverFactory(environment), new GitHubDriverFactory(environment));
  }

  static DriverFactory serving(Arm arm, List<DriverFactory> all) {
    return all.stream().filter(factory -> factory.serves(arm.machine())).findFirst().orElseThrow();
  }
}
