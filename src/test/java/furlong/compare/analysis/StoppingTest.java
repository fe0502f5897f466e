package furlong.compare.analysis;

import static furlong.compare.analysis.Simulation.Place.APART;
import static furlong.compare.analysis.Simulation.Place.ONE_MACHINE;
import static furlong.compare.analysis.Simulation.Place.ONE_RUNNER;
import static org.assertj.core.api.Assertions.assertThat;

import furlong.compare.analysis.Simulation.Noise;
import furlong.compare.analysis.Simulation.Rounds;
import furlong.model.Design;
import furlong.model.Results;
import furlong.output.Recording;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Short, seeded simulations; {@code benchmarks/run statistics} has the long ones. */
class StoppingTest {
  private static final Design AUTO = Simulation.design(true, 20);

  private final SplittableRandom random = new SplittableRandom(2);

  @ParameterizedTest
  @ValueSource(ints = {2, 4})
  void equalArmsSeldomGetAWinner(int arms) {
    // The bound is 5% and three standard errors of 500 cells; a plain t-test gives about 23%.
    assertThat(ONE_RUNNER.winners(500, AUTO, () -> Simulation.Noise.WIDE.equalArms(arms, random)))
        .isLessThan(0.08);
  }

  @Test
  void aRealDifferenceIsFoundEarlyAndCovered() {
    List<Comparison> found =
        comparisons(ONE_RUNNER.cells(300, AUTO, () -> Simulation.differing(0.7, 0.1, random)));

    assertThat(found).allMatch(each -> each.finding() == Finding.FASTER);
    assertThat(found.stream().mapToInt(Comparison::rounds).average().orElseThrow())
        .isBetween(4.0, 6.7);
    assertThat(found.stream().filter(each -> Simulation.covers(each, 0.7)).count())
        .isGreaterThan(285);
  }

  @Test
  void aFixedBatchsIntervalCoversTheTruthAboutNineteenTimesInTwenty() {
    List<Comparison> found =
        comparisons(
            ONE_RUNNER.batch(
                1000, Simulation.design(false, 5), () -> Simulation.differing(1.1, 0.3, random)));

    assertThat(found.stream().filter(each -> Simulation.covers(each, 1.1)).count())
        .isBetween(930L, 970L);
  }

  @Test
  void armsThatDifferTwofoldStopAtTheFirstLook() {
    assertThat(
            comparisons(
                ONE_RUNNER.cells(
                    50, Simulation.design(true, 8), () -> Simulation.differing(2, 0.05, random))))
        .allMatch(each -> each.finding() == Finding.SLOWER && each.rounds() == 4);
  }

  @Test
  void anArmThatAlwaysFailsIsNotPaidForBeyondTheFirstLook() {
    Stopping rule = Stopping.of(Simulation.design(true, 20));

    assertThat(
            rule.goingOn(
                new Recording().arm("arm0", 9, 8, 9).arm("b", -1, -1, -1).results().runs()))
        .isNotEmpty();
    assertThat(
            rule.goingOn(
                new Recording().arm("arm0", 9, 8, 9, 8).arm("b", -1, -1, -1, -1).results().runs()))
        .isEmpty();
  }

  @Test
  void aFasterArmWithOneFailureGoesOnUntilItCanWin() {
    Stopping rule = Stopping.of(AUTO);
    Recording five = new Recording().arm("arm0", 9, 9, 9, 9, 9).arm("b", -1, 3, 3, 3, 3);
    Recording ten =
        new Recording()
            .arm("arm0", 9, 9, 9, 9, 9, 9, 9, 9, 9, 9)
            .arm("b", -1, 3, 3, 3, 3, 3, 3, 3, 3, 3);

    assertThat(rule.goingOn(five.results().runs())).isNotEmpty();
    assertThat(rule.goingOn(ten.results().runs())).isEmpty();
  }

