package furlong.benchmarks;

import java.io.IOException;
import java.util.List;

/** Drives the product's stopping rule with seeded simulations. Nothing here is timed. */
public final class StatisticsBenchmark {
  private StatisticsBenchmark() {}

  /** The optional arguments are the most trials for a figure, and the one part to run. */
  public static void main(String[] arguments) throws IOException {
    int trials = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 10_000;
    String part = arguments.length > 1 ? arguments[1] : "";
    Scorecard card = new Scorecard();
    List<RunnerDurations.Row> rows = RunnerDurations.rows(card);
    if ("drift".contains(part)) {
      new DriftFigures(card, rows, trials / 2).measure();
      RealDrift.measure(card);
    }
    if ("shared".contains(part)) {
      new SharedMachineFigures(card, rows, trials).measure();
    }
    if ("commands".contains(part)) {
      new SharedMachineFigures(card, rows, trials).shortCommands();
    }
    if ("power".contains(part)) {
      new DriftFigures(card, rows, trials / 5).power();
    }
    card.finish();
  }
}
