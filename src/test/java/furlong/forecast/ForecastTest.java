package furlong.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.ledger.results.ResultFile;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.model.Results;
import furlong.support.process.Disk;
import furlong.testing.Cli;
import furlong.testing.HistoryJob;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code forecast}, with prices of its own so that every amount can be worked out by hand. */
class ForecastTest {
  private Cli cli;

  @BeforeEach
  void setUp(@TempDir Path home) {
    cli = new Cli(home);
    cli.write("fixtures.toml", "");
    cli.write(
        "pricing.toml",
        "[[table]]\nas_of = \"2020-01-01\"\n"
            + runner("ubuntu-latest", "x86_64", 2, "0.006", "minute", "USD")
            + runner("by-second", "x86_64", 2, "0.006", "second", "USD")
            + runner("arm", "aarch64", 2, "0.003", "minute", "USD")
            + runner("big", "x86_64", 8, "0.001", "minute", "USD")
            + runner("windows-cheap", "x86_64", 2, "0.001", "minute", "USD")
            + runner("in-euros", "x86_64", 2, "0.001", "minute", "EUR"));
  }

  @Test
  void pricesEachJobWithItsOwnRoundingAndScalesToAMonth() throws Exception {
    fifteenDays(
        run ->
            new HistoryJob("test", run)
                .taking(70)
                .ending(run == 0 ? Outcome.CANCELLED : Outcome.SUCCESS));

    JsonNode forecast = forecast();

    JsonNode today = forecast.get("today");
    assertThat(today.get("historyCost").decimalValue()).isEqualByComparingTo("0.18");
    assertThat(today.get("monthlyCost").decimalValue()).isEqualByComparingTo("0.36");
    assertThat(today.get("monthlyRounding").decimalValue()).isEqualByComparingTo("0.15");
    assertThat(today.get("monthlyFailed").decimalValue()).isEqualByComparingTo("0.024");
    assertThat(today.get("monthlyWaitingSeconds").asInt()).isEqualTo(30 * 75);
    assertThat(forecast.get("options").valueStream().map(option -> option.get("runner").asText()))
        .as("no other architecture, size, system or currency")
        .contains("by-second")
        .doesNotContain("arm", "big", "windows-cheap", "in-euros");
    assertThat(cli.run("forecast").succeeds().out()).contains("$0.36", "list prices", "CI / test");
  }

  @Test
  void anUnracedRunnerHasARangeAndARaceButNoPlaceInTheHeadline() throws Exception {
    fifteenDays(run -> new HistoryJob("test", run).taking(70).branch("topic-" + run));

    JsonNode forecast = forecast("--arms", "by-second");
    JsonNode option = forecast.at("/options/0");

    assertThat(amounts(option, "monthlySaving")).containsExactly(-0.06, 0.15, 0.255);
    assertThat(amounts(option.get("wait"), "medianSeconds")).containsExactly(40.0, 75.0, 145.0);
    assertThat(forecast.get("headline").asText()).contains("No saving").doesNotContain("by-second");
    assertThat(cli.run("forecast", "--arms", "by-second").succeeds().out())
        .contains(
            "-$0.06 to $0.255",
            "furlong race ci.yml --arms ubuntu-latest,by-second",
            "could move to by-second:\n\n- CI / test\n");
  }

  @Test
  void theHeadlineCountsOnlyTheJobsThatWereRaced() throws Exception {
    fifteenDays(run -> new HistoryJob("test", run).taking(600));
    fifteenDays(run -> new HistoryJob("lint", run).taking(10));
    race("1", "by-second", 50, Outcome.SUCCESS, 5);

    JsonNode forecast = forecast("--arms", "by-second");

    assertThat(forecast.at("/options/0/monthlySaving").asDouble()).isEqualTo(1.05);
    assertThat(forecast.get("headline").asText())
        .contains("Moving 1 raced job to by-second", "save $0.90 (");
  }

  @Test
  void aRunnerWithNoPriceHasNoBillAndNoBar() throws Exception {
    fifteenDays(run -> new HistoryJob("test", run).taking(600));
    fifteenDays(run -> new HistoryJob("lint", run));
    race("1", "mystery", 50, Outcome.SUCCESS, 5);

    assertThat(forecast("--arms", "mystery").at("/options/0").has("monthlyCost")).isFalse();
    assertThat(cli.run("forecast", "--arms", "mystery", "--format", "html").succeeds().out())
        .contains("no price")
        .containsOnlyOnce("Measured: $");
    assertThat(
            forecast("--arms", "mystery", "--price", "mystery=0.002")
                .at("/options/0/monthlyCost")
                .asDouble())
        .isEqualTo(0.66);
  }

