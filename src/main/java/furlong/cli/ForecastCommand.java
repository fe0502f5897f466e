package furlong.cli;

import furlong.analysis.comparison.Analysis;
import furlong.analysis.forecast.Forecaster;
import furlong.analysis.forecast.PricedRunner;
import furlong.model.Arm;
import furlong.model.Machine;
import furlong.model.Results;
import furlong.report.history.ForecastReport;
import furlong.store.results.ResultFile;
import furlong.suite.Arms;
import furlong.support.input.BadInputException;
import furlong.support.input.Names;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prices the imported history on other runners. */
@Command(
    name = "forecast",
    description =
        "Price the jobs that `import` put in the ledger on other runners: the monthly bill and waiting time.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  furlong import && furlong forecast",
      "  furlong forecast --arms ubicloud-standard-2 --out forecast.html"
    })
final class ForecastCommand implements Action {
  @Mixin private StoreOption store = new StoreOption();
  @Mixin private FilterOptions filters = new FilterOptions();
  @Mixin private SuiteOption suite = new SuiteOption();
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

  @Override
  public int run(Environment environment) throws IOException, InterruptedException {
    Forecaster forecaster = new Forecaster(filters.filter(environment.pacer().now()));
    report.check(environment);
    Arms arms = suite.arms(environment);
    List<Results> races = races(environment);
    List<PricedRunner> runners = new ArrayList<>();
    for (Arm arm : arms.all()) {
      if (arm.kind() instanceof Machine.GitHub github) {
        List<String> labels =
            Stream.concat(github.labels().stream(), Stream.ofNullable(github.group())).toList();
        runners.add(new PricedRunner(arm.name(), labels, arm.price()));
      }
    }
    List<String> wanted = wanted(runners, races);
    store.toRead(environment).read(forecaster);
    report.write(new ForecastReport(forecaster.finish(runners, wanted, races)), environment);
    return 0;
  }

  private List<String> wanted(List<PricedRunner> runners, List<Results> races) {
    List<String> known =
        Stream.concat(runners.stream().map(PricedRunner::name), Analysis.arms(races).stream())
            .distinct()
            .toList();
    List<String> wanted =
        armNames.stream().map(String::strip).filter(name -> !name.isEmpty()).toList();
    for (String name : wanted) {
      if (known.stream().noneMatch(name::equalsIgnoreCase)) {
        throw new BadInputException("--arms: " + Names.unknown("runner", name, known));
      }
    }
    return wanted;
  }

  /** Oldest first, and the named files last, so that they count most. */
  private List<Results> races(Environment environment) throws IOException {
    List<Results> races = new ArrayList<>();
    Path own = environment.stateDirectory().resolve("races");
    if (Files.isDirectory(own)) {
      try (Stream<Path> files = Files.list(own)) {
        for (Path file :
            files.filter(path -> path.toString().endsWith(".json")).sorted().toList()) {
          races.add(ResultFile.read(file, file.toString()));
        }
      }
    }
    for (Path file : raceFiles) {
      races.add(ResultFile.read(environment.resolve(file), file.toString()));
    }
    return races;
  }
}
