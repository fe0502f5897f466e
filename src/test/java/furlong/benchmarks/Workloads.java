package furlong.benchmarks;

import furlong.suite.Tree;
import furlong.testing.Cli;
import furlong.testing.HistoryJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** For each command, an input of any size. */
final class Workloads {
  /** Where a command may write; it is removed before each run. */
  static final String OUTPUT = "output";

  /** Makes an input of some size in the user's directory, and gives the command's arguments. */
  @FunctionalInterface
  interface SetUp {
    String make(Cli user, int size) throws Exception;
  }

  record Row(String command, String unit, int small, int usual, SetUp setUp) {}

  static final List<Row> ALL =
      List.of(
          new Row("validate", "scenarios", 10, 200, (user, size) -> suite(user, size / 10, 10, "")),
          new Row("doctor", "fixtures", 1, 10, (user, size) -> suite(user, size, 10, "")),
          new Row("workflows", "fixtures", 1, 10, (user, size) -> suite(user, size, 10, "--write")),
          new Row("init", "fixtures", 1, 10, (user, size) -> suite(user, size, 10, OUTPUT)),
          new Row("apply", "files", 10, 2000, Workloads::files),
          new Row(
              "run",
              "attempts",
              2,
              20,
              (user, size) -> suite(user, 1, 0, "--arms local --repeats " + size / 2)),
          new Row("resume", "batches", 1, 100, Workloads::batches),
          new Row("clean", "batches", 1, 100, Workloads::batches),
          new Row(
              "compare",
              "runs",
              40,
              1000,
              (user, size) ->
                  Inputs.results(user.path("r.json"), size, new Random()) + " --format html"),
          new Row("bench run", "attempts", 1, 20, (user, size) -> "--repeats " + size + " -- true"),
          new Row(
              "bench record",
              "records",
              20,
              20_000,
              (user, size) ->
                  history(
                      user,
                      size,
                      "--timing-json " + user.write("t.json", "{\"provider\": \"aws\"}"))),
          new Row("bench report", "records", 20, 20_000, (user, size) -> history(user, size, "")),
          new Row(
              "bench check",
              "records",
              60,
              20_000,
              (user, size) -> history(user, size, "--max-p95-runner-total 1h")),
          new Row(
              "compare --store default",
              "records",
              20,
              20_000,
              (user, size) -> history(user, size, "")),
          new Row("trend", "records", 20, 20_000, (user, size) -> history(user, size, "")),
          new Row("forecast", "records", 20, 20_000, (user, size) -> history(user, size, "")),
          new Row("audit", "records", 20, 20_000, (user, size) -> history(user, size, "")),
          new Row("ab", "rounds", 4, 20, (user, size) -> "--repeats " + size + " true :"),
          new Row("grade --here", "cases", 1, 4, Workloads::repository),
          new Row("import", "jobs", 10, 5000, Workloads::savedJobs),
          new Row("race", "jobs, dry run", 2, 20, Workloads::workflow),
          new Row("corpus", "cases", 1, 10, (user, size) -> cases(user, size, "")),
          new Row("grade", "cases", 1, 10, (user, size) -> cases(user, size, "--selector all")));

  private Workloads() {}

  private static String repeat(int times, String text, String separator) {
    return IntStream.range(0, times)
        .mapToObj(i -> text.replace("#", String.valueOf(i + 1)))
        .collect(Collectors.joining(separator));
  }

  private static String suite(Cli user, int fixtures, int scenarios, String arguments)
      throws IOException {
    user.write("fixtures.toml", repeat(fixtures, "[[fixture]]\nname = 'f#'\ntest = 'true'\n", ""));
    String each =
        repeat(
                scenarios,
                "[[scenario]]\nfixture = 'f@'\nname = 's#'\nedits = [{ append = 'a.txt', text = 'x' }]\n",
                "")
            .replace('@', '#');
    user.write("scenarios.toml", repeat(fixtures, each, ""));
    Files.copy(Path.of("suite/pricing.toml"), user.path("pricing.toml"));
    IntStream.rangeClosed(1, fixtures).forEach(i -> user.write("fixtures/f" + i + "/a.txt", "a\n"));
    return arguments;
  }

