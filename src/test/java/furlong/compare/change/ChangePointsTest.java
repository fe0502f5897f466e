package furlong.compare.change;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.trend.analysis.Simulations;
import furlong.trend.analysis.Trends;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangePointsTest {
  @Test
  void rarelyRaisesAFalseAlarmOnSteadySeriesWithStalls() {
    Random random = new Random(1);

    long alarms =
        IntStream.range(0, 400)
            .filter(
                trial ->
                    !Simulations.changes(
                            200, run -> Simulations.noisy(random, random.nextInt(20) == 0 ? 8 : 1))
                        .isEmpty())
            .count();

    assertThat(alarms).isLessThanOrEqualTo(20);
  }

  @Test
  void findsMostStepsAsLargeAsTheNoise() {
    Random random = new Random(2);

    long found =
        IntStream.range(0, 400)
            .filter(
                trial ->
                    Simulations.changes(200, run -> Simulations.noisy(random, run < 150 ? 1 : 1.1))
                        .stream()
                        .anyMatch(Trends.Change::slower))
            .count();

    assertThat(found).isGreaterThanOrEqualTo(380);
  }

  @ParameterizedTest
  @CsvSource({"200, 150, 1.1", "100, 50, 1.15", "300, 40, 0.85", "120, 90, 1.3"})
  void theSizeAndThePlaceAreWithinTheirIntervals(int runs, int at, double ratio) {
    Random random = new Random(4);
    List<Trends.Change> found =
        IntStream.range(0, 1000)
            .mapToObj(
                trial ->
                    Simulations.changes(
                        runs, run -> Simulations.noisy(random, run < at ? 1 : ratio)))
            .filter(changes -> changes.size() == 1)
            .map(changes -> changes.get(0))
            .toList();

    // 95%, less a point for the luck of a thousand trials.
    assertThat(found).hasSizeGreaterThan(900);
    assertThat(found)
        .filteredOn(change -> change.low() <= ratio && ratio <= change.high())
        .hasSizeGreaterThanOrEqualTo(found.size() * 94 / 100);
    assertThat(found)
        .filteredOn(change -> change.notBefore().index() < at && at <= change.notAfter().index())
        .hasSizeGreaterThanOrEqualTo(found.size() * 94 / 100);
  }

  @Test
  void noChangeHasAnIntervalThatAllowsNone() {
    Random random = new Random(6);

    assertThat(
            IntStream.range(0, 1000)
                .mapToObj(
                    trial ->
                        Simulations.changes(
                            120, run -> Simulations.noisy(random, run < 60 ? 1 : 1.07)))
                .flatMap(List::stream))
        .hasSizeGreaterThan(100)
        .allMatch(change -> change.low() > 1 || change.high() < 1);
  }

  @Test
  void tellsACommitFromASlowDay() {
    Random random = new Random(5);
    int alarms = 0;
    int found = 0;
    for (int trial = 0; trial < 200; trial++) {
      double[] days =
          random.doubles(20).map(each -> Math.exp(0.05 * random.nextGaussian())).toArray();
      alarms +=
          Simulations.changes(
                      200, run -> run / 10, run -> Simulations.noisy(random, days[run / 10]))
                  .isEmpty()
              ? 0
              : 1;
      found +=
          Simulations.changes(
                      200,
                      run -> run / 10,
                      run -> Simulations.noisy(random, days[run / 10] * (run < 123 ? 1 : 1.25)))
                  .stream()
                  .anyMatch(change -> Math.abs(change.after().index() - 123) <= 10)
              ? 1
              : 0;
    }

    assertThat(alarms).isLessThan(12);
    assertThat(found).isGreaterThan(185);
  }

  @ParameterizedTest
  @CsvSource({"60, 120", "120, 60"})
  void keepsALargeStepBesideASmallOne(int large, int small) {
    Random random = new Random(6);

    assertThat(
            Simulations.changes(
                200,
                run ->
                    (int)
                        (1e5
                            * (run < large ? 1 : 1.5)
                            * (run < small ? 1 : 1.03)
                            * (1 + 0.01 * random.nextGaussian()))))
        .extracting(change -> change.after().index())
        .containsExactly(large);
  }

  @Test
  void findsBothEndsOfAShortSlowSpellInALongSeries() {
    Random random = new Random(3);

    List<Trends.Change> changes =
        Simulations.changes(
            5000, run -> Simulations.noisy(random, run >= 2480 && run < 2520 ? 2 : 1));

    assertThat(changes).extracting(change -> change.after().index()).containsExactly(2480, 2520);
  }

  @Test
  void findsEveryChangeOfASeriesThatKeepsAlternating() {
    int[] values = IntStream.range(0, 20_000).map(run -> run / 100 % 2 == 0 ? 100 : 200).toArray();

    assertThat(ChangePoints.find(values, new int[values.length], 0.05))
        .extracting(Confirmation.Point::at)
        .containsExactlyElementsOf(IntStream.range(1, 200).mapToObj(step -> step * 100).toList());
  }

  @Property(seed = "7", tries = 200)
  void theShiftIsTheMedianOfAllPairsRatios(
      @ForAll @Size(min = 16, max = 40) List<@IntRange(min = 1, max = 500) Integer> runs) {
    int[] values = runs.stream().mapToInt(ms -> ms).toArray();
    double[] pairs =
        IntStream.range(0, 8)
            .boxed()
            .flatMapToDouble(
                before ->
                    IntStream.range(8, values.length)
                        .mapToDouble(after -> Math.log((double) values[after] / values[before])))
            .sorted()
            .toArray();

    Shift shift = Shift.between(values, 0, 8, values.length);

    assertThat(Math.log(shift.ratio()))
        .isCloseTo(
            (pairs[pairs.length / 2 - 1] + pairs[pairs.length / 2]) / 2, Offset.offset(1e-5));
    assertThat(shift.ratio()).isBetween(shift.low(), shift.high());
  }
}
