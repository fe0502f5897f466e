package furlong.cli;

import furlong.batch.StoppingRule;
import furlong.observation.Design;
import furlong.observation.Results;
import furlong.process.Environment;
import java.io.IOException;

/** How batches reach the analysis. */
final class Findings {
  private Findings() {}

  @SuppressWarnings("DoNotCallSuggester")
  static StoppingRule stoppingRule(Design design) {
    throw new UnsupportedOperationException();
  }

  @SuppressWarnings("DoNotCallSuggester")
  static void print(Results results, ReportOptions report, Environment environment)
      throws IOException {}
}
