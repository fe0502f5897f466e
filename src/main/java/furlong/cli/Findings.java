package furlong.cli;

import furlong.analysis.comparison.Stopping;
import furlong.engine.StoppingRule;
import furlong.model.Design;
import furlong.model.Results;
import furlong.report.comparison.ComparisonReport;
import furlong.support.process.Environment;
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
