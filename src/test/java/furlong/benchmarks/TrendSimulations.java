package furlong.benchmarks;

import furlong.compare.analysis.Simulation;
import furlong.trend.analysis.Simulations;
import furlong.trend.analysis.Trends.Change;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.DoubleSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** How often {@code trend} raises a false alarm or finds a step, on seeded series. */
public final class TrendSimulations {
  private static final int TRIALS = Integer.getInteger("trials", 4000);
  private static final int RUNS = 200;
  private static final int LATE = 150;
  private static final DoubleSupplier NO_DRIFT = () -> 0;

  private final SplittableRandom random = new SplittableRandom(Long.getLong("seed", 20270103));
  private final DoubleSupplier drift = () -> Simulation.DAILY_SHIFT * random.nextGaussian();
  private final Scorecard card;

  TrendSimulations(Scorecard card) {
    this.card = card;
  }

  /** The simulations alone, which do not need an idle machine. */
  public static void main(String[] args) throws IOException {
    Scorecard card = new Scorecard();
    new TrendSimulations(card).measure();
    card.finish();
  }

  void measure() throws IOException {
    card.note("trend: %d series for each figure", TRIALS);
    card.atMost("trend's false alarms under drift, %", alarms(drift), 4);
    card.atMost(
        "the same with heavy tails, %",
        alarms(() -> Simulation.DAILY_SHIFT * Simulation.heavyTailed(random)), 6);
    card.atMost("the same with no drift, %", alarms(NO_DRIFT), 2);
    realSeries();
    card.atLeast("25% step under drift, placed within 10 runs, %", underDrift(1.25, 10), 95);
    card.note("10%% step under drift, placed within 25 runs: %.1f%%", underDrift(1.1, 25));
    faintStep("ten runs a day", run -> run / 10, 87);
    faintStep("one run a day", run -> run, 95);
    faintStep("all in one day", run -> 0, 95);
    card.atLeast("50% step in 1% noise before a 3% step, %", besideASmallStep(70, 140), 99);
    card.atLeast("50% step in 1% noise after a 3% step, %", besideASmallStep(140, 70), 99);
    card.atLeast("doubled in 50 runs, one a day, %", doubled(50, 25, run -> run), 98);
    card.atLeast("doubled in 50 runs of one day, %", doubled(50, 25, run -> 0), 98);
    card.atLeast("doubled within the last day of ten, %", doubled(RUNS, 188, run -> run / 20), 98);
  }

  private double alarms(DoubleSupplier shift) {
    return Trials.of(TRIALS, () -> changes(RUNS, anyPace(), shift, anyNoise(), run -> 1))
        .percent(found -> !found.isEmpty());
  }

  /** All in one day, which leaves the ranks alone to judge. */
  private void realSeries() throws IOException {
    Map<String, List<Double>> series = new TreeMap<>();
    for (RunnerDurations.Row row : RunnerDurations.rows(card)) {
      series.computeIfAbsent(row.series(), name -> new ArrayList<>()).add(row.seconds());
    }
    double worst = 0;
    for (List<Double> times : series.values()) {
      IntUnaryOperator ms = run -> (int) (1000 * times.get(random.nextInt(times.size())));
      worst =
          Math.max(
              worst,
              Trials.of(TRIALS / 2, () -> Simulations.changes(RUNS, ms))
                  .percent(found -> !found.isEmpty()));
    }
    card.atMost(
        "false alarms on the worst of " + series.size() + " real series, resampled, %", worst, 5);
  }

  private double underDrift(double ratio, int within) {
    return Trials.of(
            TRIALS,
            () -> {
              int pace = random.nextBoolean() ? 5 : 10;
              int at = random.nextInt(50, LATE + 1);
              return near(
                  at,
                  within,
                  changes(RUNS, run -> run / pace, drift, anyNoise(), run -> run < at ? 1 : ratio));
            })
        .percent(Optional::isPresent);
  }

  private void faintStep(String pace, IntUnaryOperator day, double target) {
    Trials<Optional<Change>> steps =
        Trials.of(
            TRIALS,
            () ->
                near(
                    LATE,
                    25,
                    changes(RUNS, day, NO_DRIFT, normal(0.1), run -> run < LATE ? 1 : 1.1)));
    card.atLeast(
        "10% step with no drift, " + pace + ", placed within 25 runs, %",
        steps.percent(Optional::isPresent),
        target);
    Trials<Change> found = new Trials<>(steps.all().stream().flatMap(Optional::stream).toList());
    card.note(
        "of those, the interval holds the true size in %.1f%%, and the range the true place in %.1f%%",
        found.percent(change -> change.low() <= 1.1 && 1.1 <= change.high()),
        found.percent(
            change -> change.notBefore().index() < LATE && LATE <= change.notAfter().index()));
  }

  private double besideASmallStep(int large, int small) {
    IntToDoubleFunction level = run -> (run < large ? 1 : 1.5) * (run < small ? 1 : 1.03);
    return found(large, () -> changes(RUNS, anyPace(), NO_DRIFT, normal(0.01), level));
  }

  private double doubled(int runs, int at, IntUnaryOperator day) {
    return found(at, () -> changes(runs, day, drift, anyNoise(), run -> run < at ? 1 : 2));
  }

  private static double found(int at, Supplier<List<Change>> series) {
    return Trials.of(TRIALS, () -> near(at, 5, series.get())).percent(Optional::isPresent);
  }

  private static Optional<Change> near(int at, int within, List<Change> changes) {
    return changes.stream()
        .filter(change -> change.slower() && Math.abs(change.after().index() - at) <= within)
        .findFirst();
  }

  private static List<Change> changes(
      int runs,
      IntUnaryOperator day,
      DoubleSupplier shift,
      DoubleSupplier noise,
      IntToDoubleFunction level) {
    double[] days = DoubleStream.generate(shift).map(Math::exp).limit(runs).toArray();
    return Simulations.changes(
        runs,
        day,
        run ->
            (int)
                (100_000
                    * level.applyAsDouble(run)
                    * days[day.applyAsInt(run)]
                    * noise.getAsDouble()));
  }

  /** 5, 10 or 25 runs a day, or anything from 1 to 25. */
  private IntUnaryOperator anyPace() {
    int pace = List.of(5, 10, 25, 0).get(random.nextInt(4));
    int[] days =
        IntStream.range(0, RUNS)
            .flatMap(
                day -> IntStream.range(0, pace > 0 ? pace : random.nextInt(1, 26)).map(run -> day))
            .limit(RUNS)
            .toArray();
    return run -> days[run];
  }

  /** About 10%: normal, skewed, in two clusters, or with rare stalls. */
  private DoubleSupplier anyNoise() {
    return List.<DoubleSupplier>of(
            normal(0.1),
            () -> 1 + 0.11 * random.nextExponential(),
            () -> (random.nextBoolean() ? 0.91 : 1.09) + 0.04 * random.nextGaussian(),
            () -> (random.nextInt(25) == 0 ? 3 : 1) * (1 + 0.08 * random.nextGaussian()))
        .get(random.nextInt(4));
  }

  private DoubleSupplier normal(double deviation) {
    return () -> 1 + deviation * random.nextGaussian();
  }
}
