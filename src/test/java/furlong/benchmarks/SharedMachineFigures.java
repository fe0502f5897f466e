package furlong.benchmarks;

import static furlong.compare.analysis.Simulation.Place.ONE_MACHINE;
import static furlong.compare.analysis.Simulation.Place.ONE_RUNNER;

import furlong.compare.analysis.Analysis;
import furlong.compare.analysis.Comparison;
import furlong.compare.analysis.Finding;
import furlong.compare.analysis.Simulation;
import furlong.compare.analysis.Simulation.Noise;
import furlong.compare.analysis.Simulation.Place;
import furlong.compare.analysis.Simulation.Rounds;
import furlong.model.Design;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** Arms that share a machine or a runner, and so have no drift between them. */
final class SharedMachineFigures {
  private static final Design AUTO = Simulation.design(true, Analysis.USUAL_MOST_ROUNDS);
  private static final Design OPEN_ENDED = Simulation.design(true, 1000);

  private final SplittableRandom random = new SplittableRandom(20270101);
  private final Scorecard card;
  private final RealRunners real;
  private final int trials;

  SharedMachineFigures(Scorecard card, List<RunnerDurations.Row> rows, int trials) {
    this.card = card;
    this.real = new RealRunners(rows, true, random);
    this.trials = trials;
  }

  void measure() {
    for (Place place : List.of(ONE_RUNNER, ONE_MACHINE)) {
      equalArms(place);
      realPairs(place);
    }
    for (int most : List.of(8, 50)) {
      falseWinners(
          "one runner, wide noise, at most " + most + " rounds",
          ONE_RUNNER.winners(
              trials, Simulation.design(true, most), () -> Noise.WIDE.equalArms(2, random)));
    }
    for (double ratio : List.of(1.05, 1.15, 1.4)) {
      Supplier<Rounds> rounds = () -> Simulation.differing(ratio, 0.1, random);
      card.note(
          "geometric mean of 40 cells at ratio %.2f: coverage %.1f%%",
          ratio,
          Trials.of(trials / 40, () -> ONE_RUNNER.batch(40, AUTO, rounds).overviews().get(0))
              .percent(all -> Simulation.covers(all.times().get(0), ratio)));
    }
  }

  private void equalArms(Place place) {
    for (int arms : List.of(2, 4)) {
      String what = words(place) + ", " + arms + " equal arms, ";
      falseWinners(what + "real series", place.winners(trials, AUTO, () -> real.equal(arms)));
      for (Noise noise : Noise.values()) {
        // Furlong's own clock has no whole seconds.
        if (place != ONE_MACHINE || noise != Noise.WHOLE_SECONDS) {
          falseWinners(
              what + words(noise),
              place.winners(trials, AUTO, () -> noise.equalArms(arms, random)));
        }
      }
    }
  }

  private void realPairs(Place place) {
    List<Comparison> all = new ArrayList<>();
    List<Double> coverage = new ArrayList<>();
    for (List<String> pair : real.gaps()) {
      Trials<Comparison> found = compare(place, trials / 4, AUTO, () -> real.of(pair));
      all.addAll(found.all());
      coverage.add(found.percent(each -> Simulation.covers(each, real.ratio(pair))));
    }
    String what = words(place) + ", real gaps: ";
    Trials<Comparison> found = new Trials<>(all);
    card.atLeast(what + "found, %", found.percent(each -> each.finding() == Finding.SLOWER), 97);
    card.atMost(what + "mean rounds", found.mean(Comparison::rounds), 6.7);
    card.atLeast(what + "coverage, %", new Trials<>(coverage).mean(each -> each), 93);
    card.atLeast(
        what + "coverage of the worst pair, %",
        coverage.stream().min(Double::compare).orElseThrow(),
        90);
  }

  /** As {@code ab} runs them. With no margin, equal arms are looked at for as long as can be. */
  void shortCommands() {
    int few = trials / 5;
    falseWinners(
        "up to 300 rounds with no margin",
        ONE_MACHINE.winners(
            few,
            new Design(true, 300, "arm0", null, 0, 0),
            () -> Simulation.differing(1, 0.1, random)));
    for (double seconds : List.of(0.1, 0.5, 1.0, 2.0, 4.0)) {
      falseWinners(
          "commands of " + seconds + " s under a load that comes and goes",
          ONE_MACHINE.winners(few, Simulation.design(true, 300), () -> underLoad(seconds)));
    }
    for (double noise : List.of(0.005, 0.02)) {
      String what = String.format(Locale.ROOT, "in %.1f%% noise, ", 100 * noise);
      card.atLeast(
          what + "3% between 0.1 s commands: found in 80 rounds, %",
          compare(ONE_MACHINE, few, OPEN_ENDED, () -> commands(0.1, 1.03, noise))
              .percent(each -> each.finding() == Finding.SLOWER && each.rounds() <= 80),
          95);
      card.atLeast(
          what + "2 s against 2.5 s: found in 4 rounds, %",
          compare(ONE_MACHINE, few, OPEN_ENDED, () -> commands(2, 1.25, noise))
              .percent(each -> each.finding() == Finding.SLOWER && each.rounds() == 4),
          95);
    }
  }

  private Rounds commands(double seconds, double ratio, double noise) {
    return Simulation.scaled(
        Simulation.differing(ratio, noise, random), seconds / 100, seconds / 100);
  }

  /** Two equal commands in random order, at half speed for a few seconds every few seconds. */
  private Rounds underLoad(double seconds) {
    double period = random.nextDouble(2, 5);
    double[] now = {random.nextDouble(2 * period)};
    return () -> {
      double[] times = new double[2];
      int first = random.nextInt(2);
      for (int arm : new int[] {first, 1 - first}) {
        double work = seconds * (1 + 0.01 * random.nextGaussian());
        double began = now[0];
        for (int slice = 0; slice < 20; slice++) {
          now[0] += work / 20 * ((long) (now[0] / period) % 2 + 1);
        }
        times[arm] = now[0] - began;
      }
      return times;
    };
  }

  private static Trials<Comparison> compare(
      Place place, int count, Design design, Supplier<Rounds> each) {
    return Trials.of(count, () -> place.batch(1, design, each).cells().get(0).times().get(0));
  }

  private void falseWinners(String what, double share) {
    System.err.println("Simulated " + what);
    card.atMost(what + ": false winners, %", 100 * share, 5);
  }

  private static String words(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
