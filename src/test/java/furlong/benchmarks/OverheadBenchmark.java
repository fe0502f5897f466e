package furlong.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.benchmarks.Stopwatch.Exits;
import furlong.model.Measure;
import furlong.support.process.Disk;
import furlong.testing.Cli;
import furlong.testing.Suites;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** What Furlong itself adds to the times that it reports, and how {@code compare} scales. */
public final class OverheadBenchmark {
  private static final int ROUNDS = 15;

  private OverheadBenchmark() {}

  public static void main(String[] args) throws Exception {
    Path home = Files.createTempDirectory("furlong-overhead");
    Scorecard scorecard = new Scorecard();
    try {
      Cli user = new Cli(home);
      besideHyperfine(user, scorecard);
      outsideThePhases(user, scorecard);
      double small = compare(user, 10_000);
      double large = compare(user, 100_000);
      scorecard.note("compare: %.2f s on 10,000 runs, %.2f s on 100,000", small, large);
      scorecard.atMost("compare on ten times the runs, times as long", large / small, 12);
    } finally {
      Disk.remove(home);
    }
    scorecard.finish();
  }

  /** The two tools take turns, so that drift favours neither. */
  private static void besideHyperfine(Cli user, Scorecard scorecard) {
    String command = "sleep 0.2";
    Suites.write(user, command);
    List<Double> ours = new ArrayList<>();
    List<Double> theirs = new ArrayList<>();
    for (int turn = 0; turn < 2; turn++) {
      user.exec(
              Stopwatch.FURLONG,
              "run",
              "--scenario",
              "baseline",
              "--arms",
              "local",
              "--repeats",
              "" + ROUNDS,
              "--out",
              turn + ".json")
          .succeeds();
      Suites.results(user, turn + ".json")
          .findValues("test")
          .forEach(time -> ours.add(time.asDouble()));
      user.exec(
              "hyperfine",
              "--shell",
              "bash",
              "--runs",
              "" + ROUNDS,
              "--export-json",
              "hyperfine.json",
              command)
          .succeeds();
      Suites.results(user, "hyperfine.json")
          .at("/results/0/times")
          .forEach(time -> theirs.add(time.asDouble()));
    }
    scorecard.note(
        "%s: %.1f ms here, %.1f ms by hyperfine (medians of %d)",
        command, 1000 * median(ours), 1000 * median(theirs), ours.size());
    scorecard.atMost(
        "difference from hyperfine, %", 100 * Math.abs(median(ours) / median(theirs) - 1), 3);
  }

  /**
   * From the first attempt's start to the end of the process, so that only start-up is left out.
   */
  private static void outsideThePhases(Cli user, Scorecard scorecard) {
    user.exec(
            Stopwatch.FURLONG,
            "run",
            "--suite",
            "bundled",
            "--fixture",
            "sample",
            "--arms",
            "local",
            "--out",
            "sample.json")
        .succeeds();
    Instant end = Instant.now();
    JsonNode runs = Suites.results(user, "sample.json").get("runs");
    double wall =
        Duration.between(Instant.parse(runs.at("/0/furlong/started_at").asText()), end).toNanos()
            / 1e9;
    double measured =
        Arrays.stream(Measure.values())
            .filter(Measure::isPhase)
            .flatMap(phase -> runs.valueStream().map(run -> run.get("times_s").path(phase.key())))
            .mapToDouble(JsonNode::asDouble)
            .sum();
    scorecard.note(
        "sample, %d attempts: %.2f s, of which %.2f s in measured phases",
        runs.size(), wall, measured);
    scorecard.atMost(
        "share of the batch outside the measured phases, %", 100 * (1 - measured / wall), 5);
  }

  private static double compare(Cli user, int runs) throws Exception {
    Path file = Inputs.results(user.path(runs + "-runs.json"), runs, new Random());
    return Stopwatch.median(
            3, Exits.ZERO, user, Stopwatch.FURLONG, "compare", file.toString(), "--format", "json")
        .seconds();
  }

  private static double median(List<Double> values) {
    return Stopwatch.median(values.stream().mapToDouble(Double::doubleValue).toArray());
  }
}
