package furlong.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.suite.Fixture;
import furlong.suite.Suite;
import furlong.suite.SuiteLocation;
import furlong.support.process.Disk;
import furlong.support.process.Words;
import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Runs {@code grade --here} on the adversarial fixtures as plain repositories. Its parts are {@code
 * seeds}, {@code selector} and {@code control}. Arguments narrow it to some parts and fixtures.
 */
public final class HereBenchmark {
  private static final int SEEDS = 20;
  private static final Path LAUNCHER = Path.of("furlong").toAbsolutePath();

  /** What the commands did on each tree of files. It outlasts a run, which takes hours without. */
  private static final Path OUTCOMES = Path.of("target/benchmarks/here").toAbsolutePath();

  /**
   * A fixture and the selectors that are tried on it.
   *
   * @param runsNoTests builds or loads every test, and runs none
   * @param ownTests runs the tests of the changed {@code $file}: those of its package, or those
   *     that import it themselves
   */
  private record Subject(
      String fixture, String selector, String sources, String runsNoTests, String ownTests) {
    /** It builds everything, and runs all tests unless the change is to source. */
    String ignoresDependents(String full) {
      return """
          file=$(git diff --name-only HEAD^ HEAD); stem=$(basename "${file%%.*}")
          case $file in %s) %s && { %s; };; *) %s;; esac"""
          .formatted(sources, runsNoTests, ownTests, full);
    }
  }

  private static final String JEST = "node_modules/.bin/jest --ci ";
  private static final String VITEST = "node_modules/.bin/vitest run ";
  private static final String IMPORTERS =
      "own=$(grep -lE \"/$stem(\\.[a-z]+)?'\" tests/*.test.* || true); ";
  private static final List<Subject> SUBJECTS =
      List.of(
          new Subject(
              "adv-go",
              "go-test-cache",
              "*.go",
              "go test -vet=off -run NoSuchTest ./...",
              "! ls $(dirname $file)/*.go || bash test.sh ./$(dirname $file)"),
          new Subject(
              "adv-jest",
              "jest-changed-since",
              "src/*.js",
              JEST + "-t NoSuchTest",
              IMPORTERS + "test -z \"$own\" || " + JEST + "$own"),
          new Subject(
              "adv-node",
              "vitest-changed",
              "src/*.[jt]s|packages/*.js",
              VITEST + "-t NoSuchTest",
              IMPORTERS + "test -z \"$own\" || " + VITEST + "$own"),
          new Subject(
              "adv-python",
              "pytest-testmon",
              "src/*.py",
              ".venv/bin/pytest --collect-only",
              "own=$(grep -lE \"^from [a-z._]*\\.$stem import\" tests/test_*.py || true); test -z \"$own\" || .venv/bin/pytest $own"),
          new Subject(
              "adv-rust",
              "cargo-test-changed",
              "*.rs",
              "cargo test --no-run --workspace --locked",
              "cargo nextest run --workspace --locked --no-tests=pass -E \"package(adv-${file%%/*})\""));

  private final Subject subject;
  private final Cli user;
  private final Fixture fixture;
  private final Scorecard card;

  private HereBenchmark(Subject subject, Path home, Scorecard card) throws IOException {
    this.subject = subject;
    // Without this, uv's cache would be cold.
    this.user = new Cli(home.resolve(subject.fixture())).unset("XDG_CACHE_HOME");
    this.fixture =
        Suite.load(SuiteLocation.ofBundled(), user.environment(System.out, System.err))
            .fixture(subject.fixture());
    this.card = card;
    user.run("apply", "--fixture", fixture.name(), "--scenario", "baseline", "--dir", ".")
        .succeeds();
    user.git("init", "--quiet");
    user.git("add", "--all");
    user.git("commit", "--quiet", "--message", "The project");
  }

  public static void main(String[] arguments) throws IOException {
    Predicate<String> isFixture = word -> word.startsWith("adv-");
    Predicate<String> fixtures = chosen(Stream.of(arguments).filter(isFixture).toList());
    Predicate<String> parts = chosen(Stream.of(arguments).filter(isFixture.negate()).toList());
    Path home = Files.createTempDirectory("furlong-benchmark-");
    Scorecard card = new Scorecard();
    for (Subject subject : SUBJECTS.stream().filter(it -> fixtures.test(it.fixture())).toList()) {
      HereBenchmark benchmark = new HereBenchmark(subject, home, card);
      if (parts.test("selector")) {
        benchmark.time(subject.selector(), 1);
      }
      if (parts.test("control")) {
        benchmark.time("control-all", 0);
      }
      if (parts.test("seeds")) {
        benchmark.trySeeds();
      }
    }
    Disk.remove(home);
    card.finish();
  }

  private static Predicate<String> chosen(List<String> names) {
    return name -> names.isEmpty() || names.contains(name);
  }

