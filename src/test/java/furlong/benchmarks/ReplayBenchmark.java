package furlong.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.support.process.Disk;
import furlong.testing.Cli;
import furlong.testing.PlantedMonth;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.DoublePredicate;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * Predicts real commits to real workflows from the runs before them, and holds that against the
 * runs after them. The directory has a clone of each repository at {@code OWNER/NAME}, and may have
 * further history at {@code OWNER/NAME.json}. The commits and the rule are in the outside data.
 */
public final class ReplayBenchmark {
  private static final int TIMED_JOBS = Integer.getInteger("jobs", 100_000);
  private static final double UNCHANGED = 0.02;
  private static final double UNCHANGED_RANGE = 0.05;
  private static final double WIDEST_RANGE = 1.7;

  private ReplayBenchmark() {}

  /** The forecast's ratio of after to before, with its range. */
  private record Ratio(double value, double low, double high) {
    static Ratio of(JsonNode row, String key) {
      double before = row.at("/before/" + key).asDouble();
      double value = row.at("/after/" + key).asDouble();
      return new Ratio(
          value / before,
          row.at("/after/" + key + "Low").asDouble(value) / before,
          row.at("/after/" + key + "High").asDouble(value) / before);
    }

    /**
     * Whether it meets an expectation, given the observed ratio and the observed change as a share.
     */
    boolean meets(String expected, double observed, double change, double tolerance) {
      boolean narrow = high / low <= WIDEST_RANGE;
      boolean near =
          Math.abs(value / observed - 1) <= tolerance
              || (narrow
                  && low <= observed * (1 + tolerance)
                  && high >= observed * (1 - tolerance));
      DoublePredicate shows = ratio -> (ratio - 1) / change >= 0.5 && (ratio - 1) / change <= 2;
      return switch (expected) {
        case "none" ->
            Math.abs(value - 1) <= UNCHANGED
                && low >= 1 - UNCHANGED_RANGE
                && high <= 1 + UNCHANGED_RANGE;
        case "near" -> near;
        case "moves" -> near && shows.test(value);
        case "range" ->
            near
                && (shows.test(value)
                    || (narrow
                        && (shows.test(low)
                            || shows.test(high)
                            || (low <= 1 + change && 1 + change <= high))));
        default -> true;
      };
    }

    @Override
    public String toString() {
      return String.format(Locale.ROOT, "%.3f (%.3f to %.3f)", value, low, high);
    }
  }

  public static void main(String[] args) throws Exception {
    if (args.length != 1) {
      System.err.println(
          "usage: benchmarks/run replay DIR, where DIR has the clones; see docs/benchmarks.md");
      System.exit(2);
    }
    Path scratch = Files.createTempDirectory("furlong-replay");
    Scorecard card = new Scorecard();
    try {
      backtests(Path.of(args[0]).toAbsolutePath(), scratch, card);
      if (TIMED_JOBS > 0) {
        speed(new Cli(scratch.resolve("large")), card);
      }
    } finally {
      Disk.remove(scratch);
    }
    card.finish();
  }

