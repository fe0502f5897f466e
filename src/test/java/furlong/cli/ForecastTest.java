package furlong.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.model.Results;
import furlong.store.results.ResultFile;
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
    assertThat(forecast.get("options"))
        .as("no other architecture, size, system or currency")
        .hasSize(1);
    assertThat(forecast.at("/options/0/runner").asText()).isEqualTo("by-second");
    assertThat(forecast.at("/options/0/monthlySaving").decimalValue()).isEqualByComparingTo("0.15");
    assertThat(cli.run("forecast").succeeds().out())
        .contains("$0.36", "same speed assumed", "list prices", "CI / test");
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
        .contains("not counting 15 job runs without a price");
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

    assertThat(forecast().at("/options/0/jobs/0/runner").asText()).isEqualTo("ubuntu-latest");
    assertThat(cli.run("forecast").succeeds().out()).contains("failed there");
  }

  @Test
  void keepsNamesAsTextInEveryFormat() throws Exception {
    fifteenDays(run -> new HistoryJob("=<b>|\u001b[31m", run));

    assertThat(cli.run("forecast", "--format", "html").succeeds().out())
        .contains("<svg", "&lt;b&gt;")
        .doesNotContain("=<b>");
    assertThat(cli.run("forecast", "--format", "markdown").succeeds().out()).doesNotContain("<b>|");
    assertThat(cli.run("forecast", "--format", "csv").succeeds().out())
        .contains("'=<b>")
        .hasLineCount(3);
    assertThat(cli.run("forecast").succeeds().out()).doesNotContain("\u001b");
  }

  @Test
  void explainsAnEmptyLedgerAndAnUnknownRunner() {
    assertThat(cli.run("forecast").succeeds().out()).contains("furlong import");
    cli.run("forecast", "--arms", "by-secnd").refuses("did you mean \"by-second\"");
  }

  private JsonNode forecast(String... options) {
    return cli.run(
            Stream.concat(Stream.of("forecast", "--format", "json"), Stream.of(options))
                .toArray(String[]::new))
        .succeeds()
        .json();
  }

  private void fifteenDays(Function<Integer, HistoryJob> job) throws Exception {
    HistoryJob.record(cli, IntStream.range(0, 15).mapToObj(day -> job.apply(24 * day)));
  }

  /** The job {@code test} takes 100 s on today's runner, after 10 s in the queue. */
  private void race(String id, String arm, int seconds, Outcome outcome, int rounds)
      throws IOException {
    List<Measurement> runs = new ArrayList<>();
    for (int round = 1; round <= rounds; round++) {
      runs.add(raced("ubuntu-latest", round, 100, Outcome.SUCCESS));
      runs.add(raced(arm, round, seconds, outcome));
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

  private static Measurement raced(String arm, int round, int seconds, Outcome outcome) {
    return Measurement.builder(arm, "CI", "test", round)
        .outcome(outcome)
        .time(Measure.QUEUE, Duration.ofSeconds(10))
        .time(Measure.TOTAL, Duration.ofSeconds(10 + seconds))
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
