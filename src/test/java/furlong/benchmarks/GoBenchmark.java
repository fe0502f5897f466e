package furlong.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.output.Units;
import furlong.support.process.Disk;
import furlong.testing.Cli;
import furlong.testing.Suites;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * {@code ab} beside {@code go test -count=10} and benchstat. The arguments are a Go checkout whose
 * last commit slows one benchmark, that benchmark's name, and the number of trials.
 */
public final class GoBenchmark {
  private static final int TRIALS = 3;
  private static final String GO_TEST = "go test -run NONE -bench .";

  /** A row of benchstat's first table, that of times, in which it sees a slowdown. */
  private static final Pattern SLOWER =
      Pattern.compile("(?m)^(\\S+?)(?:-\\d+)? .* \\+[\\d.]+% \\(p=");

  private GoBenchmark() {}

  public static void main(String[] arguments) throws Exception {
    if (arguments.length < 2) {
      System.err.println("usage: benchmarks/run go CHECKOUT BENCHMARK [TRIALS]");
      System.exit(2);
    }
    int trials = arguments.length > 2 ? Integer.parseInt(arguments[2]) : TRIALS;
    Scorecard card = new Scorecard();
    Path home = Files.createTempDirectory("furlong-go");
    try {
      Cli user = new Cli(home).env("GOCACHE", home.resolve("gocache").toString());
      user.git("clone", "--quiet", Path.of(arguments[0]).toAbsolutePath().toString(), ".");
      user.git("worktree", "add", "--quiet", "../base", "HEAD~1");
      // Neither side should pay for compiling Go's own library.
      user.exec("go", "test", "-run", "NONE").succeeds();
      double theirs = benchstat(user, card);
      ab(user, arguments[1], trials, theirs, card);
    } finally {
      Disk.remove(home);
    }
    card.finish();
  }

  private static double benchstat(Cli user, Scorecard card) throws Exception {
    String script =
        "(cd ../base && @ -count=10) >../old && @ -count=10 >../new && benchstat ../old ../new >../table";
    double seconds =
        Stopwatch.once(Stopwatch.Exits.ZERO, user, "bash", "-c", script.replace("@", GO_TEST))
            .seconds();
    String times = user.read("../table").split("geomean", -1)[0];
    card.note(
        "-count=10 and benchstat: %.0f s; slower: %s",
        seconds, SLOWER.matcher(times).results().map(row -> row.group(1)).toList());
    return seconds;
  }

  private static void ab(Cli user, String planted, int trials, double theirs, Scorecard card)
      throws Exception {
    double longest = 0;
    int found = 0;
    int blamed = 0;
    for (int trial = 0; trial < trials; trial++) {
      String report = "../" + trial + ".json";
      double seconds =
          Stopwatch.once(
                  Stopwatch.Exits.ZERO,
                  user,
                  Stopwatch.FURLONG,
                  "ab",
                  "--refs",
                  "HEAD~1,HEAD",
                  "--out",
                  report,
                  GO_TEST)
              .seconds();
      JsonNode rows = Suites.results(user, report).get("comparisons");
      Map<String, String> slower = new TreeMap<>();
      rows.valueStream()
          .filter(row -> row.get("finding").asText().equals("slower"))
          .forEach(
              row ->
                  slower.put(
                      row.get("scenario").asText(), Units.ratio(row.get("ratio").asDouble())));
      card.note(
          "ab on %d benchmarks: %.0f s, %d rounds; slower: %s",
          rows.size(), seconds, rows.at("/0/rounds").asInt(), slower);
      longest = Math.max(longest, seconds);
      found += slower.remove(planted) == null ? 0 : 1;
      blamed += slower.size();
    }
    card.atMost("the longest trial, as a share of benchstat's time", longest / theirs, 0.5);
    card.atLeast("trials that find the planted slowdown", found, trials);
    card.atMost("other benchmarks blamed", blamed, 0);
  }
}
