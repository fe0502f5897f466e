package furlong.compare.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.model.RaceFacts;
import furlong.model.Results;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which earlier batches of a race count beside its newest. */
class RacePoolTest {
  private static final LocalDate TODAY = LocalDate.of(2026, 10, 15);

  @ParameterizedTest
  @CsvSource({
    // The earlier batch's age in days, commit, baseline's time, ratio and failed rounds; whether it
    // is pooled.
    "1, a, 600, 0.8, 0, true",
    "30, b, 700, 0.85, 0, true",
    "31, a, 600, 0.8, 0, false",
    "1, b, 1200, 0.8, 0, false",
    "1, a, 600, 0.4, 0, false",
    "1, a, 600, 1.4, 0, false",
    "1, a, 600, 0.8, 1, true",
    "1, a, 600, 0.8, 5, false",
    "1, b, 600, 0.8, 1, false"
  })
  void onlyARecentBatchOfTheSameWorkThatAgreesIsPooled(
      int age, String commit, int seconds, double ratio, int failures, boolean pooled) {
    Results earlier = race(age, commit, seconds, ratio, failures);

    assertThat(RacePool.with(race(0, "a", 600, 0.8, 0), List.of(earlier)))
        .isEqualTo(pooled ? List.of(earlier) : List.of());
  }

  @Test
  void aBatchThatKeptOtherJobsIsNotPooled() {
    Results earlier =
        race(1, "a", 600, 0.8, 0)
            .withRace(RaceFacts.NONE.withKept(List.of(new RaceFacts.Kept("arm", "lint"))));

    assertThat(RacePool.with(race(0, "a", 600, 0.8, 0), List.of(earlier))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    // The rounds' time, the first run's, the history's median and its slow end; whether the rounds
    // are trusted.
    "40, 600, , , false",
    "200, 600, , , true",
    "40, 600, 45, 60, true",
    "40, 40, 600, 700, false",
    "600, 600, 40, 60, false",
    "600, 600, 40, 650, true",
    "2, 11, , , true"
  })
  void theBaselineIsHeldAgainstItsHistoryOrElseItsFirstRun(
      int seconds, Long first, @Nullable Long usual, @Nullable Long slow, boolean trusted) {
    Results results =
        race(0, "a", seconds, 0.5, 0)
            .withRace(
                RaceFacts.NONE.withControls(
                    List.of(new RaceFacts.Control("test", List.of(), first, usual, slow))));

    assertThat(Analysis.of(List.of(results), Question.AS_DESIGNED).cells())
        .hasSize(2)
        .allMatch(cell -> (cell.pick() != null) == trusted);
  }

  private static Results race(int age, String commit, int seconds, double ratio, int failures) {
    List<Measurement> runs = new ArrayList<>();
    for (int round = 1; round <= 6; round++) {
      for (String job : List.of("workflow", "test")) {
        runs.add(run("today", job, round, seconds, true));
        runs.add(
            run("arm", job, round, seconds * ratio * (1 + round % 3 * 0.01), round > failures));
      }
    }
    return new Results(
        TODAY.minusDays(age),
        "race",
        new Results.Source("furlong", "1", "acme/shop", commit),
        null,
        List.of(),
        runs);
  }

  private static Measurement run(
      String arm, String job, int round, double seconds, boolean passed) {
    return Measurement.builder(arm, "CI", job, round)
        .host(arm)
        .outcome(passed ? Outcome.SUCCESS : Outcome.FAILURE)
        .addTimes(Measure.TOTAL, Duration.ofMillis(Math.round(seconds * 1000)))
        .build();
  }
}