  private static void backtests(Path clones, Path scratch, Scorecard card) throws IOException {
    Map<String, Boolean> met = new LinkedHashMap<>();
    Set<String> harmless = new HashSet<>();
    RealHistory history = new RealHistory(clones);
    try (CSVParser rows =
        CSVFormat.TDF
            .builder()
            .setHeader()
            .setQuote(null)
            .get()
            .parse(Files.newBufferedReader(RealHistory.FOLDER.resolve("backtests.tsv")))) {
      for (CSVRecord row : rows) {
        String commit = row.get("commit");
        Cli user = new Cli(scratch.resolve("row-" + row.getRecordNumber()));
        history.importInto(
            user,
            row.get("repository"),
            Instant.parse(row.get("before_from")),
            Instant.parse(row.get("before_to")),
            (run, jobs) -> isTaken(run, jobs, row));
        JsonNode change =
            user.in(clones.resolve(row.get("repository")))
                .run("forecast", "--refs", commit + "^," + commit, "--format", "json")
                .succeeds()
                .json()
                .get("change");
        JsonNode workflow =
            change
                .get("workflows")
                .valueStream()
                .filter(each -> each.get("path").asText().equals(row.get("workflow")))
                .findFirst()
                .orElseThrow();
        Ratio minutes = Ratio.of(workflow, "runnerSeconds");
        Ratio wall = Ratio.of(workflow, "medianRunSeconds");
        double minutesSeen = number(row, "minutes_after") / number(row, "minutes_before");
        double wallSeen = number(row, "wall_after") / number(row, "wall_before");
        double touched =
            row.get("touched_minutes_change").isEmpty()
                ? minutesSeen - 1
                : number(row, "touched_minutes_change") / number(row, "minutes_before");
        boolean meets =
            minutes.meets(
                    row.get("minutes_expect"),
                    minutesSeen,
                    touched,
                    row.get("event").equals("pull_request") ? 0.3 : 0.1)
                && wall.meets(row.get("wall_expect"), wallSeen, wallSeen - 1, 0.15);
        card.note(
            "%s %s, %d runs: minutes %s, seen %.3f, %s; wall %s, seen %.3f, %s%s",
            commit.substring(0, 9),
            row.get("kind"),
            workflow.at("/before/runs").asInt(),
            minutes,
            minutesSeen,
            row.get("minutes_expect"),
            wall,
            wallSeen,
            row.get("wall_expect"),
            meets ? "" : "; MISSED");
        if (!row.get("minutes_expect").equals("-")) {
          met.merge(commit, meets, Boolean::logicalAnd);
        }
        if (row.get("minutes_expect").equals("none")) {
          harmless.add(commit);
        }
      }
    }
    card.atLeast(
        "commits predicted, of " + met.size(),
        met.values().stream().filter(Boolean::booleanValue).count(),
        met.size() - 1);
    card.atMost(
        "harmless commits missed, of " + harmless.size(),
        harmless.stream().filter(commit -> !met.get(commit)).count(),
        0);
  }

  /**
   * A row's runs are its workflow's finished first attempts; the green ones passed with their
   * tests.
   */
  private static boolean isTaken(JsonNode run, List<JsonNode> jobs, CSVRecord row) {
    boolean green =
        run.path("conclusion").asText().equals("success")
            && jobs.stream()
                .anyMatch(
                    job ->
                        job.path("name").asText().contains(" / ")
                            && job.path("name").asText().matches("(?i).*(e2e|test).*")
                            && job.path("conclusion").asText().equals("success"));
    return run.path("path").asText().equals(row.get("workflow"))
        && run.path("run_attempt").asInt(1) == 1
        && (row.get("event").equals("any") || row.get("event").equals(run.path("event").asText()))
        && (green || row.get("runs_taken").equals("all"));
  }

  private static double number(CSVRecord row, String column) {
    return Double.parseDouble(row.get(column));
  }

  /**
   * The edit touches every run, adds a concurrency group and shards a job, so that all three ends
   * are replayed.
   */
  private static void speed(Cli user, Scorecard card) throws IOException, InterruptedException {
    PlantedMonth month = new PlantedMonth(1, Set.copyOf(PlantedMonth.REPLAYED));
    month.write(user, TIMED_JOBS / AuditBenchmark.JOBS_A_DAILY_PULL_REQUEST + 1);
    user.git("init", "--quiet");
    user.git("add", ".");
    user.git("commit", "--quiet", "--message=Start");
    user.write(
        ".github/workflows/ci.yml",
        user.read(".github/workflows/ci.yml")
                .replaceFirst("(?m)^  test:\n", "$0    strategy: {matrix: {shard: [1, 2, 3]}}\n")
            + "\nconcurrency:\n  group: ${{ github.ref }}\n  cancel-in-progress: true\n");
    if (!user.run("forecast", "--refs", "HEAD,.", "--format", "json")
        .succeeds()
        .json()
        .at("/change/basis")
        .asText()
        .equals("estimated")) {
      throw new IllegalStateException("the edit has not sharded the job");
    }
    List<Stopwatch.Reading> forecasts = new ArrayList<>();
    List<Stopwatch.Reading> reports = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      reports.add(Stopwatch.once(Stopwatch.Exits.ZERO, user, Stopwatch.FURLONG, "bench", "report"));
      forecasts.add(
          Stopwatch.once(
              Stopwatch.Exits.ZERO, user, Stopwatch.FURLONG, "forecast", "--refs", "HEAD,."));
    }
    double forecast = Stopwatch.median(forecasts).seconds();
    double report = Stopwatch.median(reports).seconds();
    card.note(
        "%,d jobs: forecast --refs %.2f s, bench report %.2f s", month.jobs(), forecast, report);
    card.atMost("forecast --refs over bench report", forecast / report, 3);
  }
}
