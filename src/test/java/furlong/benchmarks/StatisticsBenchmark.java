package furlong.benchmarks;

import furlong.analysis.comparison.Analysis;
import furlong.analysis.comparison.Comparison;
import furlong.analysis.comparison.Finding;
import furlong.analysis.comparison.Simulation;
import furlong.analysis.comparison.Simulation.Noise;
import furlong.analysis.comparison.Simulation.Rounds;
import furlong.model.Design;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Drives the product's stopping rule with seeded simulations. Nothing here is timed. */
public final class StatisticsBenchmark {
  private static final Path SERIES = Path.of("../shared/github-samples/durations.csv");
  private static final Design AUTO = Simulation.design(true, Analysis.USUAL_MOST_ROUNDS);

  private final Scorecard card = new Scorecard();
  private final SplittableRandom random = new SplittableRandom(20270101);
  private final int cells;

  private StatisticsBenchmark(int cells) {
    this.cells = cells;
  }

  /** The one optional argument is the number of cells for each kind of noise. */
  public static void main(String[] arguments) throws IOException {
    StatisticsBenchmark benchmark =
        new StatisticsBenchmark(arguments.length > 0 ? Integer.parseInt(arguments[0]) : 20_000);
    Map<String, double[]> series = wallSeries();
    benchmark.equalArms(series);
    benchmark.realPairs(series);
    benchmark.otherDesigns();
    benchmark.card.finish();
  }

  private void equalArms(Map<String, double[]> series) {
    List<double[]> real = List.copyOf(series.values());
    for (int arms : List.of(2, 4)) {
      falseWinners(
          arms + " equal arms, real series",
          cells,
          AUTO,
          () -> {
            double[] times = real.get(random.nextInt(real.size()));
            return () ->
                random.ints(arms, 0, times.length).mapToDouble(round -> times[round]).toArray();
          });
      for (Noise noise : Noise.values()) {
        String name = noise.name().toLowerCase(Locale.ROOT).replace('_', ' ');
        falseWinners(
            arms + " equal arms, " + name, cells, AUTO, () -> noise.equalArms(arms, random));
      }
    }
  }

  /** Every two runners of one workload whose geometric means differ by 25% or more. */
  private void realPairs(Map<String, double[]> series) {
    List<double[]> pairs = new ArrayList<>();
    series.forEach(
        (first, baseline) ->
            series.forEach(
                (second, arm) -> {
                  double truth = Math.exp(meanLog(arm) - meanLog(baseline));
                  if (truth >= 1.25 && first.split("/")[0].equals(second.split("/")[0])) {
                    pairs.add(race(baseline, arm, truth));
                  }
                }));
    card.note("%d real pairs differ by 25%% or more; %d cells each", pairs.size(), cells / 4);
    card.atLeast(
        "real pairs: right finding, %",
        100 * pairs.stream().mapToDouble(p -> p[0]).average().orElseThrow(), 97);
    card.atMost(
        "real pairs: mean rounds",
        pairs.stream().mapToDouble(p -> p[1]).average().orElseThrow(),
        6.7);
    card.atLeast(
        "real pairs: coverage at the stop, %",
        100 * pairs.stream().mapToDouble(p -> p[2]).average().orElseThrow(), 93);
    card.atLeast(
        "real pairs: coverage of the worst pair, %",
        100 * pairs.stream().mapToDouble(p -> p[2]).min().orElseThrow(), 90);
    card.note(
        "real pairs: right finding for the worst pair: %.1f%%",
        100 * pairs.stream().mapToDouble(p -> p[0]).min().orElseThrow());
  }

  /** The share of right findings, the mean rounds and the coverage. */
  private double[] race(double[] baseline, double[] arm, double truth) {
    Rounds byRound =
        () -> {
          int round = random.nextInt(arm.length);
          return new double[] {baseline[round], arm[round]};
        };
    List<Comparison> found =
        Simulation.batch(cells / 4, AUTO, () -> byRound).cells().stream()
            .map(cell -> cell.times().get(0))
            .toList();
    return new double[] {
      share(found, each -> each.finding() == Finding.SLOWER),
      found.stream().mapToInt(Comparison::rounds).average().orElseThrow(),
      share(found, each -> Simulation.covers(each, truth))
    };
  }

  /** The level of each look follows the most rounds, so other limits are held to 5% too. */
  private void otherDesigns() {
    for (int most : List.of(8, 50)) {
      falseWinners(
          "2 equal arms, wide, at most " + most + " rounds",
          cells,
          Simulation.design(true, most),
          () -> Noise.WIDE.equalArms(2, random));
    }
    for (double ratio : List.of(1.05, 1.15, 1.4)) {
      List<Comparison> means =
          Stream.generate(
                  () -> Simulation.batch(40, AUTO, () -> Simulation.differing(ratio, 0.1, random)))
              .limit(cells / 40)
              .map(batch -> batch.overviews().get(0).times().get(0))
              .toList();
      card.note(
          "geometric mean of 40 cells at ratio %.2f: coverage %.1f%%",
          ratio, 100 * share(means, each -> Simulation.covers(each, ratio)));
    }
  }

  private void falseWinners(String what, int count, Design design, Supplier<Rounds> each) {
    System.err.println("Simulating " + what);
    card.atMost(what + ": false winners, %", 100 * Simulation.winners(count, design, each), 5);
  }

  private static double share(List<Comparison> all, Predicate<Comparison> test) {
    return (double) all.stream().filter(test).count() / all.size();
  }

  private static double meanLog(double[] times) {
    return Arrays.stream(times).map(Math::log).average().orElseThrow();
  }

  /** Each runner's wall times, by round. */
  private static Map<String, double[]> wallSeries() throws IOException {
    Map<String, SortedMap<Integer, Double>> rounds = new TreeMap<>();
    for (String line : Files.readAllLines(SERIES)) {
      String[] fields = line.split(",");
      if (fields[0].endsWith("/wall")) {
        rounds
            .computeIfAbsent(fields[0], name -> new TreeMap<>())
            .put(Integer.valueOf(fields[2]), Double.valueOf(fields[1]));
      }
    }
    Map<String, double[]> series = new TreeMap<>();
    rounds.forEach(
        (name, times) ->
            series.put(name, times.values().stream().mapToDouble(time -> time).toArray()));
    return series;
  }
}
