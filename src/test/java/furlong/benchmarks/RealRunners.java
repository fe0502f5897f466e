package furlong.benchmarks;

import furlong.compare.analysis.Simulation;
import furlong.compare.analysis.Simulation.Noise;
import furlong.compare.analysis.Simulation.Rounds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Rounds resampled from real runners' wall times. */
final class RealRunners {
  private static final int ROUNDS = 30;
  private static final int ROUNDS_A_DAY = 10;

  private final Map<String, double[]> logs = new TreeMap<>();
  private final SplittableRandom random;

  /** Without their days, each day's rounds are moved to the runner's overall level. */
  RealRunners(List<RunnerDurations.Row> rows, boolean withDays, SplittableRandom random) {
    this.random = random;
    for (RunnerDurations.Row row : rows) {
      if (row.series().endsWith("/wall")) {
        logs.computeIfAbsent(row.series().replace("/wall", ""), name -> new double[ROUNDS])[
                row.round() - 1] =
            Math.log(row.seconds());
      }
    }
    if (!withDays) {
      logs.replaceAll((name, times) -> levelled(times));
    }
  }

  /** The logarithm of a runner's geometric mean. */
  double level(String name) {
    return mean(logs.get(name), 0, ROUNDS);
  }

  /** These runners, in a round that they really shared. */
  Rounds of(List<String> names) {
    return () -> {
      int round = random.nextInt(ROUNDS);
      return names.stream().mapToDouble(name -> Math.exp(logs.get(name)[round])).toArray();
    };
  }

  /** Arms that all draw from one runner. */
  Rounds equal(int arms) {
    double[] times = List.copyOf(logs.values()).get(random.nextInt(logs.size()));
    return () ->
        random.ints(arms, 0, ROUNDS).mapToDouble(round -> Math.exp(times[round])).toArray();
  }

  /** As {@link #equal}, but half of the time in skewed, clustered or quiet noise. */
  Rounds equalInAnyNoise(int arms) {
    return random.nextBoolean()
        ? equal(arms)
        : List.of(Noise.SKEWED, Noise.TWO_CLUSTERS, Noise.QUIET)
            .get(random.nextInt(3))
            .equalArms(arms, random);
  }

  /** Two arms in real noise, the second taking {@code ratio} times as long. */
  Rounds apartBy(double ratio) {
    return Simulation.scaled(equal(2), 1, ratio);
  }

  /** Every two runners of one workload that differ by 25% or more, the faster first. */
  List<List<String>> gaps() {
    List<List<String>> pairs = new ArrayList<>();
    for (String first : logs.keySet()) {
      for (String second : logs.keySet()) {
        if (ratio(List.of(first, second)) >= 1.25
            && first.split("/", -1)[0].equals(second.split("/", -1)[0])) {
          pairs.add(List.of(first, second));
        }
      }
    }
    return pairs;
  }

  double ratio(List<String> pair) {
    return Math.exp(level(pair.get(1)) - level(pair.get(0)));
  }

  private static double[] levelled(double[] times) {
    return IntStream.range(0, ROUNDS)
        .mapToDouble(
            round -> {
              int first = round / ROUNDS_A_DAY * ROUNDS_A_DAY;
              return times[round]
                  - mean(times, first, first + ROUNDS_A_DAY)
                  + mean(times, 0, ROUNDS);
            })
        .toArray();
  }

  private static double mean(double[] values, int from, int to) {
    return Arrays.stream(values, from, to).average().orElseThrow();
  }
}
