package furlong.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import furlong.benchmarks.Stopwatch.Exits;
import furlong.compare.analysis.Analysis;
import furlong.compare.analysis.Simulation;
import furlong.model.Cost;
import furlong.model.Design;
import furlong.output.Recording;
import furlong.output.Units;
import furlong.support.process.Disk;
import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** What each format costs beside JSON, how large a page gets, and how often the gate errs. */
public final class ReportsBenchmark {
  private static final int ARMS = 4;
  private static final int GATED_CELLS = 80;
  private static final int GATED_BATCHES = 1000;
  private static final int TIMINGS = 5;

  private ReportsBenchmark() {}

  /** The one optional argument is the number of runs. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    int runs = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 100_000;
    Scorecard card = new Scorecard();
    Path home = Files.createTempDirectory("furlong-reports");
    try {
      for (int cells : List.of(50, runs / ARMS / 10)) {
        formats(new Cli(home), runs, cells, card);
      }
    } finally {
      Disk.remove(home);
    }
    gate(card);
    card.finish();
  }

  /** Writes a result file of priced runs with links, a few of them failed, and gives its name. */
  public static String resultFile(Cli user, int runs, int cells) {
    Random random = new Random(runs);
    Recording recording = new Recording();
    for (int cell = 0; cell < cells; cell++) {
      recording.cell("fixture-" + cell / 10, "scenario-" + cell % 10);
      for (int arm = 0; arm < ARMS; arm++) {
        double[] times = Recording.noisy(random, runs / cells / ARMS, 200 - 30 * arm, 0.1);
        recording.arm(
            "runner-" + arm,
            Recording.costing("0.0" + (arm + 1), Cost.USD)
                .andThen(
                    run ->
                        run.url(
                            "https://github.com/acme/shop/actions/runs/"
                                + random.nextInt(Integer.MAX_VALUE))),
            Arrays.stream(times).map(time -> random.nextInt(50) == 0 ? -time : time).toArray());
      }
    }
    return recording.save(user, runs + "-" + cells + ".json");
  }

  private static void formats(Cli user, int runs, int cells, Scorecard card)
      throws IOException, InterruptedException {
    String file = resultFile(user, runs, cells);
    String shape = runs + " runs in " + cells + " cells";
    List<String> formats = List.of("json", "table", "markdown", "csv", "csv --raw", "html");
    // The formats take turns, so that a slow spell of the machine falls on them all.
    double[][] seconds = new double[formats.size()][TIMINGS];
    for (int turn = 0; turn < TIMINGS; turn++) {
      for (int format = 0; format < formats.size(); format++) {
        Stream<String> words =
            Stream.concat(
                Stream.of(Stopwatch.FURLONG, "compare", file, "--format"),
                Arrays.stream(formats.get(format).split(" ")));
        seconds[format][turn] =
            Stopwatch.once(Exits.ZERO, user, words.toArray(String[]::new)).seconds();
      }
    }
    double json = Stopwatch.median(seconds[0]);
    card.note("%s: JSON takes %.2f s", shape, json);
    for (int format = 1; format < formats.size(); format++) {
      card.atMost(
          shape + ": " + formats.get(format) + " over JSON",
          Stopwatch.median(seconds[format]) / json,
          1.5);
    }
    String page = user.run("compare", file, "--format", "html").succeeds().out();
    card.atMost(shape + ": the page, MB", page.getBytes(UTF_8).length / 1e6, 3);
    card.atLeast(
        shape + ": the page says that it summarised (1 is yes)",
        page.contains("Summarised") ? 1 : 0,
        1);
  }

  /** With no margin, every chance difference counts, which is the hardest case for the gate. */
  private static void gate(Scorecard card) {
    SplittableRandom random = new SplittableRandom(8);
    for (double margin : List.of(Analysis.USUAL_MARGIN, 0.0)) {
      for (boolean sequential : List.of(false, true)) {
        Design design = new Design(sequential, sequential ? 20 : 5, "arm0", null, margin, 0);
        long failed =
            Stream.generate(
                    () ->
                        Simulation.Place.ONE_MACHINE.batch(
                            GATED_CELLS,
                            design,
                            () -> Simulation.Noise.NORMAL.equalArms(2, random)))
                .limit(GATED_BATCHES)
                .filter(batch -> !batch.gate().breaches().isEmpty())
                .count();
        card.atMost(
            "gate on 80 cells of equal arms, "
                + (sequential ? "auto" : "5")
                + " rounds, margin "
                + Units.percent(margin)
                + ": failed, %",
            100.0 * failed / GATED_BATCHES,
            5);
      }
    }
  }
}
