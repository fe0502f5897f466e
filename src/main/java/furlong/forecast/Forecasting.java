package furlong.forecast;

import furlong.compare.analysis.Analysis;
import furlong.forecast.analysis.BillParts;
import furlong.forecast.analysis.Forecaster;
import furlong.history.OwnHistory;
import furlong.history.OwnTerms;
import furlong.history.analysis.Billing;
import furlong.history.analysis.History;
import furlong.history.analysis.RaceEvidence;
import furlong.ledger.Ledger;
import furlong.ledger.results.PastRaces;
import furlong.model.Filter;
import furlong.model.Results;
import furlong.replay.Replay;
import furlong.support.input.BadInputException;
import furlong.support.input.Names;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Prices a ledger's imported jobs, today and on other runners.
 *
 * @param runners those to move to; if empty, all that some job can move to
 * @param raceFiles results of races beside the user's own
 * @param by how to break today's bill down, if the user chose
 */
record Forecasting(
    OwnTerms terms, List<String> runners, List<Path> raceFiles, BillParts.@Nullable By by) {
  ForecastReport forecast(Ledger ledger, Filter filter, Environment environment)
      throws IOException, InterruptedException {
    Billing billing = terms.billing(environment);
    List<List<Results>> races = PastRaces.read(raceFiles, environment);
    List<String> wanted =
        runners.stream().map(String::strip).filter(name -> !name.isEmpty()).toList();
    List<String> known =
        Stream.concat(
                billing.runners().stream(),
                races.stream().flatMap(race -> Analysis.arms(race).stream()))
            .distinct()
            .toList();
    for (String name : wanted) {
      if (known.stream().noneMatch(name::equalsIgnoreCase)
          && billing.named(name, null).price() == null) {
        throw new BadInputException("--arms: " + Names.unknown("runner", name, known));
      }
    }
    History history =
        OwnHistory.read(
                new OwnHistory.Request(ledger, filter, billing, false, null, (kind, name) -> name),
                environment)
            .history();
    return new ForecastReport(
        new Forecaster(new Replay(history, new RaceEvidence(races, history.billing())))
            .forecast(wanted),
        by == null ? null : BillParts.of(history, by));
  }
}
