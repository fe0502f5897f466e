package furlong.batch;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.model.Measurement;
import furlong.support.time.Pacer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoppingRuleTest {
  @ParameterizedTest
  @CsvSource({
    "1, 0, 62",
    "2, 0, 32",
    "10, 0, 20",
    "600, 0, 20",
    "600, 7, 20",
    "600, 20, 40",
    "1, 62, 124"
  })
  void aTimeLimitEndsOnlyTheRoundsBeyondTheUsual(long secondsARound, int done, int rounds) {
    List<Measurement> cell = new ArrayList<>();
    StoppingRule never = soFar -> Set.of("a");
    StoppingRule rule =
        never.within(
            Duration.ofMinutes(1), done, () -> Duration.ofSeconds(cell.size() * secondsARound));
    do {
      cell.add(Measurement.builder("a", "make", "command", cell.size() + 1).build());
    } while (!rule.goingOn(cell).isEmpty() && cell.size() < 1000);

    assertThat(cell).hasSize(rounds);
  }

  @Test
  void aWaitForAnotherProcessIsSaidOnceAndUsesNoneOfTheTime() throws InterruptedException {
    List<String> said = new ArrayList<>();
    Waiting waiting = new Waiting(Pacer.SYSTEM, said::add);
    Duration began = Pacer.SYSTEM.ticks();
    Duration working = waiting.workingTicks();

    waiting.pause("box", Duration.ofMillis(10));
    waiting.pause("box", Duration.ofMillis(10));

    Duration worked = waiting.workingTicks().minus(working);
    assertThat(Pacer.SYSTEM.ticks().minus(began).minus(worked))
        .isGreaterThanOrEqualTo(Duration.ofMillis(20));
    assertThat(said).containsExactly("waiting for another Furlong process on box");
  }
}
