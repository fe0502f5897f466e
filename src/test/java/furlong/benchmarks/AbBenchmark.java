package furlong.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.support.process.Disk;
import furlong.testing.Cli;
import furlong.testing.Suites;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * {@code ab} beside hyperfine, each with one warm-up. An argument sets the number of trials under
 * load.
 */
public final class AbBenchmark {
  private static final int TRIALS = 60;
  private static final int CLOSE_TRIALS = 5;

  /** Counts to its argument, so that its work is in proportion to that. */
  private static final String SPIN = "awk 'BEGIN { for (i = 0; i < %d; i++) n += i }'";

  private final Cli user;
  private final Scorecard scorecard = new Scorecard();
  private int files;

  private record Answer(String finding, double seconds, JsonNode runs) {}

  private record TheirAnswer(double seconds, JsonNode results) {
    /** Whether its "ratio ± σ times faster" leaves out 1, with σ propagated as it does. */
    boolean namesAWinner() {
      double ratio = Math.max(mean(0), mean(1)) / Math.min(mean(0), mean(1));
      return ratio - ratio * Math.hypot(spread(0), spread(1)) > 1;
    }

    private double mean(int command) {
      return results.get(command).get("mean").asDouble();
    }

    private double spread(int command) {
      return results.get(command).get("stddev").asDouble() / mean(command);
    }
  }

  private AbBenchmark(Cli user) {
    this.user = user;
  }

  public static void main(String[] args) throws Exception {
    Path home = Files.createTempDirectory("furlong-ab");
    AbBenchmark benchmark = new AbBenchmark(new Cli(home));
    try {
      int trials = args.length > 0 ? Integer.parseInt(args[0]) : TRIALS;
      // In a checkout, ab also looks for edits after each run.
      benchmark.user.git("init", "--quiet");
      benchmark.ab("true", "true", "--repeats", "3");
      long tenthOfASecond = benchmark.calibrate();
      benchmark.longCommands();
      benchmark.agreement(tenthOfASecond);
      benchmark.closeCommands(tenthOfASecond, Math.min(trials, CLOSE_TRIALS));
      benchmark.underLoad(tenthOfASecond, trials);
    } finally {
      Disk.remove(home);
    }
    benchmark.scorecard.finish();
  }

  private long calibrate() throws Exception {
    long count = 2_000_000;
    return Math.round(
        count * 0.1 / hyperfine(spin(count), "--runs", "5").results().at("/0/median").asDouble());
  }

  private void longCommands() throws Exception {
    Answer ours = ab("sleep 2", "sleep 2.5");
    TheirAnswer theirs = hyperfine("sleep 2", "sleep 2.5");
    scorecard.note(
        "2 s against 2.5 s: %s in %.1f s; hyperfine takes %.1f s",
        ours.finding(), ours.seconds(), theirs.seconds());
    scorecard.atMost(
        "time to the right finding, as a share of hyperfine's",
        ours.finding().equals("slower")
            ? ours.seconds() / theirs.seconds()
            : Double.POSITIVE_INFINITY,
        0.5);
  }

  /** The tools take turns, so that drift favours neither. */
  private void agreement(long tenthOfASecond) throws Exception {
    double worst = 0;
    for (String command :
        List.of("sleep 0.02", "sleep 0.2", spin(tenthOfASecond / 5), spin(tenthOfASecond * 2))) {
      DoubleStream.Builder ours = DoubleStream.builder();
      DoubleStream.Builder theirs = DoubleStream.builder();
      for (int turn = 0; turn < 4; turn++) {
        ab(command, command, "--repeats", "5")
            .runs()
            .findValues("test")
            .forEach(time -> ours.add(time.asDouble()));
        hyperfine(command, "--runs", "10")
            .results()
            .at("/0/times")
            .forEach(time -> theirs.add(time.asDouble()));
      }
      double here = Stopwatch.median(ours.build().toArray());
      double there = Stopwatch.median(theirs.build().toArray());
      scorecard.note(
          "%s: %.2f ms here, %.2f ms by hyperfine (medians of 40)",
          command, here * 1000, there * 1000);
      worst = Math.max(worst, Math.abs(here - there) / Math.max(0.001, 0.03 * there));
    }
    scorecard.atMost("largest difference from hyperfine, as a share of 3% or 1 ms", worst, 1);
  }

