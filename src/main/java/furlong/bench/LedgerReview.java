package furlong.bench;

import furlong.bench.analysis.LedgerSummary;
import furlong.bench.analysis.Policy;
import furlong.bench.analysis.Summarizer;
import furlong.ledger.Ledger;
import furlong.model.Filter;
import furlong.output.Report;
import furlong.suite.BundledNames;
import furlong.support.process.Environment;
import java.io.IOException;
import java.time.Instant;

/**
 * Sums a ledger up, or holds it to a policy.
 *
 * @param published whether to replace all that could identify the user
 */
record LedgerReview(Ledger ledger, Filter filter, Instant now, boolean published) {
  record Checked(Report report, boolean passed) {}

  Report report(int minSamples, Environment environment) throws IOException, InterruptedException {
    return shown(
        BenchOutput.report(
            summary(new Summarizer(filter), environment), minSamples, ledger.path(), now));
  }

  Checked check(Policy policy, Environment environment) throws IOException, InterruptedException {
    LedgerSummary summary = summary(Summarizer.byRepository(filter), environment);
    return new Checked(shown(BenchOutput.check(summary, policy)), policy.passes(summary));
  }

  private LedgerSummary summary(Summarizer summarizer, Environment environment)
      throws IOException, InterruptedException {
    ledger.read(summarizer);
    LedgerSummary summary = summarizer.finish();
    return published ? PublicBench.anonymous(summary, BundledNames.of(environment)) : summary;
  }

  private Report shown(BenchOutput output) {
    return published ? output.published() : output;
  }
}
