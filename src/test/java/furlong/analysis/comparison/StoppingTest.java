package furlong.analysis.comparison;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.model.Design;
import furlong.model.Measurement;
import furlong.model.Results;
import furlong.report.Recording;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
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
    assertThat(Simulation.winners(500, AUTO, () -> Simulation.Noise.WIDE.equalArms(arms, random)))
        .isLessThan(0.08);
  }

  @Test
  void aRealDifferenceIsFoundEarlyAndCovered() {
    List<Comparison> found =
        comparisons(Simulation.batch(300, AUTO, () -> Simulation.differing(0.7, 0.1, random)));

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
            Simulation.batch(
                1000, Simulation.design(false, 5), () -> Simulation.differing(1.1, 0.3, random)));

    assertThat(found.stream().filter(each -> Simulation.covers(each, 1.1)).count())
        .isBetween(930L, 970L);
  }

  @Test
  void armsThatDifferTwofoldStopAtTheFirstLook() {
    assertThat(
            comparisons(
                Simulation.batch(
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
  void aReplayStopsWhereTheLiveRuleDid(@ForAll long seed) {
    Analysis live =
        Simulation.batch(
            1, AUTO, () -> Simulation.differing(1.15, 0.1, new SplittableRandom(seed)));
    List<Measurement> all =
        Simulation.cell(
            "cell0",
            Simulation.design(false, 30),
            Simulation.differing(1.15, 0.1, new SplittableRandom(seed)));
    Results recorded =
        new Results(LocalDate.EPOCH, "", new Results.Source("", "", "", ""), null, List.of(), all);

    assertThat(
            comparisons(Analysis.of(List.of(recorded), new Question(null, null, null, true, null))))
        .isEqualTo(comparisons(live));
  }

  private static List<Comparison> comparisons(Analysis analysis) {
    return analysis.cells().stream().flatMap(cell -> cell.times().stream()).toList();
  }
}
