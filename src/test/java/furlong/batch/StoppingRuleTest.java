package furlong.batch;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.model.Measurement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoppingRuleTest {
  @ParameterizedTest
  @CsvSource({"1, 62", "2, 32", "10, 20", "600, 20"})
  void aTimeLimitEndsOnlyTheRoundsBeyondTheUsual(long secondsARound, int rounds) {
    StoppingRule never = cell -> Set.of("a");
    StoppingRule rule = never.within(Duration.ofMinutes(1), 20);
    List<Measurement> cell = new ArrayList<>();

    do {
      cell.add(
          Measurement.builder("a", "make", "command", cell.size() + 1)
              .startedAt(Instant.ofEpochSecond(cell.size() * secondsARound))
              .build());
    } while (!rule.goingOn(cell).isEmpty() && cell.size() < 1000);

    assertThat(cell).hasSize(rounds);
  }
}
