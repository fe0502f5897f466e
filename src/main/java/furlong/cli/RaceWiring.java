package furlong.cli;

import furlong.backend.Backend;
import furlong.backend.BatchContext;
import furlong.backend.UserWorkflow;
import furlong.backend.github.race.RaceBackend;
import furlong.batch.Plan;
import furlong.observation.ResultFile;
import furlong.observation.Results;
import furlong.process.Disk;
import furlong.process.Environment;
import java.io.IOException;
import java.nio.file.Path;

/** How the commands reach the backend that races a user's workflow. */
final class RaceWiring {
  private RaceWiring() {}

  static Backend backend(BatchContext context) {
    return new RaceBackend(context);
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
