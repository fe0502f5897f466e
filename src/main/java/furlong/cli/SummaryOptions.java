package furlong.cli;

import furlong.analysis.summary.LedgerSummary;
import furlong.analysis.summary.Summarizer;
import furlong.ledger.Ledger;
import furlong.process.Disk;
import furlong.process.Environment;
import furlong.report.Document;
import furlong.report.Reports;
import furlong.report.Screen;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Supplier;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * What {@code bench report} and {@code bench check} share: which records, and how to print them.
 */
final class SummaryOptions {
  @Mixin private StoreOption store = new StoreOption();
  @Mixin private FilterOptions filters = new FilterOptions();

  @Option(names = "--json", description = "Print crabbox's JSON.")
  private boolean json;

  /** A summary, with where and when it was made. */
  record Made(LedgerSummary summary, Path store, Instant now) {}

  Made summarize(Environment environment) throws IOException, InterruptedException {
    Instant now = environment.pacer().now();
    Summarizer summarizer = new Summarizer(filters.filter(now));
    Ledger ledger = store.toRead(environment);
    ledger.read(summarizer);
    return new Made(summarizer.finish(), ledger.path(), now);
  }

  void print(Supplier<Document> table, Disk.Content crabboxJson, Environment environment)
      throws IOException {
    if (json) {
      crabboxJson.writeTo(environment.out());
    } else {
      environment.out().print(Reports.text(table.get(), Screen.of(environment)));
    }
  }
}
