package furlong.forecast;

import furlong.compare.analysis.Analysis;
import furlong.forecast.analysis.BillParts;
import furlong.forecast.analysis.EditForecast;
import furlong.forecast.analysis.Forecaster;
import furlong.history.BillingOptions;
import furlong.history.OwnHistory;
import furlong.history.analysis.Billing;
import furlong.history.analysis.History;
import furlong.history.analysis.RaceEvidence;
import furlong.ledger.FilterOptions;
import furlong.ledger.StoreOption;
import furlong.ledger.results.PastRaces;
import furlong.model.Filter;
import furlong.model.Results;
import furlong.output.ReportOptions;
import furlong.output.Text;
import furlong.replay.Replay;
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

/** Prices the imported history after an edit, or on other runners. */
@Command(
    name = "forecast",
    description =
        "Show the monthly bill and the wait of the imported jobs, and what an edit to the workflows or another runner would do to them.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  furlong import && furlong forecast",
      "  furlong forecast --refs HEAD,.",
      "  furlong forecast --refs origin/main,HEAD --fail-if worse",
      "  furlong forecast --by workflow --free-minutes 3000",
      "  furlong forecast --arms ubicloud-standard-2 --out forecast.html"
    })
public final class ForecastCommand implements Action {
  @Mixin private EditOptions edit = new EditOptions();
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
    Double margin = edit.gateMargin();
    EditOptions.Versions versions = edit.read(environment).orElse(null);
    if (versions != null && (by != null || !armNames.isEmpty())) {
      throw new BadInputException(
          "--by and --arms are for today's workflows; leave them out with --refs or --patch");
    }
    Billing prices = billing.terms().billing(environment);
    List<List<Results>> races = PastRaces.read(raceFiles, environment);
    List<String> runners = runners(prices, races);
    History history =
        OwnHistory.read(
                new OwnHistory.Request(
                    store.toRead(environment),
                    filter,
                    prices,
                    versions != null,
                    versions == null ? null : versions.before(),
                    (kind, name) -> name),
                environment)
            .history();
    Replay replay = new Replay(history, new RaceEvidence(races, history.billing()));
    if (versions == null) {
      report.write(
          new ForecastReport(
              new Forecaster(replay).forecast(runners),
              by == null ? null : BillParts.of(history, by)),
          environment);
      return 0;
    }
    if (history.checkout().repository().isEmpty()) {
      throw new BadInputException(
          "the ledger has no imported job of this checkout's repository to replay; add them with `furlong import`");
    }
    EditReport forecast = new EditReport(EditForecast.of(replay, versions.after()), margin);
    report.write(forecast, environment);
    if (forecast.exitCode() != 0) {
      environment.err().println(Text.printable(forecast.verdict()));
    }
    return forecast.exitCode();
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
