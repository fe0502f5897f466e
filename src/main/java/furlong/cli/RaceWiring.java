package furlong.cli;

import furlong.driver.github.GitHubDriver;
import furlong.driver.github.race.PushTrigger;
import furlong.engine.BatchContext;
import furlong.engine.Driver;
import furlong.engine.Plan;
import furlong.engine.UserWorkflow;
import furlong.model.Results;
import furlong.store.results.ResultFile;
import furlong.support.process.Disk;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Path;

/** How the commands reach the driver that races a user's workflow. */
final class RaceWiring {
  private RaceWiring() {}

  static Driver driver(BatchContext context) {
    return new GitHubDriver(
        context, new PushTrigger(context, (UserWorkflow) context.work().workloads().get(0)));
  }

  /** Keeps a race of runners where {@code forecast} looks for measured ratios. */
  static void finished(String batch, Plan plan, Results results, Environment environment)
      throws IOException {
    if (plan.work().workloads().get(0) instanceof UserWorkflow workflow
        && !workflow.edit()
        && !results.runs().isEmpty()) {
      Path directory = Disk.privateDirectory(environment.stateDirectory().resolve("races"));
      Disk.write(directory.resolve(batch + ".json"), true, out -> ResultFile.write(results, out));
    }
  }
}
