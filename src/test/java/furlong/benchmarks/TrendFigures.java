package furlong.benchmarks;

import furlong.benchmarks.Stopwatch.Exits;
import furlong.ledger.Ledger;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.support.process.Disk;
import furlong.testing.Cli;
import furlong.testing.HistoryJob;
import furlong.trend.analysis.Simulations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The figures of {@code trend} and {@code forecast} in the history benchmark. */
final class TrendFigures {
  private TrendFigures() {}

  static void measure(Scorecard card) throws IOException, InterruptedException {
    long seed = Long.getLong("seed", System.nanoTime());
    new TrendSimulations(card).measure();
    speed(card, seed);
  }

  /** On imported jobs, since other records give {@code forecast} nothing to do. */
  private static void speed(Scorecard card, long seed) throws IOException, InterruptedException {
    int records = Integer.getInteger("records", 1_000_000);
    Path home = Files.createTempDirectory("furlong-trend");
    try {
      Cli user = new Cli(home);
      Path store = user.path("jobs.jsonl");
      writeHistory(new Ledger(store, warning -> {}), records, new Random(seed));
      Stopwatch.once(Exits.ZERO, user, Stopwatch.FURLONG, "bench", "report");
      double report =
          Stopwatch.median(
                  3,
                  Exits.ZERO,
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
                Exits.ZERO,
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
