package furlong.benchmarks;

import furlong.analysis.trend.Simulations;
import furlong.analysis.trend.Trends.Change;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.store.ledger.Ledger;
import furlong.support.process.Disk;
import furlong.testing.Cli;
import furlong.testing.HistoryJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;

/** The figures of {@code trend} and {@code forecast} in the history benchmark. */
final class TrendFigures {
  private static final int TRIALS = 2000;
  private static final int RUNS = 200;
  private static final int STEP_AT = 150;

  private TrendFigures() {}

  /** The simulations alone, which do not need an idle machine. */
  public static void main(String[] args) throws IOException {
    Scorecard card = new Scorecard();
    simulate(card, Long.getLong("seed", System.nanoTime()));
    card.finish();
  }

  static void measure(Scorecard card) throws IOException, InterruptedException {
    long seed = Long.getLong("seed", System.nanoTime());
    simulate(card, seed);
    speed(card, seed);
  }

  private static void simulate(Scorecard card, long seed) throws IOException {
    card.note("trend: seed %d, %d series of %d runs for each figure", seed, TRIALS, RUNS);
    Random random = new Random(seed);
    double worst = 0;
    double sum = 0;
    Collection<List<Integer>> real = realSeries();
    for (List<Integer> series : real) {
      int alarms = 0;
      for (int trial = 0; trial < TRIALS; trial++) {
        alarms +=
            Simulations.changes(RUNS, run -> series.get(random.nextInt(series.size()))).isEmpty()
                ? 0
                : 1;
      }
      worst = Math.max(worst, 100.0 * alarms / TRIALS);
      sum += 100.0 * alarms / TRIALS;
    }
    card.atMost(
        "trend's false alarms on resampled real series, % (mean of " + real.size() + ")",
        sum / real.size(),
        5);
    card.atMost("trend's false alarms on the worst of those series, %", worst, 5);
    int found = 0;
    int sized = 0;
    int placed = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
      Optional<Change> step =
          Simulations.changes(RUNS, run -> Simulations.noisy(random, run < STEP_AT ? 1 : 1.1))
              .stream()
              .filter(change -> change.slower() && Math.abs(change.after().index() - STEP_AT) <= 25)
              .findFirst();
      found += step.isPresent() ? 1 : 0;
      sized +=
          step.filter(change -> change.low() <= 1.1 && 1.1 <= change.high()).isPresent() ? 1 : 0;
      placed +=
          step.filter(
                      change ->
                          change.notBefore().index() < STEP_AT
                              && STEP_AT <= change.notAfter().index())
                  .isPresent()
              ? 1
              : 0;
    }
    card.atLeast(
        "10% steps in 10% noise with 50 runs after, found within 25 runs, %",
        100.0 * found / TRIALS, 95);
    card.note(
        "of those, the interval holds the true size in %.1f%%, and the range the true place in %.1f%%",
        100.0 * sized / found, 100.0 * placed / found);
  }

  private static Collection<List<Integer>> realSeries() throws IOException {
    Map<String, List<Integer>> series = new TreeMap<>();
    List<String> lines = Files.readAllLines(Path.of("../shared/github-samples/durations.csv"));
    for (String line : lines.subList(1, lines.size())) {
      String[] fields = line.split(",", -1);
      series
          .computeIfAbsent(fields[0], name -> new ArrayList<>())
          .add((int) (Double.parseDouble(fields[1]) * 1000));
    }
    return series.values();
  }

  /** On imported jobs, since other records give {@code forecast} nothing to do. */
  private static void speed(Scorecard card, long seed) throws IOException, InterruptedException {
    int records = Integer.getInteger("records", 1_000_000);
    Path home = Files.createTempDirectory("furlong-trend");
    try {
      Cli user = new Cli(home);
      Path store = user.path("jobs.jsonl");
      writeHistory(new Ledger(store, warning -> {}), records, new Random(seed));
      Stopwatch.once(user, Stopwatch.FURLONG, "bench", "report");
      double report =
          Stopwatch.median(
                  3,
                  user,
                  Stopwatch.FURLONG,
                  "bench",
                  "report",
                  "--json",
                  "--store",
                  store.toString())
              .seconds();
      for (String command : List.of("trend", "forecast")) {
        Stopwatch.Reading reading =
            Stopwatch.median(
                3,
                user,
                Stopwatch.FURLONG,
                command,
                "--format",
                "json",
                "--store",
                store.toString());
        card.atMost(
            command + " over bench report, on " + records + " imported jobs",
            reading.seconds() / report,
            2);
        card.note(
            "%s: %.2f s and %.0f MiB; bench report: %.2f s",
            command, reading.seconds(), reading.mebibytes(), report);
      }
    } finally {
      Disk.remove(home);
    }
  }

  /** Forty jobs on four runners, each of which changes its level now and then. */
  private static void writeHistory(Ledger ledger, int records, Random random)
      throws IOException, InterruptedException {
    List<String> runners =
        List.of("ubuntu-latest", "ubuntu-latest", "ubuntu-24.04-arm", "windows-latest");
    double[] levels = random.doubles(40, 0.5, 6).toArray();
    List<Measurement> batch = new ArrayList<>();
    for (int i = 0; i < records; i++) {
      int job = i % levels.length;
      levels[job] *= random.nextInt(2000) == 0 ? Math.exp(0.2 * random.nextGaussian()) : 1;
      batch.add(
          new HistoryJob("job " + job, i / levels.length)
              .on(runners.get(job % runners.size()))
              .taking(Simulations.noisy(random, levels[job]) / 1000)
              .ending(random.nextInt(15) == 0 ? Outcome.FAILURE : Outcome.SUCCESS)
              .record());
      if (batch.size() == 10_000 || i == records - 1) {
        ledger.append(batch);
        batch.clear();
      }
    }
  }
}