  @Test
  void aPublicRepositoryPaysNothingAndIsToldWhy() {
    importRun(false);

    assertThat(cli.run("forecast").succeeds().out())
        .contains(
            "cost $0.00 a month, of a list value of $1.80.",
            "free in a public repository",
            "None would cost less");
  }

  @Test
  void aJobThatPassedInAFailedRunCountsAsFailed() {
    importRun(true);

    assertThat(forecast().at("/today/monthlyFailed").asDouble()).isEqualTo(1.8);
  }

  @Test
  void saysSoWhenNoJobCouldMove() throws Exception {
    fifteenDays(run -> new HistoryJob("test", run));

    assertThat(forecast("--arms", "arm").get("headline").asText())
        .contains("No job could be moved");
  }

  @Test
  void billsAJobOnTheRunnerThatItHasNow() throws Exception {
    fifteenDays(run -> new HistoryJob("test", run).on(run < 240 ? "ubuntu-latest" : "arm"));

    JsonNode today = forecast().get("today");

    assertThat(today.get("jobs")).hasSize(1);
    assertThat(today.at("/jobs/0/runnerToday").asText()).isEqualTo("arm");
    assertThat(today.get("historyCost").asDouble()).isEqualTo(0.15);
    assertThat(today.get("monthlyCost").asDouble()).isEqualTo(0.18);
  }

  @Test
  void freeMinutesComeOffBothSidesOfASaving() throws Exception {
    fifteenDays(run -> new HistoryJob("test", run));

    JsonNode forecast = forecast("--arms", "by-second", "--free-minutes", "50");

    assertThat(forecast.at("/today/monthlyCost").asDouble()).isEqualTo(0.06);
    assertThat(forecast.at("/options/0/monthlySaving").asDouble()).isEqualTo(-0.24);
  }

  @ParameterizedTest
  @CsvSource({
    "workflow, CI, 0.54",
    "job, CI / test, 0.36",
    "runner, ubuntu-latest, 0.36",
    "branch, main, 0.36",
    "event, unknown, 0.54"
  })
  void breaksTheBillDown(String by, String dearest, double cost) throws Exception {
    fifteenDays(run -> new HistoryJob("test", run));
    fifteenDays(run -> new HistoryJob("lint", run + 1).on("arm").branch("topic"));

    JsonNode parts = forecast("--by", by).get("breakdown");

    assertThat(parts.at("/0/name").asText()).isEqualTo(dearest);
    assertThat(parts.at("/0/monthlyCost").asDouble()).isEqualTo(cost);
    assertThat(parts.valueStream().mapToDouble(part -> part.get("monthlyCost").asDouble()).sum())
        .isCloseTo(0.54, within(1e-9));
    assertThat(cli.run("forecast", "--by", by).succeeds().out()).contains("Today's bill by " + by);
  }

  @Test
  void listsJobsWithoutAPriceAndNeverCountsThemAsFree() throws Exception {
    fifteenDays(run -> new HistoryJob("deploy", run).on("self-hosted", "linux"));
    assertThat(forecast().get("today").has("monthlyCost")).isFalse();
    assertThat(cli.run("forecast").succeeds().out())
        .contains("bill is unknown")
        .doesNotContain("$0.00");

    fifteenDays(run -> new HistoryJob("test", run).on("ubuntu-22.04"));

    assertThat(forecast().at("/unpriced/0/runnerToday").asText()).isEqualTo("self-hosted,linux");
    assertThat(forecast().at("/options/0/runsUnpriced").asInt()).isEqualTo(15);
    assertThat(cli.run("forecast").succeeds().out())
        .contains("50% of the runner time has no price");
  }

  @Test
  void aRaceLetsAJobMoveToAnotherArchitectureAtItsMeasuredSpeed() throws Exception {
    fifteenDays(run -> new HistoryJob("test", run).taking(600));
    fifteenDays(run -> new HistoryJob("lint", run).taking(60));
    race("1", "arm", 200, Outcome.SUCCESS, 5);
    race("2", "arm", 50, Outcome.SUCCESS, 5);
    race("3", "arm", 10, Outcome.SUCCESS, 1);

    JsonNode arm = forecast("--arms", "arm").at("/options/0");

    JsonNode test = arm.at("/jobs/0");
    assertThat(test.get("basis").asText()).isEqualTo("measured");
    assertThat(test.at("/race/ratio").asDouble())
        .as("of the newest race with enough rounds")
        .isEqualTo(0.5);
    assertThat(test.get("monthlyCost").decimalValue()).isEqualByComparingTo("0.45");
    assertThat(test.get("monthlyCostHigh").decimalValue()).isGreaterThan(new BigDecimal("0.45"));
    assertThat(test.at("/race/waitingRatio").asDouble()).isBetween(0.5454, 0.5455);
    assertThat(arm.at("/jobs/1/runner").asText()).isEqualTo("ubuntu-latest");
    assertThat(arm.get("monthlyCost").decimalValue()).isEqualByComparingTo("0.63");
  }

