package furlong.testing;

import furlong.audit.example.MadeUpRun;
import furlong.ledger.results.ResultFile;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.model.RaceFacts;
import furlong.model.Results;
import furlong.support.process.Disk;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/**
 * Twelve rounds of one job of {@code CI}, which takes ten minutes on the baseline. The race counts
 * only for a history in which the job takes about as long.
 *
 * @param percent its time on the other arm, give or take one, where that on the baseline is 100
 */
public record MadeUpRace(String job, String baseline, String arm, int percent, Outcome outcome) {

  /** Puts its results among the user's own races. */
  public void save(Cli user, String name, String... actions) throws IOException {
    List<Measurement> runs = new ArrayList<>();
    for (int round = 1; round <= 12; round++) {
      runs.add(attempt(baseline, round, 100, Outcome.SUCCESS));
      runs.add(attempt(arm, round, percent + round % 3 - 1, outcome));
    }
    Results results =
        new Results(
            LocalDate.of(2026, 11, 20),
            "race",
            new Results.Source("furlong", "1", MadeUpRun.REPOSITORY, "abc"),
            null,
            List.of(),
            runs,
            List.of(),
            RaceFacts.NONE.withActions(List.of(actions)));
    Disk.write(
        user.home().resolve("state/furlong/races/" + name + ".json"),
        false,
        out -> ResultFile.write(results, out));
  }

  private Measurement attempt(String on, int round, int share, Outcome ended) {
    return Measurement.builder(on, "CI", job, round)
        .outcome(ended)
        .addTimes(Measure.QUEUE, Duration.ofSeconds(5))
        .addTimes(Measure.TOTAL, Duration.ofSeconds(5 + 6L * share))
        .build();
  }
}