  @Property(tries = 60, seed = "5")
  void swappingTheBaselineInvertsTheRatioAndItsInterval(@ForAll long seed) {
    Random noise = new Random(seed);
    List<Results> batch =
        List.of(
            new Recording()
                .arm("a", Recording.noisy(noise, 6, 50, 0.3))
                .arm("b", Recording.noisy(noise, 6, 70, 0.3))
                .results());
    Comparison forth =
        comparisons(Analysis.of(batch, new Question("a", null, null, false, null))).get(0);
    Comparison back =
        comparisons(Analysis.of(batch, new Question("b", null, null, false, null))).get(0);

    assertThat(forth.ratio() * back.ratio()).isBetween(0.999999, 1.000001);
    assertThat(forth.low() * back.high()).isBetween(0.999999, 1.000001);
    assertThat(forth.finding() == Finding.SLOWER).isEqualTo(back.finding() == Finding.FASTER);
  }

  @Property(tries = 40, seed = "6")
  void aReplayStopsAndDropsWhereTheLiveRuleDid(@ForAll long seed) {
    Supplier<Rounds> same =
        () ->
            Simulation.scaled(
                Noise.NORMAL.equalArms(4, new SplittableRandom(seed)), 1, 0.7, 0.8, 2);
    Results recorded = APART.run(Simulation.design(false, 30), List.of(), same.get());

    assertThat(
            comparisons(Analysis.of(List.of(recorded), new Question(null, null, null, true, null))))
        .isEqualTo(comparisons(APART.batch(1, AUTO, same)));
  }

  @Test
  void equalRunnersThatDriftSeldomGetAWinnerAndCostFewRounds() {
    List<CellResult> cells =
        APART.cells(
            2000, AUTO, () -> Simulation.drifting(Noise.QUIET.equalArms(2, random), 2, random));

    // The bound is the benchmark's 6%, and three standard errors of 2,000 cells.
    assertThat(cells.stream().filter(Simulation::hasWinner).count()).isLessThan(152);
    assertThat(
            cells.stream().mapToInt(cell -> cell.times().get(0).rounds()).average().orElseThrow())
        .isLessThan(6);
  }

  @Test
  void aBeatenArmIsDroppedWhileTheLeaderIsSettled() {
    Recording four =
        new Recording()
            .arm("arm0", 100, 101, 99, 100)
            .arm("best", 40, 44, 38, 41)
            .arm("close", 60, 47, 56, 49)
            .arm("slow", 200, 205, 198, 201)
            .arm("broken", -1, -1, -1, -1);

    assertThat(Stopping.of(AUTO).goingOn(four.results().runs()))
        .containsExactlyInAnyOrder("arm0", "best", "close");
  }

  @Test
  void shortCommandsShowASmallDifferenceAndLongOnesALargeOneAtOnce() {
    Design open = Simulation.design(true, 1000);
    Supplier<Rounds> shortOnes =
        () -> Simulation.scaled(Noise.QUIET.equalArms(2, random), 0.001, 0.00103);
    Supplier<Rounds> longOnes =
        () -> Simulation.scaled(Noise.QUIET.equalArms(2, random), 0.02, 0.025);

    assertThat(comparisons(ONE_MACHINE.cells(50, open, shortOnes)))
        .allMatch(each -> each.finding() == Finding.SLOWER && each.rounds() < 80);
    assertThat(comparisons(ONE_MACHINE.cells(50, open, longOnes)))
        .filteredOn(each -> each.finding() == Finding.SLOWER && each.rounds() == 4)
        .hasSizeGreaterThan(44);
  }

  @Test
  void aGateGoesOnUntilASlowdownIsClearOfTheMargin() {
    for (int trial = 0; trial < 30; trial++) {
      Design open = Simulation.design(true, 1000);
      Rounds rounds = Simulation.differing(1.15, 0.04, random);

      assertThat(ONE_MACHINE.batch(1, open, () -> rounds).gate().breaches()).hasSize(1);
    }
  }

  private static List<Comparison> comparisons(Analysis analysis) {
    return comparisons(analysis.cells());
  }

  private static List<Comparison> comparisons(List<CellResult> cells) {
    return cells.stream().flatMap(cell -> cell.times().stream()).toList();
  }
}