  @Test
  void aJobThatFailedInARaceStaysWhereItIs() throws Exception {
    fifteenDays(run -> new HistoryJob("test", run));
    race("1", "by-second", 1, Outcome.FAILURE, 3);

    assertThat(forecast("--arms", "by-second").at("/options/0/jobs/0/runner").asText())
        .isEqualTo("ubuntu-latest");
    assertThat(cli.run("forecast").succeeds().out()).contains("failed there");
  }

  @Test
  void keepsNamesAsTextInEveryFormat() throws Exception {
    fifteenDays(run -> new HistoryJob("=<b>|\u001b[31m", run));

    assertThat(cli.run("forecast", "--format", "html").succeeds().out())
        .contains("<svg", "&lt;b&gt;")
        .doesNotContain("=<b>");
    assertThat(cli.run("forecast", "--format", "markdown").succeeds().out()).doesNotContain("<b>|");
    assertThat(cli.run("forecast", "--arms", "by-second", "--format", "csv").succeeds().out())
        .contains("'=<b>")
        .hasLineCount(3);
    assertThat(cli.run("forecast").succeeds().out()).doesNotContain("\u001b");
  }

  @Test
  void explainsAnEmptyLedgerAndAnUnknownRunner() {
    assertThat(cli.run("forecast").succeeds().out()).contains("furlong import");
    cli.run("forecast", "--arms", "by-secnd").refuses("did you mean \"by-second\"");
  }

  private static Stream<Double> amounts(JsonNode node, String key) {
    return Stream.of(key + "Low", key, key + "High").map(each -> node.get(each).asDouble());
  }

  private JsonNode forecast(String... options) {
    return cli.run(
            Stream.concat(Stream.of("forecast", "--format", "json"), Stream.of(options))
                .toArray(String[]::new))
        .succeeds()
        .json();
  }

  /** A failed run, of which one job took ten minutes and passed. */
  private void importRun(boolean isPrivate) {
    cli.write(
        "run.json",
        """
        {"id": 1, "workflow_id": 1, "name": "CI", "status": "completed", "conclusion": "failure", "run_attempt": 1,
         "repository": {"full_name": "acme/shop", "private": %s},
         "jobs": [{"id": 2, "run_id": 1, "run_attempt": 1, "name": "test", "status": "completed", "conclusion": "success",
           "labels": ["ubuntu-latest"], "runner_id": 3, "created_at": "2026-11-01T00:00:00Z",
           "started_at": "2026-11-01T00:00:00Z", "completed_at": "2026-11-01T00:10:00Z"}]}
        """
            .formatted(isPrivate));
    cli.run("import", "run.json", "--repo", "acme/shop").succeeds();
  }

  private void fifteenDays(Function<Integer, HistoryJob> job) throws Exception {
    HistoryJob.record(cli, IntStream.range(0, 15).mapToObj(day -> job.apply(24 * day)));
  }

  /** The job {@code test} takes ten minutes on today's runner, after a minute in the queue. */
  private void race(String id, String arm, int percent, Outcome outcome, int rounds)
      throws IOException {
    List<Measurement> runs = new ArrayList<>();
    for (int round = 1; round <= rounds; round++) {
      runs.add(raced("ubuntu-latest", round, 100, Outcome.SUCCESS));
      runs.add(raced(arm, round, percent, outcome));
    }
    Results results =
        new Results(
            LocalDate.of(2026, 11, 20),
            "race",
            new Results.Source("furlong", "1", "acme/shop", "abc"),
            null,
            List.of(),
            runs);
    Disk.write(
        cli.home().resolve("state/furlong/races/" + id + ".json"),
        false,
        out -> ResultFile.write(results, out));
  }

  private static Measurement raced(String arm, int round, int percent, Outcome outcome) {
    return Measurement.builder(arm, "CI", "test", round)
        .outcome(outcome)
        .addTimes(Measure.QUEUE, Duration.ofSeconds(60))
        .addTimes(Measure.TOTAL, Duration.ofSeconds(60 + 6L * percent))
        .build();
  }

  private static String runner(
      String label, String arch, int vcpus, String perMinute, String rounding, String currency) {
    return "[[table.runner]]\nlabel = \""
        + label
        + "\"\nprovider = \"p\"\narch = \""
        + arch
        + "\"\nvcpus = "
        + vcpus
        + "\nper_minute = "
        + perMinute
        + "\ncurrency = \""
        + currency
        + "\"\nrounding = \""
        + rounding
        + "\"\nsource = \"https://example.com\"\n";
  }
}