  private void closeCommands(long tenthOfASecond, int trials) throws Exception {
    Map<String, List<String>> pairs =
        new TreeMap<>(
            Map.of(
                "sleeping", List.of("sleep 0.1", "sleep 0.103"),
                "computing",
                    List.of(spin(tenthOfASecond), spin(Math.round(tenthOfASecond * 1.03)))));
    for (Map.Entry<String, List<String>> pair : pairs.entrySet()) {
      double[] seconds = new double[trials];
      List<String> seen = new ArrayList<>();
      for (int trial = 0; trial < trials; trial++) {
        Answer answer = ab(pair.getValue().get(0), pair.getValue().get(1));
        seconds[trial] =
            answer.finding().equals("slower") ? answer.seconds() : Double.POSITIVE_INFINITY;
        seen.add(String.format(Locale.ROOT, "%s in %.1f s", answer.finding(), answer.seconds()));
      }
      Arrays.sort(seconds);
      scorecard.note("3%% on 0.1 s, %s: %s", pair.getKey(), String.join(", ", seen));
      scorecard.atMost("median seconds to find 3% while " + pair.getKey(), seconds[trials / 2], 20);
    }
  }

  private void underLoad(long tenthOfASecond, int trials) throws Exception {
    String command = spin(tenthOfASecond);
    List<Thread> load =
        IntStream.range(0, Runtime.getRuntime().availableProcessors())
            .mapToObj(cpu -> new Thread(AbBenchmark::comeAndGo))
            .toList();
    load.forEach(Thread::start);
    int ours = 0;
    int theirs = 0;
    try {
      for (int trial = 0; trial < trials; trial++) {
        ours += Set.of("faster", "slower").contains(ab(command, command).finding()) ? 1 : 0;
        theirs += hyperfine(command, command).namesAWinner() ? 1 : 0;
        System.err.printf(Locale.ROOT, "under load: %d of %d%n", trial + 1, trials);
      }
    } finally {
      load.forEach(Thread::interrupt);
    }
    scorecard.note(
        "identical commands under load, %d trials: a winner %d times here, %d times by hyperfine's ratio ± σ",
        trials, ours, theirs);
    scorecard.atMost("false winners, %", 100.0 * ours / trials, 5);
  }

  /**
   * Works and rests by turns, each for 2 to 6 s. All the threads have one seed, and keep in step.
   */
  private static void comeAndGo() {
    Random random = new Random(1);
    long until = System.nanoTime();
    for (boolean working = true; !Thread.currentThread().isInterrupted(); working = !working) {
      until += Duration.ofMillis(2000 + random.nextInt(4000)).toNanos();
      while (until - System.nanoTime() > 0 && !Thread.currentThread().isInterrupted()) {
        if (!working) {
          LockSupport.parkNanos(until - System.nanoTime());
        }
      }
    }
  }

  private static String spin(long count) {
    return String.format(Locale.ROOT, SPIN, count);
  }

  private Answer ab(String... arguments) throws Exception {
    int number = files++;
    String report = "../" + number + "-report.json";
    String results = "../" + number + "-results.json";
    double seconds =
        time(List.of(Stopwatch.FURLONG, "ab", "--out", report, "--results", results), arguments);
    return new Answer(
        Suites.results(user, report).at("/comparisons/0/finding").asText(),
        seconds,
        Suites.results(user, results).get("runs"));
  }

  private TheirAnswer hyperfine(String... arguments) throws Exception {
    double seconds =
        time(List.of("hyperfine", "--warmup", "1", "--export-json", "../theirs.json"), arguments);
    return new TheirAnswer(seconds, Suites.results(user, "../theirs.json").get("results"));
  }

  private double time(List<String> program, String... arguments) throws Exception {
    return Stopwatch.once(
            Stopwatch.Exits.ZERO,
            user,
            Stream.concat(program.stream(), Stream.of(arguments)).toArray(String[]::new))
        .seconds();
  }
}
