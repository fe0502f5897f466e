package furlong.bench;

import furlong.bench.analysis.LedgerSummary;
import furlong.bench.analysis.Summarizer;
import furlong.ledger.FilterOptions;
import furlong.ledger.Ledger;
import furlong.ledger.StoreOption;
import furlong.model.Filter;
import furlong.output.Format;
import furlong.output.Report;
import furlong.output.ReportOptions;
import furlong.suite.RunnerLabels;
import furlong.support.process.Environment;
import java.io.IOException;
import java.time.Instant;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * What {@code bench report} and {@code bench check} share: which records, and how to print them.
 */
final class SummaryOptions {
  @Mixin private StoreOption store = new StoreOption();
  @Mixin private FilterOptions filters = new FilterOptions();
  @Mixin private ReportOptions report = new ReportOptions();

  @Option(names = "--json", description = "Print crabbox's JSON. The same as --format json.")
  private boolean json;

  @Option(
      names = "--public",
      description =
          "Leave out or rename all that could identify you, for output that anyone may read.")
  private boolean forPublic;

  /**
   * A ledger's summary, and where and when it was read.
   *
   * @param storePath empty in a public report
   */
  record Summarized(LedgerSummary summary, String storePath, Instant at) {}

  /**
   * Reads the ledger, and sums up the records that the filters choose. For a gate, each repository
   * is apart.
   */
  Summarized summarize(boolean forCheck, Environment environment)
      throws IOException, InterruptedException {
    Instant now = environment.pacer().now();
    Filter filter = filters.filter(now);
    report.check(environment);
    Ledger ledger = store.toRead(environment);
    PublicBench publication = forPublic ? new PublicBench(RunnerLabels.of(environment)) : null;
    Summarizer summarizer =
        new Summarizer(
            filter, forCheck, now, publication == null ? record -> record : publication::of);
    ledger.readTimings(filter, forCheck, summarizer);
    LedgerSummary summary = summarizer.finish();
    return publication == null
        ? new Summarized(summary, ledger.path().toString(), now)
        : new Summarized(summary.withFilter(publication.of(filter)), "", now);
  }

  void print(Report made, Environment environment) throws IOException {
    (json ? report.as(Format.JSON) : report).write(made, environment);
  }
}
