package furlong.cli;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.batch.OldBatch;
import furlong.grade.TinySuite;
import furlong.testing.Cli;
import furlong.testing.Suites;
import furlong.testing.VirtualPacer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Pins whole outputs, on made-up inputs. After a change that is meant, run it with {@code
 * -Dgolden.write=true} and read the diff.
 */
class GoldenTest {
  private static final Path GOLDEN = Path.of("src/test/resources/golden");
  private static final List<String> FORMATS = List.of("table", "json", "markdown", "csv", "html");
  private static final String IMPORT = "import runs.json jobs.json --store history.jsonl";

  @TempDir private Path home;

  @ParameterizedTest
  @CsvSource({
    "compare, compare results.json --baseline ubuntu-latest",
    "compare-public, compare results.json --public --metric cost --fail-if slower",
    "compare-store, compare --store attempts.jsonl",
    "bench-report, bench report --store attempts.jsonl",
    "bench-report-history, bench report --store history.jsonl",
    "bench-check, bench check --store history.jsonl --max-p95-runner-total 2m",
    "trend, trend --store history.jsonl --fail-if slower",
    "audit, audit --example",
    "forecast, forecast --store history.jsonl"
  })
  void aReport(String name, String command) throws IOException {
    Cli user = withInputs();
    user.run(IMPORT.split(" ")).succeeds();
    for (String format : FORMATS) {
      check(name + "." + format, transcript(user, command + " --format " + format));
    }
  }

  @ParameterizedTest
  @CsvSource({"corpus, corpus --jobs 1", "grade, grade --selector leaf-only --jobs 1"})
  void aReportOfCases(String name, String command) throws IOException {
    Cli user = TinySuite.in(home, TinySuite.LEAF_PASS, TinySuite.DATA);
    user.write("selectors.toml", TinySuite.selector("leaf-only", ". run.sh leaf"));
    for (String format : FORMATS) {
      check(name + "." + format, transcript(user, command + " --format " + format));
    }
  }

  /** Times differ from run to run, so the report is that of a batch which is stored. */
  @Test
  void theReportOfAb() throws IOException {
    Cli user = OldBatch.restore("0.2.0/ab-completed", home).user();
    check(
        "ab",
        transcript(user, "ab --dry-run --prepare true true false", "ab --dry-run --cpus 1,2 true"));
    for (String format : FORMATS) {
      check(
          "ab." + format, transcript(user, "resume --out " + format + ".json --format " + format));
    }
  }

  @Test
  void theGradeOfARepository() throws IOException {
    Cli user = new Cli(home);
    user.write(
            "test.sh",
            "#!/bin/sh -e\n. src/lib.sh\n$READY || { echo not ok 1 - ready; false; }\ngrep -q EUR data/rates.json || { echo not ok 1 - euros; false; }\n")
        .toFile()
        .setExecutable(true);
    user.write("select.sh", "#!/bin/sh\ngit diff --quiet $1 -- src || ./test.sh\n")
        .toFile()
        .setExecutable(true);
    user.write("src/lib.sh", "READY=true\n");
    user.write("data/rates.json", "EUR\n");
    user.write("docs/index.md", "A shop.\n");
    user.write(
        "selectors.toml", "[[selector]]\nname = 'sources'\ncommand = './select.sh {base}'\n");
    commit(user, ".");
    String grade =
        "grade --here --full ./test.sh --selector sources --files */* --cases 3 --format ";
    for (String format : FORMATS) {
      check(
          "grade-here." + format,
          transcript(user, grade + format).replaceAll("\\d{4}-\\d\\d-\\d\\d", "TODAY"));
    }
  }

  @Test
  void whatImportAndRecordStore() throws IOException {
    Cli user = withInputs();
    check(
        "import",
        transcript(user, IMPORT, IMPORT)
            + String.join("\n", user.read("history.jsonl").lines().sorted().limit(2).toList()));
    check(
        "bench-record",
        transcript(user, "bench record --timing-json timing.json --store one.jsonl -- make test")
            + user.read("one.jsonl").replaceAll("(repoFingerprint\":\")[^\"]*", "$1"));
  }

