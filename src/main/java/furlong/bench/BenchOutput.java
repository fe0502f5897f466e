package furlong.bench;

import furlong.bench.analysis.LedgerSummary;
import furlong.bench.analysis.Policy;
import furlong.output.Document;
import furlong.output.Report;
import furlong.output.Sheet;
import furlong.support.process.Disk;
import java.time.Instant;
import java.util.function.Supplier;

/**
 * What {@code bench report} or {@code bench check} prints. The JSON is crabbox's. It is streamed
 * without an object mapper, which is slow to load.
 */
record BenchOutput(
    Supplier<Document> forPeople, Supplier<Sheet> forSpreadsheets, Disk.Content crabboxJson)
    implements Report {
  static BenchOutput report(LedgerSummary summary, int minSamples, String store, Instant now) {
    return new BenchOutput(
        () -> BenchTables.report(summary, minSamples),
        () -> BenchSheets.report(summary, minSamples),
        out -> BenchJson.report(summary, minSamples, store, now, out));
  }

  static BenchOutput check(LedgerSummary summary, Policy policy) {
    return new BenchOutput(
        () -> BenchTables.check(summary, policy),
        () -> BenchSheets.check(summary, policy),
        out -> BenchJson.check(summary, policy, out));
  }

  @Override
  public Document document() {
    return forPeople.get();
  }

  @Override
  public Object json() {
    return crabboxJson;
  }

  @Override
  public Sheet sheet() {
    return forSpreadsheets.get();
  }
}