  /** Grades a selector as a user would, with this version and with {@code $FURLONG_BASELINE}. */
  private void time(String selector, int exitCode) {
    if (selector.equals("cargo-test-changed")
        && user.exec("cargo", "test-changed", "--version").code() != 0) {
      throw new IllegalStateException(
          "cargo-test-changed is missing; run: CARGO_SELECTOR=1 . .ci/install");
    }
    String title = selector + " on " + fixture.name();
    long start = System.nanoTime();
    JsonNode grade = gradeWith(LAUNCHER.toString(), selector).json();
    double seconds = (System.nanoTime() - start) / 1e9;
    card.note(
        "%s: %d changes, caught %d of %d, %d not counted, %.0f s; wrong greens %s",
        title,
        grade.get("cases").size(),
        grade.get("caught").asInt(),
        grade.get("breaking").asInt(),
        files(grade, "not_counted").size(),
        seconds,
        files(grade, "wrong_green"));
    String verdict = exitCode == 0 ? "clean" : "wrong_green";
    card.atLeast(title + ", verdicts of " + verdict, is(grade, verdict) ? 1 : 0, 1);
    // A real selector that catches nothing has been run wrongly.
    card.atLeast(title + ", changes caught", grade.get("caught").asInt(), 1);
    String baseline = System.getenv("FURLONG_BASELINE");
    if (baseline == null) {
      card.note("%s: set FURLONG_BASELINE to the launcher of 0.2.0 to compare the time", title);
      return;
    }
    start = System.nanoTime();
    gradeWith(baseline, selector).exits(exitCode);
    card.atMost(title + ", time over 0.2.0's", seconds / ((System.nanoTime() - start) / 1e9), 2);
  }

  private Cli.Result gradeWith(String launcher, String selector) {
    List<String> words = new ArrayList<>(List.of(launcher, "grade", "--here", "--json"));
    words.addAll(List.of("--install", fixture.install(), "--full", fixture.test()));
    words.addAll(List.of("--selector", selector));
    return user.exec(words.toArray(String[]::new));
  }

  private void trySeeds() throws IOException {
    Files.createDirectories(OUTCOMES);
    String name = fixture.name();
    card.atLeast(
        name + ", share of seeds that catch a selector that runs no tests",
        shareCaught(subject.runsNoTests()),
        0.95);
    card.atLeast(
        name + ", share of seeds that catch a selector that ignores dependents",
        shareCaught(subject.ignoresDependents(fixture.test())),
        0.95);
    List<JsonNode> grades = grades(fixture.test());
    card.atMost(
        name + ", seeds in which the full run as selector is not clean, or is needlessly red",
        grades.stream()
            .filter(it -> !is(it, "clean") || it.get("needlessReds").asInt() > 0)
            .count(),
        0);
  }

  /** Only a missed edit to source that failed a test is taken for a catch. */
  private double shareCaught(String selector) {
    Predicate<JsonNode> missedEdit =
        each ->
            each.get("result").asText().equals("wrong_green")
                && each.get("kind").asText().equals("source")
                && each.get("change").asText().equals("edited")
                && each.get("breaking").asBoolean();
    return (double)
            grades(selector).stream()
                .filter(grade -> grade.get("cases").valueStream().anyMatch(missedEdit))
                .count()
        / SEEDS;
  }

  private List<JsonNode> grades(String selector) {
    String full = remembered("full", fixture.test());
    String command = remembered("selector", selector);
    return IntStream.rangeClosed(1, SEEDS)
        .mapToObj(
            seed -> {
              // A remembered run takes no time, so the default limit for an edit would be too low.
              JsonNode grade =
                  user.run(
                          "grade",
                          "--here",
                          "--json",
                          "--timeout=600",
                          "--seed=" + seed,
                          "--full",
                          full,
                          "--command",
                          command)
                      .json();
              System.err.printf(
                  "%s, seed %d: %s %s%n",
                  fixture.name(), seed, grade.get("verdict").asText(), files(grade, "wrong_green"));
              return grade;
            })
        .toList();
  }

  /**
   * A command that installs and runs for real once on each tree of files, and after that repeats
   * its output and exit code. The selector and the full run share no outcome.
   */
  private String remembered(String role, String command) {
    String script = fixture.install() + " >/dev/null 2>&1 && {\n" + command + "\n}";
    String prefix = OUTCOMES.resolve(role + "-" + DigestUtils.sha1Hex(script) + "-").toString();
    return """
        kept=%s$(git rev-parse 'HEAD^{tree}')
        if [ ! -s "$kept.code" ]; then
          code=0; bash -eo pipefail -c %s > "$kept" 2>&1 || code=$?; echo $code > "$kept.code"
        fi
        cat "$kept"; exit $(cat "$kept.code")"""
        .formatted(Words.quote(prefix), Words.quote(script));
  }

  private static boolean is(JsonNode grade, String verdict) {
    return grade.get("verdict").asText().equals(verdict);
  }

  private static List<String> files(JsonNode grade, String result) {
    return grade
        .get("cases")
        .valueStream()
        .filter(each -> each.get("result").asText().equals(result))
        .map(each -> each.get("file").asText())
        .toList();
  }
}
