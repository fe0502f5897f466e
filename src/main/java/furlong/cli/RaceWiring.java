package furlong.cli;

import furlong.backend.Backend;
import furlong.backend.BatchContext;
import furlong.batch.Plan;
import furlong.observation.Results;
import furlong.process.Environment;
import java.io.IOException;

/** How the commands reach the backend that races a user's workflow. */
final class RaceWiring {
  private RaceWiring() {}

  @SuppressWarnings("DoNotCallSuggester")
  static Backend backend(BatchContext context) {
    throw new UnsupportedOperationException();
  }

  @SuppressWarnings("DoNotCallSuggester")
  static void finished(String batch, Plan plan, Results results, Environment environment)
      throws IOException {
    throw new UnsupportedOperationException();
  }
}
