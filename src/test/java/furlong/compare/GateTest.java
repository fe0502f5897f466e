package furlong.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.model.Results;
import furlong.output.Recording;
import furlong.testing.Cli;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A gate passes only what it has judged, and no arm wins whose total is not less. */
class GateTest {
  private static final double[] STEADY = {100, 101, 99, 102, 98, 100, 101, 99};

  private Cli user;

  @BeforeEach
  void home(@TempDir Path home) {
    user = new Cli(home);
  }

  @Test
  void aCellIsJudgedOnTheRoundsThatPassed() {
    Recording batch =
        equalCell()
            .cell("app", "slow")
            .arm("a", 100, -100, 99, 102, 98, 100, 101, 99)
            .arm("b", times(9));

    assertThat(gate(batch).exits(1).err()).contains("b is at least", "on app / slow");
  }

  static Stream<Arguments> cellsThatCannotBeJudged() {
    return Stream.of(
        Arguments.of(times(-1), STEADY, "a failed every attempt"),
        Arguments.of(times(-1), times(-1), "both arms failed"),
        Arguments.of(new double[] {9, 9}, new double[] {90, 90}, "only 2 rounds"),
        Arguments.of(times(0), STEADY, "zero"),
        Arguments.of(STEADY, new double[0], "only a ran this cell"),
        Arguments.of(new double[0], STEADY, "a did not run this cell"));
  }

  @ParameterizedTest
  @MethodSource
  void cellsThatCannotBeJudged(double[] a, double[] b, String reason) {
    gate(equalCell().cell("app", "odd").arm("a", a).arm("b", b), "--baseline", "a")
        .refuses("app / odd was not judged", reason);
  }

  @Test
  void anArmThatSkippedACellIsNotJudgedThere() {
    gate(equalCell().arm("c", STEADY).cell("app", "odd").arm("a", STEADY).arm("b", times(1.001)))
        .refuses("c did not run this cell");
  }

  @Test
  void aJobThatOnlyOneArmHasIsJudgedWithItsWorkflow() {
    gate(
            new Recording()
                .cell("ci", "workflow")
                .arm("a", STEADY)
                .arm("b", times(1.001))
                .cell("ci", "old")
                .arm("a", STEADY)
                .cell("ci", "new")
                .arm("b", STEADY),
            "--baseline",
            "a")
        .succeeds();
  }

  @Test
  void aStoppedBatchPassesOnlyIfNothingIsOpen() {
    Recording open = new Recording().on("one").arm("a", 100, 100, 100).arm("b", 150, 100, 130);

    assertThat(gate(open).succeeds().out()).contains("not ruled out");
    gate(open.note(Results.STOPPED), "--public").refuses("stopped while this was open");
    gate(new Recording().note(Results.STOPPED).arm("a", STEADY).arm("b", times(0.5))).succeeds();
  }

  @Test
  void failingMoreOftenThanAFlakyBaselineFails() {
    assertThat(
            gate(new Recording().arm("a", failing(3, 20)).arm("b", failing(16, 20))).exits(1).err())
        .contains("b failed 16 of 20 attempts, and a 3 of 20");
    gate(new Recording().arm("a", failing(3, 20)).arm("b", failing(5, 20))).succeeds();

    Recording spread = new Recording();
    IntStream.range(0, 12)
        .forEach(
            cell -> spread.cell("app", "s" + cell).arm("a", failing(1, 8)).arm("b", failing(4, 8)));
    assertThat(gate(spread).exits(1).err()).contains("b failed 48 of 96 attempts, and a 12 of 96");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 30})
  void theStoppingRuleLeavesNoGateOpenThatMoreRoundsWouldFail(int cells) {
    Recording batch = new Recording().on("one");
    for (int cell = 0; cell < cells; cell++) {
      Random random = new Random(cell);
      batch
          .cell("app", "s" + cell)
          .arm("a", Recording.noisy(random, 20, 100, 0.01))
          .arm("b", Recording.noisy(random, 20, 114, 0.01));
    }

    JsonNode json = gate(batch, "--replay", "--format", "json").exits(1).json();

    assertThat(json.at("/gate/breaches")).hasSize(cells);
    assertThat(json.at("/comparisons/0/rounds").asInt()).isLessThan(12);
  }

  @Test
  void anArmThatIsQuickerInMostRoundsButTakesLongerInAllDoesNotWin() {
    double[] steady = DoubleStream.generate(() -> 0.12).limit(40).toArray();
    double[] stalling =
        IntStream.range(0, 40).mapToDouble(round -> round % 4 == 3 ? 0.6 : 0.02).toArray();
    Recording batch =
        new Recording().on("one").cell("tests", "command").arm("A", steady).arm("B", stalling);

    for (String baseline : List.of("A", "B")) {
      JsonNode json = gate(batch, "--baseline", baseline, "--format", "json").succeeds().json();

      assertThat(json.at("/comparisons/0/finding").asText()).isEqualTo("undecided");
      assertThat(json.at("/pick/arm").asText()).isEqualTo("A");
      assertThat(json.at("/comparisons/0/ratio").asDouble())
          .isCloseTo(baseline.equals("A") ? 165.0 / 120 : 120.0 / 165, within(1e-9));
    }
    assertThat(gate(batch).out()).containsPattern("B +undecided +165 ms +20 to 600 ms");
  }

  @Test
  void stallsThatAddUpFailTheGate() {
    double[] steady = Recording.noisy(new Random(1), 400, 10, 0.01);
    double[] stalling =
        IntStream.range(0, 400).mapToDouble(round -> round % 10 == 0 ? 100 : 7.7).toArray();

    assertThat(gate(new Recording().on("one").arm("a", steady).arm("b", stalling)).exits(1).out())
        .contains("69% more time in all");
  }

  private static Recording equalCell() {
    return new Recording().cell("app", "same").arm("a", STEADY).arm("b", times(1.001));
  }

  private static double[] failing(int failures, int attempts) {
    return IntStream.range(0, attempts)
        .mapToDouble(round -> round < failures ? -9 : 9 + round % 2 * 0.1)
        .toArray();
  }

  private static double[] times(double factor) {
    return Arrays.stream(STEADY).map(time -> time * factor).toArray();
  }

  private Cli.Result gate(Recording batch, String... options) {
    return user.run(
        Stream.concat(
                Stream.of("compare", batch.save(user, "results.json"), "--fail-if", "slower"),
                Stream.of(options))
            .toArray(String[]::new));
  }
}
