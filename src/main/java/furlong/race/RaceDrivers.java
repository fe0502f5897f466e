package furlong.race;

import furlong.batch.DriverFactory;
import furlong.machines.Machines;
import furlong.machines.github.GitHubDriver;
import furlong.support.process.Environment;
import java.util.List;

/** The drivers of any batch that may be a race, whose runs are started by a push. */
public final class RaceDrivers {
  private RaceDrivers() {}

  public static List<DriverFactory> all(Environment environment) {
    return Machines.drivers(
        environment,
        batch ->
            batch
                .work()
                .task()
                .match(
                    cells -> GitHubDriver.dispatching(batch),
                    command -> GitHubDriver.dispatching(batch),
                    compared -> GitHubDriver.dispatching(batch),
                    workflow -> new GitHubDriver(batch, new PushTrigger(batch, workflow))));
  }
}
