package furlong.analysis.comparison;

import furlong.model.Design;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.model.Results;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;

/** Runs made-up cells through the product's own stopping rule, round by round as a batch does. */
public final class Simulation {
  private Simulation() {}

  /** Gives one round's time for each arm, the baseline's first. */
  @FunctionalInterface
  public interface Rounds {
    double[] next();
  }

  /** The ways in which equal arms may vary. Each is a factor on a steady time. */
  public enum Noise {
    NORMAL((random, drift) -> Math.max(0.1, 1 + 0.15 * random.nextGaussian())),
    WIDE((random, drift) -> Math.exp(0.4 * random.nextGaussian())),
    SKEWED((random, drift) -> 1 + 0.3 * random.nextExponential()),
    TWO_CLUSTERS(
        (random, drift) -> (random.nextInt(3) == 0 ? 0.65 : 1) + 0.03 * random.nextGaussian()),
    RARE_STALLS(
        (random, drift) -> (random.nextInt(25) == 0 ? 3 : 1) + 0.04 * random.nextGaussian()),
    DRIFT((random, drift) -> Math.exp(drift + 0.1 * random.nextGaussian())),
    WHOLE_SECONDS(
        (random, drift) -> Math.max(1, Math.round(4 + 0.5 * random.nextGaussian())) / 100.0);

    private final ToDoubleBiFunction<SplittableRandom, Double> factor;

    Noise(ToDoubleBiFunction<SplittableRandom, Double> factor) {
      this.factor = factor;
    }

    /** The drift is a random walk that the arms of a round share. */
    public Rounds equalArms(int arms, SplittableRandom random) {
      double[] drift = {0};
      return () -> {
        drift[0] += 0.08 * random.nextGaussian();
        return IntStream.range(0, arms)
            .mapToDouble(arm -> 100 * factor.applyAsDouble(random, drift[0]))
            .toArray();
      };
    }
  }

  public static Design design(boolean sequential, int rounds) {
    return new Design(sequential, rounds, "arm0", null, Analysis.USUAL_MARGIN, 0);
  }

  /** The attempts that a batch of this design would make of one cell. */
  public static List<Measurement> cell(String name, Design design, Rounds rounds) {
    Stopping rule = Stopping.of(design);
    List<Measurement> runs = new ArrayList<>();
    for (int round = 1; round <= design.repeats(); round++) {
      double[] times = rounds.next();
      for (int arm = 0; arm < times.length; arm++) {
        runs.add(
            Measurement.builder("arm" + arm, name, "leaf", round)
                .outcome(Outcome.SUCCESS)
                .time(Measure.VERDICT, Duration.ofNanos((long) (times[arm] * 1e9)))
                .build());
      }
      if (design.sequential() && rule.goingOn(runs).isEmpty()) {
        break;
      }
    }
    return runs;
  }

  /** What {@code compare} finds in a batch of so many cells. */
  public static Analysis batch(int cells, Design design, Supplier<Rounds> each) {
    List<Measurement> runs =
        IntStream.range(0, cells)
            .boxed()
            .flatMap(i -> cell("cell" + i, design, each.get()).stream())
            .toList();
    Results results =
        new Results(
            LocalDate.EPOCH,
            "",
            new Results.Source("furlong", "", "", ""),
            design,
            List.of(),
            runs);
    return Analysis.of(List.of(results), Question.AS_DESIGNED);
  }

  /** The share of cells in which any arm is called faster or slower. */
  public static double winners(int cells, Design design, Supplier<Rounds> each) {
    return IntStream.range(0, cells)
        .mapToObj(i -> batch(1, design, each).cells().get(0).times())
        .mapToInt(
            found ->
                found.stream()
                        .anyMatch(
                            c -> c.finding() == Finding.FASTER || c.finding() == Finding.SLOWER)
                    ? 1
                    : 0)
        .average()
        .orElseThrow();
  }

  public static boolean covers(Comparison comparison, double ratio) {
    return comparison.low() <= ratio && ratio <= comparison.high();
  }

  /** Two arms with log-normal noise, the second taking {@code ratio} times as long. */
  public static Rounds differing(double ratio, double noise, SplittableRandom random) {
    return () ->
        new double[] {
          100 * Math.exp(noise * random.nextGaussian()),
          100 * ratio * Math.exp(noise * random.nextGaussian())
        };
  }
}