  private static String files(Cli user, int size) throws IOException {
    IntStream.range(0, size)
        .forEach(
            i ->
                user.write(
                    "fixtures/f1/d" + i / 20 + "/" + i + ".txt", "a line of source\n".repeat(200)));
    return suite(user, 1, 1, "--fixture f1 --scenario s1 --dir " + OUTPUT);
  }

  private static String batches(Cli user, int size) throws IOException {
    user.run("bench", "run", "--repeats", "20", "--", "true").succeeds();
    Path root = user.home().resolve("state/furlong/batches");
    Tree batch = Tree.read(root.resolve(root.toFile().list()[0]));
    for (int i = 1; i < size; i++) {
      batch.writeTo(root.resolve("copy-" + i));
    }
    return "";
  }

  private static String history(Cli user, int size, String arguments) throws Exception {
    Random random = new Random();
    HistoryJob.record(
        user,
        IntStream.range(0, size)
            .mapToObj(
                i ->
                    new HistoryJob("job " + i % 10, i / 10)
                        .on(i / 10 % 2 == 0 ? "ubuntu-latest" : "ubuntu-24.04-arm")
                        .taking(90 + random.nextInt(30))));
    return arguments;
  }

  private static String savedJobs(Cli user, int size) {
    String job =
        """
        {"id": #, "run_id": #, "workflow_name": "CI", "name": "test", "labels": ["ubuntu-latest"], "status": "completed",
         "conclusion": "success", "started_at": "2026-11-02T09:00:04Z", "completed_at": "2026-11-02T09:01:34Z"}""";
    return user.write("jobs.json", "{\"jobs\": [" + repeat(size, job, ",") + "]}")
        + " --store "
        + OUTPUT;
  }

  private static String workflow(Cli user, int size) {
    user.write(
        ".github/workflows/ci.yml",
        "on: push\njobs:\n"
            + repeat(
                size,
                "  job#:\n    runs-on: ubuntu-latest\n    steps:\n      - run: make part#\n",
                ""));
    user.git("init", "-q");
    user.git("add", ".");
    user.git("commit", "-qm", "first");
    return "ci.yml --repo acme/shop --arms ubuntu-latest,ubuntu-24.04-arm --dry-run";
  }

  private static String repository(Cli user, int size) {
    IntStream.range(0, size).forEach(i -> user.write("src/" + i + ".txt", "fine\n"));
    user.write("test.sh", "test -z \"$(grep -L fine src/*)\" || { echo not ok 1 - fine; false; }\n")
        .toFile()
        .setExecutable(true);
    user.git("init", "-q");
    user.git("add", ".");
    user.git("commit", "-qm", "first");
    return "--full ./test.sh --command ./test.sh --files src --cases " + size;
  }

  private static String cases(Cli user, int size, String arguments) {
    user.write(
        "fixtures/f/test.sh",
        "echo '<testsuite name=\"unit\"><testcase name=\"t\"/></testsuite>' > report.xml\n");
    user.write(
        "fixtures.toml",
        "[[fixture]]\nname = 'f'\ntest = 'sh test.sh'\nreport = { format = 'junit', path = 'report.xml' }\n");
    user.write(
        "scenarios.toml",
        repeat(
            size,
            "[[scenario]]\nfixture = 'f'\nname = 's#'\nclass = 'adversarial'\nexpect = 'full'\nwhy = 'global'\nedits = [{ create = 'a', text = '#' }]\n",
            ""));
    user.write(
        "selectors.toml", "[[selector]]\nname = 'all'\nfixtures = ['f']\ncommand = 'sh test.sh'\n");
    return arguments;
  }
}
