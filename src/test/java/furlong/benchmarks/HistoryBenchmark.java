package furlong.benchmarks;

import furlong.github.standin.GitHubStandIn;
import furlong.github.standin.JobPlan;
import furlong.github.standin.PlayedRun;
import furlong.github.standin.RunPlan;
import furlong.github.standin.Trigger;
import furlong.support.process.Disk;
import furlong.testing.Cli;
import furlong.testing.VirtualPacer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * What importing costs in requests, counted by the stand-in, how good a sample is, and which
 * commits are credited; then the figures of trend and forecast. Its argument is the directory of
 * clones that {@link ReplayBenchmark} takes.
 */
public final class HistoryBenchmark {
  private static final int RUNS = 10_000;
  private static final Instant NOW = Instant.parse("2027-01-04T09:00:00Z");

  private HistoryBenchmark() {}

  public static void main(String[] arguments) throws Exception {
    Scorecard scorecard = new Scorecard();
    Path home = Files.createTempDirectory("furlong-history");
    try {
      measureImport(home, scorecard);
      SampleFigures.organisation(home, scorecard);
      if (arguments.length == 0) {
        scorecard.note(
            "NO CLONES: name their directory to measure the sample and the changes on real history");
      } else {
        RealHistory history = new RealHistory(Path.of(arguments[0]).toAbsolutePath());
        SampleFigures.realMonth(history, home, scorecard);
        ChangeFigures.measure(history, home, scorecard);
      }
    } finally {
      Disk.remove(home);
    }
    TrendFigures.measure(scorecard);
    scorecard.finish();
  }

  private static void measureImport(Path home, Scorecard scorecard) throws IOException {
    VirtualPacer clock = new VirtualPacer(NOW);
    try (GitHubStandIn github = new GitHubStandIn(home.resolve("github"), clock)) {
      Cli user = github.connect(new Cli(home));
      int jobs = seed(github);
      long imported = importJobs(user);
      int first = github.requests().size();
      Duration waited = clock.ticks();
      long again = importJobs(user);
      scorecard.atMost("import: jobs missing or doubled", Math.abs(jobs - imported) + again, 0);
      scorecard.atMost("import: requests a run, for 10,000 runs", (double) first / RUNS, 1.05);
      scorecard.atMost(
          "import: requests with nothing new", github.requests().size() - first, RUNS / 100.0 + 5);
      scorecard.note(
          "import: %d jobs; %d minutes of virtual time, with rate limits",
          imported, waited.toMinutes());
    }
  }

  /**
   * Four weeks of pushes, each of which starts up to five workflows in one second. A tenth of the
   * jobs are skipped, and a twentieth of the runs are re-run.
   *
   * @return how many jobs ran
   */
  private static int seed(GitHubStandIn github) {
    Random random = new Random(1);
    int ran = 0;
    for (int runs = 0; runs < RUNS; ) {
      Instant at = NOW.minus(Duration.ofDays(1)).minusSeconds(random.nextInt(28 * 86_400));
      Trigger push =
          new Trigger("push", "main", Long.toHexString(random.nextLong()), "Change", Map.of());
      for (int workflow = random.nextInt(5); workflow >= 0 && runs < RUNS; workflow--, runs++) {
        List<JobPlan> jobs =
            IntStream.rangeClosed(0, random.nextInt(6))
                .mapToObj(
                    job ->
                        JobPlan.bench(
                            "ubuntu-latest",
                            4,
                            30 + random.nextInt(300),
                            random.nextInt(10) == 0 ? "skipped" : "success"))
                .toList();
        PlayedRun run =
            github
                .runs()
                .seed(
                    at,
                    new RunPlan("w" + workflow, ".github/workflows/w" + workflow + ".yml", jobs),
                    push);
        boolean rerun = random.nextInt(20) == 0;
        if (rerun) {
          run.rerun(at.plusSeconds(3600), jobs);
        }
        ran +=
            (rerun ? 2 : 1)
                * (int) jobs.stream().filter(job -> job.conclusion().equals("success")).count();
      }
    }
    return ran;
  }

  private static long importJobs(Cli user) {
    return user.run("import", "--repo", GitHubStandIn.REPO, "--format", "json")
        .succeeds()
        .json()
        .path("imported")
        .asLong();
  }
}
