package furlong.benchmarks;

import furlong.benchmarks.Stopwatch.Exits;
import furlong.support.process.Disk;
import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Every command through the installed launcher: its start-up, and how its time and memory grow.
 * Arguments pick rows.
 */
public final class BreadthBenchmark {
  private static final int PAIRS = 21;
  private static final int RUNS = 3;

  private BreadthBenchmark() {}

  public static void main(String[] args) throws Exception {
    Path home = Files.createTempDirectory("furlong-breadth");
    Scorecard card = new Scorecard();
    try {
      String installed = install(new Cli(home).in(Path.of("").toAbsolutePath()));
      startUp(card, "installed", installed, new Cli(home.resolve("installed")));
      startUp(card, "./furlong", Stopwatch.FURLONG, new Cli(home.resolve("checkout")));
      for (Workloads.Row row : Workloads.ALL) {
        if (args.length == 0 || List.of(args).contains(row.command())) {
          growth(card, installed, row, home.resolve("row"));
        }
      }
      if (args.length == 0) {
        Stopwatch.Reading demo =
            Stopwatch.once(Exits.ZERO, new Cli(home.resolve("demo")), installed, "demo");
        card.atMost("demo, seconds", demo.seconds(), 60);
      }
    } finally {
      Disk.remove(home);
    }
    card.finish();
  }

  private static String install(Cli builder) throws IOException {
    Path place = Files.createDirectories(builder.home().resolve("package"));
    Path build = builder.home().resolve("build");
    builder
        .exec(
            "mvn",
            "--batch-mode",
            "--quiet",
            "-Dquick",
            "-Dmaven.test.skip",
            "-Dfurlong.build=" + build,
            "package")
        .succeeds();
    builder
        .exec(
            "sh",
            "-c",
            "tar -xzf \"$0\"/furlong-*.tar.gz -C \"$1\" --strip-components=1",
            build.toString(),
            place.toString())
        .succeeds();
    return place.resolve("bin/furlong").toString();
  }

  /**
   * The commands take turns, so that drift falls on all. They run in a git repository, as they
   * usually do.
   */
  private static void startUp(Scorecard card, String name, String furlong, Cli user)
      throws Exception {
    user.git("init", "-q");
    user.git("commit", "-q", "--allow-empty", "-m", "first");
    user.git("remote", "add", "origin", "https://example.com/acme/shop.git");
    user.exec(furlong, "bench", "run", "--store", "small.jsonl", "--repeats", "20", "--", "true")
        .succeeds();
    List<String[]> commands =
        List.of(
            new String[] {"java", "-version"},
            new String[] {"true"},
            new String[] {furlong, "bench", "report", "--store", "small.jsonl"},
            new String[] {furlong, "run", "--timing-record", "default", "--", "true"});
    double[][] seconds = new double[commands.size()][PAIRS];
    for (int pair = 0; pair < PAIRS; pair++) {
      for (int i = 0; i < commands.size(); i++) {
        seconds[i][pair] = Stopwatch.once(Exits.ZERO, user, commands.get(i)).seconds();
      }
    }
    // The time of `true` is also what the stopwatch itself adds to each.
    double[] net =
        Arrays.stream(seconds)
            .mapToDouble(times -> Stopwatch.median(times) - Stopwatch.median(seconds[1]))
            .toArray();
    card.note(
        "%s: java -version %.0f ms; small bench report %.0f ms; run --timing-record adds %.0f ms",
        name, 1000 * net[0], 1000 * net[2], 1000 * net[3]);
    card.atMost(name + ": small bench report over java -version", net[2] / net[0], 6);
    card.atMost(name + ": what run --timing-record adds over java -version", net[3] / net[0], 6);
  }

  private static void growth(Scorecard card, String furlong, Workloads.Row row, Path home)
      throws Exception {
    List<Stopwatch.Reading> readings = new ArrayList<>();
    for (int size : List.of(row.small(), row.usual(), 10 * row.usual())) {
      Cli user = new Cli(home);
      String[] words =
          Stream.concat(
                  Stream.of(furlong),
                  Stream.of(
                      (row.command() + " " + row.setUp().make(user, size)).strip().split(" ")))
              .toArray(String[]::new);
      List<Stopwatch.Reading> runs = new ArrayList<>();
      for (int run = 0; run < RUNS; run++) {
        Disk.remove(user.path(Workloads.OUTPUT));
        runs.add(Stopwatch.once(Exits.ZERO, user, words));
      }
      readings.add(Stopwatch.median(runs));
      Disk.remove(home);
    }
    String figures =
        readings.stream()
            .map(
                reading ->
                    String.format(
                        Locale.ROOT, "%.2f s, %.0f MiB", reading.seconds(), reading.mebibytes()))
            .collect(Collectors.joining(" | "));
    System.err.println(row.command() + ": " + figures);
    card.note(
        "%s | %d, %d, %d %s | %s",
        row.command(), row.small(), row.usual(), 10 * row.usual(), row.unit(), figures);
    double time = readings.get(2).seconds() / readings.get(1).seconds();
    double memory = readings.get(2).mebibytes() / readings.get(1).mebibytes();
    card.atMost(
        row.command() + ": ten times the input, times the time or the memory",
        Math.max(time, memory),
        12);
  }
}
