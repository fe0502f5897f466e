package furlong.support.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furlong.support.input.BadInputException;
import furlong.testing.Cli;
import furlong.testing.HistoryJob;
import furlong.testing.VirtualPacer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SinceTest {
  private static final Instant NOW = Instant.parse("2026-11-08T12:00:00Z");

  @ParameterizedTest
  @CsvSource({
    "7d, 2026-11-01T12:00:00Z",
    "' 7D ', 2026-11-01T12:00:00Z",
    "1h30m, 2026-11-08T10:30:00Z",
    "2026-11-01, 2026-11-01T00:00:00Z",
    "2026/11/1, 2026-11-01T00:00:00Z",
    "2026-11-01 09:30:00.5 +0100, 2026-11-01T08:30:00.5Z",
    "2026-11-01 09:30, 2026-11-01T09:30:00Z",
    "2026-11-01T09:30:00Z, 2026-11-01T09:30:00Z",
    "2026-11-01T09:30:00+02:00, 2026-11-01T07:30:00Z"
  })
  void readsLengthsDatesAndTimes(String typed, Instant expected) {
    assertThat(Since.parse("--since", typed, NOW)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "01/02/2026, 'year, month and day'",
    "2026-02-30, cannot tell",
    "2026-11-01 25:00, cannot tell",
    "2026-11-09, future",
    "7, such as 7d",
    "-1h, such as 7d"
  })
  void refusesWhatIsAmbiguousOrAhead(String typed, String cause) {
    assertThatThrownBy(() -> Since.parse("--since", typed, NOW))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource({"500ms, PT0.5S", "1h30m, PT1H30M", "90S, PT1M30S", "'1,5s', PT1.5S"})
  void aLimitTakesEverySpellingOfADuration(String typed, Duration expected) {
    assertThat(Durations.limit("--timeout", typed)).isEqualTo(expected);
  }

  @Test
  void everyCommandTakesADate(@TempDir Path home) throws Exception {
    Cli user = new Cli(home).pacer(new VirtualPacer(NOW));
    HistoryJob.record(user, Stream.of(new HistoryJob("early", 1), new HistoryJob("late", 49)));

    for (String command : List.of("bench report", "trend", "forecast")) {
      assertThat(
              user.run((command + " --since 2026-11-02 --format html").split(" ")).succeeds().out())
          .contains("CI / late")
          .doesNotContain("CI / early");
    }
  }
}