  @Test
  void thePlanOfARace() throws IOException {
    Cli user = withInputs().env("GITHUB_API_URL", "http://127.0.0.1:1");
    user.write(".github/workflows/ci.yml", user.read("ci.yml"));
    Files.delete(user.path("ci.yml"));
    commit(user, ".github");
    String race = "race ci.yml --repo acme/shop --arms ubuntu-latest,ubuntu-24.04-arm --dry-run";
    check("race", transcript(user, race, race + " --format json"));
  }

  @Test
  void theCommandsOfASuite() throws IOException {
    Cli user = new Cli(home);
    Suites.write(user, "true");
    user.write(
        "scenarios.toml",
        "[[scenario]]\nfixture = 'app'\nname = 'leaf'\nedits = [{ append = 'main.txt', text = 'two' }]\n");
    user.write(
        "arms.toml", "[[arm]]\nname = 'hosted'\nkind = 'github'\nruns_on = 'ubuntu-latest'\n");
    PathUtils.copyDirectory(user.path("fixtures/app"), user.path("copy"));
    String commands =
        transcript(
            user,
            "validate",
            "apply --fixture app --scenario leaf --dir copy",
            "workflows",
            "workflows --write",
            "init ../repository");
    check("suite", commands + user.read(".github/workflows/bench-hosted.yml"));
  }

  @Test
  void theCommandsOfABatch() throws IOException {
    Cli user = new Cli(home);
    Suites.write(user, "true", "a", "b");
    Suites.price(user, "usd_per_minute = 0.006\nrounding = 'minute'", "a", "b");
    String run = "run --fixture app --scenario baseline --arms a,b --repeats 2 --seed 1";
    String bench = "bench run --providers a --repeats 2 --store s.jsonl";
    String commands =
        transcript(
            user,
            run + " --dry-run",
            bench + " --dry-run -- echo hello",
            bench + " -- echo hello",
            "run -- echo hello",
            "resume",
            "clean --dry-run");
    check("batch", commands);
  }

  /** The dates are fixed, so that the commit's id is. */
  private static void commit(Cli user, String path) {
    user.env("GIT_AUTHOR_DATE", "2026-11-01T00:00:00Z");
    user.env("GIT_COMMITTER_DATE", "2026-11-01T00:00:00Z");
    user.git("init", "--quiet");
    user.git("add", path);
    user.git("commit", "--quiet", "--message", "Start");
  }

  private Cli withInputs() throws IOException {
    Cli user = new Cli(home).pacer(new VirtualPacer(Instant.parse("2027-01-01T12:00:00Z")));
    PathUtils.copyDirectory(GOLDEN.resolve("inputs"), user.path(""));
    return user;
  }

  /** Less what differs from run to run, and the style and script that every page shares. */
  private String transcript(Cli user, String... commands) {
    StringBuilder text = new StringBuilder();
    for (String command : commands) {
      Cli.Result result = user.run(command.split(" "));
      text.append("$ furlong " + command + "\n" + result.out() + "exit " + result.code() + "\n");
      assertThat(result.code()).as(command + "\n" + result.err()).isLessThan(2);
    }
    return text.toString()
        .replace(home.toString(), "HOME")
        .replaceAll("\\d{8}-\\d{6}(-[0-9a-f]{6})?", "BATCH")
        .replaceAll("corpus-logs/\\d+", "corpus-logs/N")
        .replaceAll("(?s)<(style|script)>.*?</\\1>", "<$1/>")
        .replaceAll("'sha256-[^']*'", "HASH");
  }

  private static void check(String name, String actual) throws IOException {
    Path file = GOLDEN.resolve(name + ".txt");
    if (Boolean.getBoolean("golden.write")) {
      Files.writeString(file, actual);
    }
    assertThat(actual).as(file.toString()).isEqualTo(Files.readString(file));
  }
}
