package furlong.cli;

import furlong.batch.Plan;
import furlong.batch.Recorder;
import furlong.observation.Results;
import furlong.process.Environment;
import java.io.IOException;

/** How batches and comparisons reach a ledger. */
final class LedgerWiring {
  private LedgerWiring() {}

  @SuppressWarnings("DoNotCallSuggester")
  static Recorder recorder(String batch, Plan plan, Environment environment) throws IOException {
    throw new UnsupportedOperationException();
  }

  @SuppressWarnings("DoNotCallSuggester")
  static void summarize(Plan plan, Results results, Environment environment) {
    throw new UnsupportedOperationException();
  }
}
