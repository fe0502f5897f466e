package furlong.forecast;

import furlong.compare.analysis.Analysis;
import furlong.forecast.analysis.BillParts;
import furlong.forecast.analysis.Forecast;
import furlong.forecast.analysis.Forecaster;
import furlong.history.BillingOptions;
import furlong.history.OwnHistory;
import furlong.history.OwnTerms;
import furlong.history.analysis.Billing;
import furlong.history.analysis.History;
import furlong.ledger.FilterOptions;
import furlong.ledger.Ledger;
import furlong.ledger.StoreOption;
import furlong.ledger.results.PastRaces;
import furlong.model.Filter;
import furlong.model.Results;
import furlong.output.ReportOptions;
import furlong.support.command.Action;
import furlong.support.input.BadInputException;
import furlong.support.input.Names;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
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
    OwnTerms terms = billing.terms();
    Ledger ledger = store.toRead(environment);
    Billing prices = terms.billing(environment);
    List<List<Results>> races = PastRaces.read(raceFiles, environment);
    List<String> runners = runners(prices, races);
    History history = OwnHistory.read(ledger, filter, prices, false, environment).history();
    Forecast forecast = new Forecaster(history, races).forecast(runners);
    report.write(
        new ForecastReport(forecast, by == null ? null : BillParts.of(history, by)), environment);
    return 0;
  }

  /** The runners that {@code --arms} names, each of which must have a price or have been raced. */
  private List<String> runners(Billing prices, List<List<Results>> races) {
    List<String> wanted =
        armNames.stream().map(String::strip).filter(name -> !name.isEmpty()).toList();
    List<String> known =
        Stream.concat(
                prices.runners().stream(),
                races.stream().flatMap(race -> Analysis.arms(race).stream()))
            .distinct()
            .toList();
    for (String name : wanted) {
      if (known.stream().noneMatch(name::equalsIgnoreCase)
          && prices.named(name, null).price() == null) {
        throw new BadInputException("--arms: " + Names.unknown("runner", name, known));
      }
    }
    return wanted;
  }
}
