package furlong.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.benchmarks.Stopwatch.Exits;
import furlong.benchmarks.Stopwatch.Reading;
import furlong.support.process.Disk;
import furlong.testing.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * The ledger's speed and memory, beside {@code jq empty} and DuckDB on the same file. The
 * arguments, both optional, are the number of records and the seed.
 */
public final class LedgerBenchmark {
  private static final int MOST_MEBIBYTES = 390;
  private static final int GROUPS = 100_000;
  private static final int APPENDS = 21;

  /** Two times are level if they differ by no more than this machine's noise. */
  private static final double LEVEL = 1.1;

  private LedgerBenchmark() {}

  public static void main(String[] args) throws Exception {
    int records = args.length > 0 ? Integer.parseInt(args[0]) : 1_000_000;
    long seed = args.length > 1 ? Long.parseLong(args[1]) : new Random().nextInt(Integer.MAX_VALUE);
    Scorecard card = new Scorecard();
    Path home = Files.createTempDirectory("furlong-ledger");
    try {
      Cli user = new Cli(home);
      MadeUpLedger.write(user.path("large.jsonl"), records, seed);
      MadeUpLedger.write(user.path("small.jsonl"), records / 10, seed);
      card.note(
          "%d records, %d MB, seed %d",
          records, Files.size(user.path("large.jsonl")) / 1_000_000, seed);
      Stopwatch.once(Exits.ZERO, user, Stopwatch.FURLONG, "bench", "report");
      reading(card, user, records);
      manyGroups(card, user);
      appending(card, user);
    } finally {
      Disk.remove(home);
    }
    card.finish();
  }

  private static void reading(Scorecard card, Cli user, int records) throws Exception {
    Reading jq = Stopwatch.median(3, Exits.ZERO, user, "jq", "empty", "large.jsonl");
    Reading report =
        Stopwatch.median(
            5,
            Exits.ZERO,
            user,
            Stopwatch.FURLONG,
            "bench",
            "report",
            "--json",
            "--store",
            "large.jsonl");
    // Some records are failures, so the policy fails.
    Reading check =
        Stopwatch.median(
            5,
            Exits.ONE,
            user,
            Stopwatch.FURLONG,
            "bench",
            "check",
            "--json",
            "--max-p95-runner-total",
            "5m",
            "--store",
            "large.jsonl");
    Reading tenth =
        Stopwatch.median(
            5,
            Exits.ZERO,
            user,
            Stopwatch.FURLONG,
            "bench",
            "report",
            "--json",
            "--store",
            "small.jsonl");
    card.note(
        "jq %.2f s; report %.2f s; check %.2f s; report on a tenth %.2f s",
        jq.seconds(), report.seconds(), check.seconds(), tenth.seconds());
    card.atLeast("bench report, times as fast as jq", jq.seconds() / report.seconds(), 4.5);
    card.atLeast("bench check, times as fast as jq", jq.seconds() / check.seconds(), 4.5);
    Reading duck =
        Stopwatch.median(
            5,
            Exits.ZERO,
            user,
            "duckdb",
            "-bail",
            "-csv",
            "-f",
            Path.of("src/test/resources/ledger-report.sql").toAbsolutePath().toString());
    card.note("DuckDB %.2f s, %.0f MiB", duck.seconds(), duck.mebibytes());
    card.atMost("bench report, time over DuckDB's", report.seconds() / duck.seconds(), LEVEL);
    card.atMost(
        "bench report, memory over DuckDB's", report.mebibytes() / duck.mebibytes(), 1 / 3.0);
    card.atMost("bench report, peak MiB", report.mebibytes(), MOST_MEBIBYTES);
    card.atMost("bench check, peak MiB", check.mebibytes(), MOST_MEBIBYTES);
    Reading compare =
        Stopwatch.once(
            Exits.ZERO,
            user,
            Stopwatch.FURLONG,
            "compare",
            "--commit",
            "all",
            "--store",
            "large.jsonl");
    card.atMost("compare --store --commit all, peak MiB", compare.mebibytes(), 512);
    card.atMost("ten times the records, times as long", report.seconds() / tenth.seconds(), 11);
    card.atLeast(
        "records that the report counted",
        report(user, "large.jsonl").get("matchedCount").asLong(),
        records);
  }

  private static void manyGroups(Scorecard card, Cli user) throws Exception {
    List<String> lines = Files.readAllLines(user.path("small.jsonl"));
    Iterable<String> distinct =
        () ->
            IntStream.range(0, GROUPS)
                .mapToObj(
                    i -> lines.get(i % lines.size()).replaceFirst("sha256:", "sha256:" + i + "-"))
                .iterator();
    Files.write(user.path("groups.jsonl"), distinct);
    Reading reading =
        Stopwatch.once(
            Exits.ZERO,
            user,
            Stopwatch.FURLONG,
            "bench",
            "report",
            "--json",
            "--store",
            "groups.jsonl");
    card.note("%d groups: %.2f s, %.0f MiB", GROUPS, reading.seconds(), reading.mebibytes());
    card.atLeast(
        "groups that the report found", report(user, "groups.jsonl").get("groups").size(), GROUPS);
  }

  /** The two take turns, so that drift falls on both. Noise is taken to be a tenth. */
  private static void appending(Scorecard card, Cli user) throws Exception {
    user.write("timing.json", "{\"provider\":\"aws\",\"totalMs\":1000}");
    double[] ratios = new double[APPENDS];
    for (int i = 0; i < APPENDS; i++) {
      user.write("empty.jsonl", "");
      ratios[i] = append(user, "large.jsonl") / append(user, "empty.jsonl");
    }
    card.atMost(
        "bench record into the large store over into an empty one", Stopwatch.median(ratios), 1.1);
  }

  private static double append(Cli user, String store) throws Exception {
    return Stopwatch.once(
            Exits.ZERO,
            user,
            Stopwatch.FURLONG,
            "bench",
            "record",
            "--timing-json",
            "timing.json",
            "--store",
            store)
        .seconds();
  }

  private static JsonNode report(Cli user, String store) {
    return user.exec(Stopwatch.FURLONG, "bench", "report", "--json", "--store", store)
        .succeeds()
        .json();
  }
}
