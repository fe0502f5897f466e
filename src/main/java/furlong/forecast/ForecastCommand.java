package furlong.forecast;

import furlong.forecast.analysis.BillParts;
import furlong.history.BillingOptions;
import furlong.ledger.FilterOptions;
import furlong.ledger.StoreOption;
import furlong.model.Filter;
import furlong.output.ReportOptions;
import furlong.support.command.Action;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prices the imported history on other runners. */
@Command(
    name = "forecast",
    description =
        "Show the monthly bill of the imported jobs, and the bill and the pull requests' wait on other runners.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  furlong import && furlong forecast",
      "  furlong forecast --by workflow --free-minutes 3000",
      "  furlong forecast --arms ubicloud-standard-2 --out forecast.html"
    })
public final class ForecastCommand implements Action {
  @Mixin private StoreOption store = new StoreOption();
  @Mixin private FilterOptions filters = new FilterOptions();
  @Mixin private BillingOptions billing = new BillingOptions();
  @Mixin private ReportOptions report = new ReportOptions();

  @Option(
      names = {"--arms", "--arm"},
      split = ",",
      paramLabel = "ARM",
      description = "The runners to move to. Default: all that some job can move to.")
  private List<String> armNames = new ArrayList<>();

  @Option(
      names = "--race",
      paramLabel = "FILE",
      description =
          "A result file of `race` from elsewhere. Races run by this user are always read.")
  private List<Path> raceFiles = new ArrayList<>();

  @Option(
      names = "--by",
      paramLabel = "WHAT",
      description = "Break today's bill down by workflow, job, runner, event or branch.")
  private BillParts.@Nullable By by;

  @Override
  public int run(Environment environment) throws IOException, InterruptedException {
    Filter filter = filters.filter(environment.pacer().now());
    report.check(environment);
    Forecasting forecasting = new Forecasting(billing.terms(), armNames, raceFiles, by);
    report.write(forecasting.forecast(store.toRead(environment), filter, environment), environment);
    return 0;
  }
}
