package furlong.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.util.RawValue;
import furlong.analysis.summary.LedgerSummary;
import furlong.analysis.summary.Summarizer;
import furlong.model.Filter;
import furlong.report.BundledNames;
import furlong.report.Document;
import furlong.report.Format;
import furlong.report.Report;
import furlong.report.Sheet;
import furlong.report.history.PublicBench;
import furlong.store.ledger.Ledger;
import furlong.support.process.Disk;
import furlong.support.process.Environment;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Function;
import java.util.function.Supplier;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/**
 * What {@code bench report} and {@code bench check} share: which records, and how to print them.
 */
final class SummaryOptions {
  @Mixin private StoreOption store = new StoreOption();
  @Mixin private FilterOptions filters = new FilterOptions();
  @Mixin private ReportOptions report = new ReportOptions();

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(names = "--json", description = "Print crabbox's JSON. The same as --format json.")
  private boolean json;

  @Option(
      names = "--public",
      description =
          "Leave out or rename all that could identify you, for output that anyone may read.")
  private boolean forPublic;

  /** A summary, with where and when it was made. */
  record Made(LedgerSummary summary, Path store, Instant now) {}

  Made summarize(Function<Filter, Summarizer> grouping, Environment environment)
      throws IOException, InterruptedException {
    Instant now = environment.pacer().now();
    Summarizer summarizer = grouping.apply(filters.filter(now));
    report.check(environment);
    Ledger ledger = store.toRead(environment);
    ledger.read(summarizer);
    LedgerSummary summary = summarizer.finish();
    return new Made(
        forPublic ? PublicBench.anonymous(summary, BundledNames.of(environment)) : summary,
        ledger.path(),
        now);
  }

  /**
   * On standard output, the JSON is written as it is made, and with no object mapper, which is slow
   * to load.
   */
  void print(
      Supplier<Document> document,
      Supplier<Sheet> sheet,
      Disk.Content crabboxJson,
      Environment environment)
      throws IOException {
    ReportOptions chosen = json ? report.as(Format.JSON) : report;
    Disk.Content line =
        forPublic ? out -> PublicBench.project(text(crabboxJson), out) : crabboxJson;
    if (chosen.format() == Format.JSON
        && !command.commandLine().getParseResult().hasMatchedOption("--out")) {
      line.writeTo(environment.out());
      return;
    }
    String raw = chosen.format() == Format.JSON ? text(line).strip() : "";
    chosen.write(
        new Report() {
          @Override
          public Document document(Format format) {
            return document.get();
          }

          @Override
          public Object json() {
            return new RawValue(raw);
          }

          @Override
          public Sheet sheet() {
            return sheet.get();
          }
        },
        environment);
  }

  private static String text(Disk.Content content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    content.writeTo(bytes);
    return bytes.toString(UTF_8);
  }
}
