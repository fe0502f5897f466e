package furlong.ledger.results;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furlong.model.Breakdown;
import furlong.model.Cost;
import furlong.model.Design;
import furlong.model.Hardware;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.model.RaceFacts;
import furlong.model.Results;
import furlong.model.Span;
import furlong.support.input.BadInputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultFileTest {
  private static final String FOREIGN =
      """
      {"schema": "ci-bench/1", "date": "2026-10-26", "label": "theirs", "extra": {"a": [1]},
       "source": {"tool": "other", "version": "1", "repo": "acme/app", "base_commit": "abc"},
       "runs": [
        {"arm": "any arm/at all", "provider": "p", "arch": "aarch64", "vcpus": 2, "fixture": "f", "scenario": "s",
         "repeat": 1, "outcome": "timed_out", "times_s": {"queue": 0, "test": 1.25, "post": null, "new": 1}, "usd": 0.012}
       ]}
      """;

  @TempDir private Path home;

  private Results read(String text) throws IOException {
    return ResultFile.read(Files.writeString(home.resolve("r.json"), text), "r.json");
  }

  @Test
  void anotherToolsFileIsReadAndWhatItLacksStaysAbsent() throws IOException {
    Measurement run = read("\uFEFF" + FOREIGN.replace("\n", "\r\n")).runs().get(0);
    assertThat(run.arm()).isEqualTo("any arm/at all");
    assertThat(run.outcome()).isEqualTo(Outcome.TIMED_OUT);
    assertThat(run.times())
        .isEqualTo(Map.of(Measure.QUEUE, Duration.ZERO, Measure.TEST, Duration.ofMillis(1250)));
    assertThat(run.cost().amount()).isEqualByComparingTo("0.012");
    assertThat(run.clock()).isNull();
  }

  @Test
  void everyFieldSurvivesWritingAndEurosNeverPassForDollars() throws IOException {
    List<Span> phases = List.of(new Span("a \"step\"\n", Duration.ofNanos(1)));
    Cost cost =
        new Cost(
            new BigDecimal("0.0114"),
            "EUR",
            Duration.ofHours(1),
            new BigDecimal("0.00019"),
            LocalDate.of(2026, 8, 17),
            "hour",
            "source",
            "no VAT");
    Measurement run =
        Measurement.builder("é", "f", "s", 3)
            .provider("hetzner")
            .arch("x86_64")
            .vcpus(2)
            .outcome(Outcome.FAILURE)
            .addTimes(Measure.TOTAL, Duration.ofSeconds(100))
            .steps(phases)
            .cost(cost)
            .hardware(new Hardware("cpu", 2, 1L << 33, "cx23", true))
            .breakdown(new Breakdown(phases, phases, true, "lease"))
            .clock("furlong")
            .startedAt(Instant.EPOCH)
            .exitCode(3)
            .url("https://example.com")
            .headSha("abc")
            .note("note")
            .build();
    Results results =
        new Results(
            LocalDate.of(2027, 1, 1),
            "label",
            new Results.Source("t", "v", "r", "c"),
            new Design(true, 20, "é", "cost", 0.05, 1),
            List.of("caveat"),
            List.of(run));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ResultFile.write(results, bytes);
    assertThat(read(bytes.toString(UTF_8))).isEqualTo(results);
    assertThat(bytes.toString(UTF_8)).doesNotContain("usd", "E+");
  }

  @Test
  void aFileCutAtAnyByteIsRefusedWithItsLine() {
    for (int length = 0; length < FOREIGN.strip().length(); length++) {
      String cut = FOREIGN.substring(0, length);
      assertThatThrownBy(() -> read(cut))
          .as(cut)
          .isInstanceOf(BadInputException.class)
          .hasMessageStartingWith("r.json:" + cut.split("\n", -1).length + ": ");
    }
    assertThatThrownBy(() -> read(FOREIGN.substring(0, 200))).hasMessageContaining("cut short");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "ci-bench/1  | ci-bench/2    | r.json:1: not a ci-bench/1 result file",
        "1.25        | -1.25         | r.json:4: \"test\" is negative",
        "1.25        | 1e999999      | r.json:4: \"test\" is out of range",
        "1.25        | \"1.25\"      | r.json:4: \"test\" must be a number",
        "timed_out   | timeout       | r.json:4: unknown outcome",
        "\"repeat\": 1 | \"repeat\": 0 | r.json:4: \"repeat\" is 0",
        "\"arm\"     | \"Arm\"       | r.json:4: the field \"arm\" is missing",
        "\"repo\"    | \"rep\"       | the field \"repo\" is missing",
        "2026-10-26  | 10/11/2026    | cannot tell which date"
      })
  void badInputIsNamed(String old, String replacement, String message) {
    assertThatThrownBy(() -> read(FOREIGN.replace(old, replacement)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void deepNestingIsRefused() {
    assertThatThrownBy(() -> read(FOREIGN.replace("[1]", "[".repeat(100_000))))
        .hasMessageContaining("past the limits");
  }

  @Test
  void theActionOfARacedPatchIsReadFromTheNoteThatVersion020Wrote(@TempDir Path folder)
      throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("race.json"),
            """
        {"schema": "ci-bench/1", "date": "2026-10-15", "source": {"tool": "furlong", "version": "0.2.0", "repo": "a/b", "base_commit": "c"},
         "furlong": {"notes": ["Arm edited is the commit after: echo Raced the audit action other.", "Raced the audit action uncached-ci-test."]},
         "runs": []}
        """);

    assertThat(ResultFile.read(file, "race.json").race())
        .isEqualTo(RaceFacts.NONE.withActions(List.of("uncached-ci-test")));
  }
}
