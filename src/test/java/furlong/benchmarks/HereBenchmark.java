package furlong.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.suite.Fixture;
import furlong.suite.Suite;
import furlong.suite.SuiteLocation;
import furlong.support.process.Disk;
import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs {@code grade --here} on the adversarial fixtures as plain repositories, and counts its full
 * runs on made-up ones. Arguments narrow it to those fixtures, or to {@code runs}.
 */
public final class HereBenchmark {
  private static final int REPOSITORIES = 10;
  private static final int FILES = 40;
  private static final int WRONG_GREENS = FILES / 20;
  private static final Map<String, String> SELECTORS =
      new TreeMap<>(
          Map.of(
              "adv-jest",
              "jest-changed-since",
              "adv-node",
              "vitest-changed",
              "adv-python",
              "pytest-testmon",
              "adv-rust",
              "cargo-test-changed"));

  private HereBenchmark() {}

  public static void main(String[] arguments) throws IOException {
    Predicate<String> chosen = name -> arguments.length == 0 || List.of(arguments).contains(name);
    Path home = Files.createTempDirectory("furlong-benchmark-");
    Scorecard card = new Scorecard();
    for (String fixture : SELECTORS.keySet().stream().filter(chosen).toList()) {
      // Without this, uv's cache would be cold.
      gradeFixture(new Cli(home.resolve(fixture)).unset("XDG_CACHE_HOME"), fixture, card);
    }
    if (chosen.test("runs")) {
      countFullRuns(home, card);
    }
    Disk.remove(home);
    card.finish();
  }

  private static void gradeFixture(Cli user, String name, Scorecard card) throws IOException {
    Fixture fixture =
        Suite.load(SuiteLocation.ofBundled(), user.environment(System.out, System.err))
            .fixture(name);
    user.run("apply", "--fixture", name, "--scenario", "baseline", "--dir", ".").succeeds();
    commit(user);
    String selector = SELECTORS.get(name);
    if (name.equals("adv-rust") && user.exec("cargo", "test-changed", "--version").code() != 0) {
      throw new IllegalStateException(
          "cargo-test-changed is missing; run: CARGO_SELECTOR=1 . .ci/install");
    }
    List<String> commands =
        List.of(
            "grade",
            "--here",
            "--json",
            "--install",
            fixture.install(),
            "--full",
            fixture.test(),
            "--selector");
    card.atLeast(
        selector + " on " + name + ", wrong greens",
        wrongGreens(user, commands, selector, 1, card),
        1);
    card.atMost(
        "control-all on " + name + ", wrong greens",
        wrongGreens(user, commands, "control-all", 0, card),
        0);
  }

  private static int wrongGreens(
      Cli user, List<String> commands, String selector, int exitCode, Scorecard card) {
    JsonNode grade =
        user.run(Stream.concat(commands.stream(), Stream.of(selector)).toArray(String[]::new))
            .exits(exitCode)
            .json();
    List<String> wrong = wrongGreens(grade);
    System.err.println(selector + ": " + wrong);
    card.note(
        "%s: %d cases, %d caught, wrong greens %s",
        selector, grade.get("cases").size(), grade.get("caught").asInt(), wrong);
    return wrong.size();
  }

  private static List<String> wrongGreens(JsonNode grade) {
    return grade
        .get("cases")
        .valueStream()
        .filter(each -> each.get("result").asText().equals("wrong_green"))
        .map(each -> each.get("file").asText())
        .toList();
  }

  /** The selector is always green, and the tests read one file in twenty. */
  private static void countFullRuns(Path home, Scorecard card) {
    IntSummaryStatistics runs = new IntSummaryStatistics();
    int misjudged = 0;
    for (int seed = 1; seed <= REPOSITORIES; seed++) {
      Cli user = new Cli(home.resolve("runs-" + seed));
      List<String> files =
          new ArrayList<>(IntStream.range(0, FILES).mapToObj(i -> "data/" + i + ".txt").toList());
      files.forEach(file -> user.write(file, "right\n"));
      commit(user);
      Collections.shuffle(files, new Random(seed));
      List<String> read = files.subList(0, WRONG_GREENS);
      String full =
          "echo >> \"$RUNS\"; for file in "
              + String.join(" ", read)
              + "; do grep -q right $file; done";
      JsonNode grade =
          user.env("RUNS", user.path("../count").toString())
              .run("grade", "--here", "--json", "--full", full, "--command", "true")
              .exits(1)
              .json();
      misjudged += Set.copyOf(wrongGreens(grade)).equals(Set.copyOf(read)) ? 0 : 1;
      // The first run checks the unchanged commit.
      runs.accept(user.read("../count").length() - 1 - grade.at("/fullRuns/confirming").asInt());
    }
    card.note(
        "full runs for %d greens: %.1f on average, %d to %d",
        FILES, runs.getAverage(), runs.getMin(), runs.getMax());
    card.atMost("made-up repositories that were misjudged", misjudged, 0);
    card.atMost("full runs for each green, confirmations aside", runs.getAverage() / FILES, 0.5);
  }

  private static void commit(Cli user) {
    user.git("init", "--quiet");
    user.git("add", "--all");
    user.git("commit", "--quiet", "--message", "The project");
  }
}
