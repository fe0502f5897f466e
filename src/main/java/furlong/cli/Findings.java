package furlong.cli;

import furlong.analysis.comparison.Stopping;
import furlong.batch.StoppingRule;
import furlong.observation.Design;
import furlong.observation.Results;
import furlong.process.Environment;
import furlong.report.comparison.ComparisonReport;
import java.io.IOException;

/** How batches reach the analysis. */
final class Findings {
  private Findings() {}

  static StoppingRule stoppingRule(Design design) {
    return Stopping.of(design)::settled;
  }

  static void print(Results results, ReportOptions report, Environment environment)
      throws IOException {
    report.write(ComparisonReport.of(results), environment);
  }
}
