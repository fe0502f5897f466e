package furlong.bench;

import furlong.ledger.FilterOptions;
import furlong.ledger.StoreOption;
import furlong.model.Filter;
import furlong.output.Format;
import furlong.output.Report;
import furlong.output.ReportOptions;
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

  LedgerReview review(Environment environment) {
    Instant now = environment.pacer().now();
    Filter filter = filters.filter(now);
    report.check(environment);
    return new LedgerReview(store.toRead(environment), filter, now, forPublic);
  }

  void print(Report made, Environment environment) throws IOException {
    (json ? report.as(Format.JSON) : report).write(made, environment);
  }
}
