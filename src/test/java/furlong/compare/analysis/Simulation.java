package furlong.compare.analysis;

import furlong.model.Design;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.model.Results;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.function.ToDoubleBiFunction;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs made-up cells through the product's own stopping rule, round by round as a batch does. */
public final class Simulation {
  /** The standard deviation of one runner's log time between days. */
  public static final double DAILY_SHIFT = 0.05;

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
    QUIET((random, drift) -> 1 + 0.02 * random.nextGaussian()),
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

  /** Where the arms run. */
  public enum Place {
    ONE_MACHINE("here", Measurement.OWN_CLOCK),
    ONE_RUNNER("hosted", Measurement.GITHUB_CLOCK),
    APART(null, Measurement.GITHUB_CLOCK);

    private final String host;
    private final String clock;

    Place(String host, String clock) {
      this.host = host;
      this.clock = clock;
    }

    /** One day's batch of one cell, whose rule knows the batches of the days before. */
    public Results run(Design design, List<Results> earlier, Rounds rounds) {
      return results(
          earlier.size(),
          design,
          cell("cell", design, Stopping.of(design, earlier), earlier.size(), rounds));
    }

    /** What {@code compare} finds in a batch of so many cells. */
    public Analysis batch(int cells, Design design, Supplier<Rounds> each) {
      Stopping rule = Stopping.of(design).among(cells);
      List<Measurement> runs =
          IntStream.range(0, cells)
              .boxed()
              .flatMap(i -> cell("cell" + i, design, rule, 0, each.get()).stream())
              .toList();
      return Analysis.of(List.of(results(0, design, runs)), Question.AS_DESIGNED);
    }

    /** So many batches of one cell each. */
    public List<CellResult> cells(int count, Design design, Supplier<Rounds> each) {
      return Stream.generate(() -> batch(1, design, each).cells().get(0)).limit(count).toList();
    }

    /** The share of cells in which any arm is called faster or slower. */
    public double winners(int cells, Design design, Supplier<Rounds> each) {
      return (double)
              Stream.generate(() -> batch(1, design, each).cells().get(0))
                  .limit(cells)
                  .filter(Simulation::hasWinner)
                  .count()
          / cells;
    }

    private List<Measurement> cell(
        String name, Design design, Stopping rule, int day, Rounds rounds) {
      List<Measurement> runs = new ArrayList<>();
      Set<String> running = null;
      for (int round = 1; round <= design.repeats(); round++) {
        double[] times = rounds.next();
        for (int arm = 0; arm < times.length; arm++) {
          Duration time = Duration.ofNanos((long) (times[arm] * 1e9));
          if (running == null || running.contains("arm" + arm)) {
            runs.add(
                Measurement.builder("arm" + arm, name, "leaf", round)
                    .outcome(Outcome.SUCCESS)
                    .host(host)
                    .clock(clock)
                    .startedAt(Instant.EPOCH.plus(Duration.ofDays(day)))
                    .addTimes(Measure.TOTAL, time)
                    .build());
          }
        }
        running = design.sequential() ? rule.goingOn(runs) : null;
        if (running != null && running.isEmpty()) {
          break;
        }
      }
      return runs;
    }

    private static Results results(int day, Design design, List<Measurement> runs) {
      return new Results(
          LocalDate.ofEpochDay(day),
          "",
          new Results.Source("furlong", "", "", ""),
          design,
          List.of(),
          runs);
    }
  }

  public static boolean hasWinner(CellResult cell) {
    return cell.times().stream().anyMatch(each -> each.finding().differs());
  }

  /** The rounds of one day, on which each arm is slower or faster by a normal shift of its own. */
  public static Rounds drifting(Rounds steady, int arms, SplittableRandom random) {
    return drifting(steady, arms, DAILY_SHIFT, random);
  }

  public static Rounds drifting(Rounds steady, int arms, double shift, SplittableRandom random) {
    return scaled(
        steady,
        IntStream.range(0, arms)
            .mapToDouble(arm -> Math.exp(shift * random.nextGaussian()))
            .toArray());
  }

  /** Each arm takes its own factor times as long. */
  public static Rounds scaled(Rounds rounds, double... factors) {
    return () -> {
      double[] times = rounds.next();
      return IntStream.range(0, times.length)
          .mapToDouble(arm -> times[arm] * factors[arm])
          .toArray();
    };
  }

  /** Student's t with 3 degrees of freedom, scaled to a standard deviation of 1. */
  public static double heavyTailed(RandomGenerator random) {
    double squares = DoubleStream.generate(random::nextGaussian).limit(3).map(z -> z * z).sum();
    return random.nextGaussian() / Math.sqrt(squares);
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
