package furlong.bench;

import static furlong.testing.Records.line;
import static furlong.testing.Records.timing;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.testing.Cli;
import furlong.testing.Records;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BenchReportTest {
  private static final String STORE = "../state/furlong/timings.jsonl";

  private Cli cli;

  @BeforeEach
  void setUp(@TempDir Path home) {
    cli = new Cli(home);
  }

  @Test
  void showsTimesPhasesAndEvidenceInATable() {
    cli.write(
        STORE,
        timing(
            "'provider':'aws','totalMs':125000,'runnerPhases':[{'name':'boot','ms':4200,'opaque':true}],'syncPhases':[{'name':'rsync','skipped':true}]"));

    assertThat(cli.run("bench", "report").succeeds().out())
        .contains(
            "2 min 05 s",
            "boot (opaque)",
            "4.20 s",
            "sync: rsync",
            "insufficient_successful_samples n=1 need=2");
    assertThat(cli.run("bench", "report", "--format", "csv").succeeds().out())
        .contains("run,aws,,,,1,0,0,,,125000,");
    cli.run("bench", "report", "--out", "r.json").succeeds();
    assertThat(cli.read("r.json")).startsWith("{\"schemaVersion\":1,").hasLineCount(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"failed", "timed-out", "canceled"})
  void aStatusThatTellsOfFailureOutweighsExitCodeZero(String status) {
    cli.write(STORE, timing("'provider':'aws','exitCode':0,'runStatus':'" + status + "'"));

    assertThat(report().at("/groups/0/failureCount").asInt()).isEqualTo(1);
  }

  @Test
  void readsAStoreAsPeopleAndOtherToolsSaveIt() {
    String record =
        line("'TIMING':{'Provider':'aws','totalMs':1,'totalMs':7,'syncPhases':null},'benchmark':null,'new':[{}]")
            .strip();
    cli.write(STORE, "\uFEFF" + record + "\r\n\r\n  " + record + "  \n\0\0\0\n" + record);

    assertThat(report().at("/groups/0/n").asInt()).isEqualTo(3);
    assertThat(report().at("/groups/0/medianTotalMs").asInt()).isEqualTo(7);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{'schemaVersion':2}|schemaVersion is 2",
        "{}|schemaVersion is missing",
        "null|must be an object",
        "hello|not valid JSON",
        "[1,|must be an object",
        "{'schemaVersion':1,}|not valid JSON",
        "{'schemaVersion':1}{'schemaVersion':2}|a line of its own",
        "{'schemaVersion':1,'recordedAt':'2026-02-30T00:00:00Z'}|RFC 3339",
        "{'schemaVersion':1,'timing':{'totalMs':1.0}}|timing.totalMs is 1.0",
        "{'schemaVersion':1,'timing':{'totalMs':9223372036854775808}}|64 bits",
        "{'schemaVersion':1,'timing':{'workdir':7}}|timing.workdir is 7",
        "{'schemaVersion':1,'timing':{'artifacts':[{'bytes':'1'}]}}|timing.artifacts.0.bytes"
      })
  void refusesAnInvalidLineWhateverTheFilters(String bad, String cause) {
    cli.write(
        STORE,
        timing("'provider':'aws'").repeat(3000)
            + Records.json(bad)
            + "\n"
            + timing("'provider':'aws'"));

    assertThat(
            cli.run("bench", "report", "--provider", "other")
                .refuses("timings.jsonl:3001:", cause)
                .out())
        .isEmpty();
  }

  @Test
  void refusesALineOverTenMebibytes() {
    cli.write(STORE, timing("'label':'" + "x".repeat(10 << 20) + "'"));

    cli.run("bench", "report").refuses(":1:", "10 MiB");
  }

  @Test
  void sinceKeepsRecentAndFutureRecordsAndDropsUndatedOnes() {
    Instant now = Instant.now();
    cli.write(
        STORE,
        Stream.of(-25, -23, 5)
                .map(hours -> line("'recordedAt':'" + now.plusSeconds(hours * 3600L) + "'"))
                .collect(Collectors.joining())
            + line("'source':'a'"));

    assertThat(
            cli.run("bench", "report", "--json", "--since", "1d")
                .json()
                .get("matchedCount")
                .asInt())
        .isEqualTo(2);
    for (String bad : List.of("1.5d", "1d12h", "1w", "-1h", "7")) {
      cli.run("bench", "report", "--since=" + bad).refuses("--since");
    }
  }

  @Test
  void ordersGroupsAsUtf8Does() {
    cli.write(
        STORE,
        timing("'provider':'\uD83D\uDE00'")
            + timing("'provider':'\uFF41'")
            + timing("'provider':'Z'")
            + timing("'provider':'i'"));

    assertThat(report().get("groups").findValuesAsText("provider"))
        .containsExactly("i", "Z", "\uFF41", "\uD83D\uDE00");
  }

  @Test
  void pointsToCrabboxsStoreWhileItsOwnIsEmpty() {
    Path theirs =
        cli.write("../state/crabbox/timings.jsonl", timing("'provider':'aws'")).normalize();

    assertThat(cli.run("bench", "report").succeeds().err()).contains("--store " + theirs);
    cli.write(STORE, timing("'provider':'aws'"));
    assertThat(cli.run("bench", "report").succeeds().err()).isEmpty();
  }

  @Test
  void checkPassesAtTheLimitAndFailsAboveIt() {
    cli.run("bench", "check", "--max-p95-runner-total", "5s").exits(1);
    cli.write(
        STORE,
        timing("'provider':'aws','runnerTotalMs':5000").repeat(3)
            + timing("'provider':'aws','exitCode':1"));

    assertThat(
            cli.run("bench", "check", "--max-p95-runner-total", "5s", "--max-failures", "1")
                .succeeds()
                .out())
        .contains("Check passed");
    assertThat(
            cli.run("bench", "check", "--max-p95-runner-total", "4.9999s", "--json")
                .exits(1)
                .json()
                .at("/groups/0/reasons")
                .toString())
        .isEqualTo("[\"max_failures_exceeded\",\"p95_runner_total_exceeded\"]");
    assertThat(
            cli.run("bench", "check", "--max-p95-runner-total", "1s", "--format", "markdown")
                .exits(1)
                .out())
        .contains("Check failed", "|");
    cli.run("bench", "check").refuses("--max-p95-runner-total");
    cli.run("bench", "check", "--max-p95-runner-total", "5").refuses("with its unit");
    cli.run("bench", "check", "--max-p95-runner-total", "5s", "--min-samples", "0")
        .refuses("--min-samples");
  }

  @ParameterizedTest
  @ValueSource(strings = {"table", "json", "markdown", "csv", "html"})
  void publicOutputHoldsNothingThatAUserChose(String format) {
    cli.write(
        "secret.jsonl",
        line(
            "'source':'secret','benchmark':{'commandFingerprint':'sha256:secret','commandDisplay':'secret','repoName':'secret','providerFamily':'secret'},"
                + "'timing':{'provider':'secret','machineType':'secret','leaseId':'secret','totalMs':1000,'runnerPhases':[{'name':'secret','ms':1}],'syncPhases':[{'name':'secret'}]}"));
    String options =
        " --store secret.jsonl --provider secret --command-fingerprint sha256:secret --public --format "
            + format;

    for (String command : List.of("bench report", "bench check --max-p95-runner-total 1s")) {
      assertThat(cli.run((command + options).split(" ")).out())
          .contains("provider-1", "machine-1")
          .doesNotContain("secret", "sha256:", cli.home().toString());
    }
  }

  /** A key that a later change adds must be judged fit to publish before it is listed here. */
  @Test
  void publicJsonHasOnlyTheListedKeys() {
    cli.write(
        STORE,
        timing(
            "'provider':'aws','machineType':'m','totalMs':9,'runnerTotalMs':9,'runnerPhases':[{'name':'a','ms':1,'opaque':true}],'syncPhases':[{'name':'b','skipped':true}]"));
    String listed =
        """
     schemaVersion generatedAt filters minSamples observationCount matchedCount groups warnings source provider
     providerFamily providerKind providerCategory machineType n failureCount runnerTotalN medianTotalMs
     medianRunnerTotalMs medianSyncMs medianCommandMs runnerPhases syncPhases name opaque medianMs skippedCount
     insufficientEvidence evidence commandFingerprintSet policy requiredRunnerTotalSamples maxFailures
     maxP95RunnerTotal groupCount passed reasons successfulSamples p95RunnerTotalMs
     """;
    String json =
        cli.run("bench report --json --public".split(" ")).succeeds().out()
            + cli.run("bench check --max-p95-runner-total 1s --json --public".split(" "))
                .exits(1)
                .out();

    assertThat(
            Pattern.compile("\"(\\w+)\":")
                .matcher(json)
                .results()
                .map(key -> key.group(1))
                .distinct())
        .containsExactlyInAnyOrder(listed.strip().split("\\s+"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"bench report", "bench check --max-p95-runner-total 1s"})
  void thePublicGroupsHaveThePrivateFigures(String command) {
    Random random = new Random(5);
    String record =
        "'benchmark':{'commandFingerprint':'c%s','repoName':'r%s','providerFamily':'f%s'},"
            + "'timing':{'provider':'%s','totalMs':%s,'runnerTotalMs':%<s,'exitCode':%s},"
            + "'furlong':{'attempt':{'batch':'b','key':'k%s','origin':'sha256:%s'}}";
    cli.write(
        STORE,
        IntStream.range(0, 900)
            .mapToObj(
                key ->
                    line(
                        record.formatted(
                            random.nextInt(2),
                            random.nextInt(2),
                            random.nextInt(2),
                            List.of("box", "BOX", "aws", "other").get(random.nextInt(4)),
                            1 + random.nextInt(2000),
                            random.nextInt(9) / 8,
                            key,
                            random.nextInt(12))))
            .collect(Collectors.joining()));
    String chosen = command + " --json --providers box,aws";

    assertThat(figures(chosen + " --public"))
        .hasSizeGreaterThan(7)
        .containsExactlyInAnyOrderElementsOf(figures(chosen));
  }

  private List<String> figures(String command) {
    return cli.run(command.split(" "))
        .json()
        .path("groups")
        .valueStream()
        .map(
            group ->
                Stream.of(
                        "observationCount",
                        "failureCount",
                        "medianTotalMs",
                        "p95RunnerTotalMs",
                        "passed")
                    .map(group::path)
                    .toList()
                    .toString())
        .toList();
  }

  private JsonNode report() {
    return cli.run("bench", "report", "--json").succeeds().json();
  }
}
