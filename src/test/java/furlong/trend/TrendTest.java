package furlong.trend;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.ledger.Ledger;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.testing.Cli;
import furlong.testing.HistoryJob;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrendTest {
  private Cli cli;

  @BeforeEach
  void setUp(@TempDir Path home) {
    cli = new Cli(home);
  }

  @Test
  void namesTheCommitsTheSizeAndTheStepWhateverTheOrderOfRecords() throws Exception {
    Random random = new Random(1);
    HistoryJob.record(
        cli,
        IntStream.range(0, 100)
            .map(i -> 99 - i)
            .mapToObj(
                run ->
                    new HistoryJob("test", run)
                        .taking(run == 20 ? 5000 : (run < 70 ? 98 : 148) + random.nextInt(5))));

    JsonNode changes =
        cli.run("trend", "--format", "json").succeeds().json().at("/series/0/changes");

    assertThat(changes).hasSize(1);
    JsonNode change = changes.get(0);
    assertThat(change.get("commitBefore").asText()).isEqualTo(HistoryJob.commit(69));
    assertThat(change.get("commitAfter").asText()).isEqualTo(HistoryJob.commit(70));
    assertThat(change.get("at").asText()).isEqualTo("2026-11-03T22:00:00Z");
    assertThat(1.5).isBetween(change.get("low").asDouble(), change.get("high").asDouble());
    assertThat(change.get("moved").findValuesAsText("name")).containsExactly("Test");
    assertThat(cli.run("trend").succeeds().out()).contains("0000069..0000070", "slower", "▁", "█");
    assertThat(cli.run("trend", "--format", "html").succeeds().out())
        .contains("<svg", "0000069..0000070");
    assertThat(cli.run("trend", "--format", "markdown").succeeds().out()).contains("<details>");
    assertThat(cli.run("trend", "--format", "csv").succeeds().out())
        .hasLineCount(2)
        .contains(",slower,");
  }

  @Test
  void reRunsOfOldCommitsAreNoSlowdownEvenWhereTheFirstAttemptFailed() throws Exception {
    HistoryJob.record(
        cli,
        IntStream.range(0, 40)
            .mapToObj(
                run ->
                    new HistoryJob("test", run)
                        .taking((run < 20 ? 200 : 100) + run % 3)
                        .ending(run < 12 ? Outcome.FAILURE : Outcome.SUCCESS)));
    List<Measurement> again =
        IntStream.range(0, 20)
            .mapToObj(
                run ->
                    new HistoryJob("test", run)
                        .taking(200)
                        .record()
                        .with()
                        .job(null)
                        .endedAt(HistoryJob.START.plus(Duration.ofHours(50 + run)))
                        .build())
            .toList();
    new Ledger(cli.home().resolve("state/furlong/timings.jsonl"), warning -> {}).append(again);

    JsonNode series =
        cli.run("trend", "--fail-if", "slower", "--format", "json")
            .succeeds()
            .json()
            .at("/series/0");

    assertThat(series.get("runs").asInt()).isEqualTo(48);
    assertThat(series.get("changes").findValuesAsText("finding")).containsExactly("faster");
  }

  @Test
  void theSlowdownThatAddsMostMinutesLeadsAndOneOnARunnerLeftLongAgoIsRetired() throws Exception {
    HistoryJob.record(
        cli,
        IntStream.range(0, 80)
            .boxed()
            .flatMap(
                run ->
                    Stream.of(
                        new HistoryJob("label", 1000 + run).taking(run < 40 ? 16 : 40),
                        new HistoryJob("test", 1000 + run).taking(run < 40 ? 1000 : 1300),
                        new HistoryJob("old", run).on("retired").taking(run < 40 ? 1000 : 9000))));

    JsonNode series = cli.run("trend", "--format", "json").succeeds().json().get("series");

    assertThat(cli.run("trend").out())
        .contains("test")
        .containsPattern("^[^.]*test[^.]* got 30% slower");
    assertThat(series.findValuesAsText("retired")).containsExactly("false", "false", "true");
  }

  @Test
  void followsOnlySuccessesOnTheDefaultBranch() throws Exception {
    series(40, run -> 100);
    HistoryJob.record(
        cli,
        IntStream.range(40, 60)
            .mapToObj(run -> new HistoryJob("test", run).taking(300).branch("feature")));
    HistoryJob.record(
        cli,
        IntStream.range(60, 80)
            .mapToObj(run -> new HistoryJob("test", run).taking(5).ending(Outcome.FAILURE)));

    JsonNode trends = cli.run("trend", "--format", "json").succeeds().json();

    assertThat(trends.at("/series/0/changes")).isEmpty();
    assertThat(trends.at("/series/0/failures").asInt()).isEqualTo(20);
    assertThat(trends.at("/leftOut/otherBranches").asInt()).isEqualTo(20);
    assertThat(
            cli.run("trend", "--format", "json", "--branch", "feature")
                .json()
                .at("/series/0/levels/0/medianMs")
                .asInt())
        .isEqualTo(300_000);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "recent slowdown, 170, 200, 130, 1",
    "old slowdown, 50, 200, 130, 0",
    "slowdown that was fixed, 150, 175, 130, 0",
    "speed-up, 170, 200, 70, 0",
    "slowdown within the margin, 170, 200, 103, 0"
  })
  void gatesOnARecentSlowdownThatStands(String name, int from, int to, int seconds, int code)
      throws Exception {
    series(200, run -> run >= from && run < to ? seconds : 100);

    assertThat(cli.run("trend", "--fail-if", "slower").exits(code).out())
        .contains(code == 0 ? "Gate passed" : "Gate failed");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "timed out since, 24, 36, TIMED_OUT, 1",
    "failed three times, 33, 36, FAILURE, 1",
    "failed twice, 34, 36, FAILURE, 0",
    "failed and was mended, 20, 35, FAILURE, 0",
    "cancelled, 24, 36, CANCELLED, 0"
  })
  void gatesOnASeriesThatStoppedPassing(String name, int from, int to, Outcome outcome, int code)
      throws Exception {
    HistoryJob.record(
        cli,
        IntStream.range(0, 36)
            .mapToObj(
                run ->
                    new HistoryJob("test", run)
                        .taking(100)
                        .ending(run >= from && run < to ? outcome : Outcome.SUCCESS)));

    assertThat(
            cli.run("trend", "--fail-if", "slower").exits(code).out().contains("stopped passing"))
        .isEqualTo(code == 1);
  }

  @Test
  void aRecordFromTheFutureHidesNeitherASlowdownNorFailures() throws Exception {
    series(40, run -> run < 25 ? 100 : 170);
    HistoryJob.record(cli, Stream.of(new HistoryJob("lint", 300_000).taking(9)));

    assertThat(cli.run("trend", "--fail-if", "slower").exits(1).out())
        .contains("Dated in the future");

    HistoryJob.record(
        cli,
        IntStream.range(0, 10)
            .mapToObj(run -> new HistoryJob("lint", run).ending(Outcome.FAILURE)));

    assertThat(
            cli.run("trend", "--format", "json").json().at("/series/0/stoppedPassing/runs").asInt())
        .isEqualTo(10);
  }

  @Test
  void theLargestSlowdownThatStandsComesFirst() throws Exception {
    Map<String, IntUnaryOperator> jobs =
        Map.of(
            "a-little", run -> run < 170 ? 100 : 140,
            "b-mended", run -> run >= 150 && run < 175 ? 500 : 100,
            "c-most", run -> run < 50 ? 100 : run < 150 ? 300 : 200);
    for (String job : jobs.keySet()) {
      HistoryJob.record(
          cli,
          IntStream.range(0, 200)
              .mapToObj(run -> new HistoryJob(job, run).taking(jobs.get(job).applyAsInt(run))));
    }

    String out = cli.run("trend").succeeds().out();

    assertThat(out.lines().findFirst().orElseThrow())
        .contains("c-most", "200% slower", "now 100% slower");
    assertThat(out.substring(out.indexOf("\nChanges")))
        .containsSubsequence("c-most", "a-little", "b-mended");
  }

  @Test
  void recentMayBeRunsOrATime() throws Exception {
    series(200, run -> run < 50 ? 100 : 130);

    cli.run("trend", "--fail-if", "slower", "--recent", "150").exits(1);
    cli.run("trend", "--fail-if", "slower", "--recent", "36500d").exits(1);
    cli.run("trend", "--recent", "soon").refuses("--recent");
    cli.run("trend", "--fail-if", "faster").refuses("slower");
  }

  @Test
  void aGateWithNothingToJudgeFails() throws Exception {
    cli.run("trend", "--fail-if", "slower").exits(1);
    series(5, run -> 100);

    assertThat(cli.run("trend", "--fail-if", "slower", "--format", "html").exits(1).out())
        .contains("too few runs");
    cli.run("trend").succeeds();
  }

  private void series(int runs, IntUnaryOperator seconds) throws Exception {
    HistoryJob.record(
        cli,
        IntStream.range(0, runs)
            .mapToObj(run -> new HistoryJob("test", run).taking(seconds.applyAsInt(run))));
  }
}
