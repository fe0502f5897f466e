package furlong.testing;

import furlong.audit.example.MadeUpRun;
import furlong.ledger.results.ResultFile;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.model.Results;
import furlong.support.process.Disk;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/**
 * Twelve rounds of one job of {@code CI}, which takes 100 seconds on the baseline.
 *
 * @param seconds what it takes on the other arm, give or take one
 */
public record MadeUpRace(String job, String baseline, String arm, int seconds, Outcome outcome) {

  /** Puts its results among the user's own races. */
  public void save(Cli user, String name, String... notes) throws IOException {
    List<Measurement> runs = new ArrayList<>();
    for (int round = 1; round <= 12; round++) {
      runs.add(attempt(baseline, round, 100, Outcome.SUCCESS));
      runs.add(attempt(arm, round, seconds + round % 3 - 1, outcome));
    }
    Results results =
        new Results(
            LocalDate.of(2026, 11, 20),
            "race",
            new Results.Source("furlong", "1", MadeUpRun.REPOSITORY, "abc"),
            null,
            List.of(notes),
            runs);
    Disk.write(
        user.home().resolve("state/furlong/races/" + name + ".json"),
        false,
        out -> ResultFile.write(results, out));
  }

  private Measurement attempt(String on, int round, int time, Outcome ended) {
    return Measurement.builder(on, "CI", job, round)
        .outcome(ended)
        .addTimes(Measure.QUEUE, Duration.ofSeconds(5))
        .addTimes(Measure.TOTAL, Duration.ofSeconds(5L + time))
        .build();
  }
}
