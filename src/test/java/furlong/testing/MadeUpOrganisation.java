package furlong.testing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.github.standin.HistoryRoutes;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A month of made-up repositories in the stand-in, with the plain sums of their jobs. Their runs
 * queue, fail, are skipped and are re-run, so that a run's length tells its cost only roughly.
 */
public final class MadeUpOrganisation {
  public static final Instant NOW = Instant.parse("2027-01-04T09:00:00Z");

  private static final Map<String, Double> PER_MINUTE =
      Map.of("ubuntu-latest", 0.006, "macos-latest", 0.062);
  private static final int MONTH_SECONDS = 30 * 86_400;

  private final HistoryRoutes routes;
  private final Random random;
  private long runs;
  private double seconds;
  private double cost;

  public MadeUpOrganisation(HistoryRoutes routes, long seed) {
    this.routes = routes;
    this.random = new Random(seed);
    this.runs = seed * 1_000_000;
  }

  public double seconds() {
    return seconds;
  }

  public double cost() {
    return cost;
  }

  /** Adds a repository with about so many runs. */
  public void repository(String name, int count) {
    long last = runs + count;
    fill(name, 12, () -> runs < last);
  }

  /** Adds a repository of small workflows whose jobs take about this long in all. */
  public void repositoryOf(String name, double time) {
    double last = seconds + time;
    fill(name, 3, () -> seconds < last);
  }

  /**
   * Each push starts a lint and the tests, and one in ten a build on a dear runner. One in three
   * pull requests gets a second push while its tests run.
   */
  private void fill(String name, int mostLegs, BooleanSupplier wantsMore) {
    HistoryRoutes.Repository repository = routes.repository(name);
    int legs = 1 + random.nextInt(mostLegs);
    double usual = 300 + random.nextInt(1200);
    repository.files.put(
        ".github/workflows/ci.yml",
        """
        name: CI
        on: {pull_request: {}, push: {branches: [main]}}
        jobs:
          test:
            runs-on: ubuntu-latest
            strategy: {fail-fast: false, matrix: {leg: %s}}
            steps: [{run: make test}]
        """
            .formatted(IntStream.range(0, legs).boxed().toList()));
    new AnsweredRun(++runs, "CI", NOW.minus(Duration.ofDays(40)))
        .job("test (0)", "ubuntu-latest", 60)
        .serveFrom(repository);
    while (wantsMore.getAsBoolean()) {
      Instant at = NOW.minusSeconds(20_000 + random.nextInt(MONTH_SECONDS - 20_000));
      String branch = random.nextInt(4) == 0 ? "main" : "topic-" + runs;
      for (int pushes = !branch.equals("main") && random.nextInt(3) == 0 ? 2 : 1;
          pushes > 0;
          pushes--) {
        push(repository, branch, at.plusSeconds(pushes == 1 ? 120 : 0), legs, usual);
      }
    }
  }

  private void push(
      HistoryRoutes.Repository repository, String branch, Instant at, int legs, double usual) {
    String commit = String.format(Locale.ROOT, "%040x", runs);
    Function<String, AnsweredRun> start =
        workflow ->
            new AnsweredRun(++runs, workflow, at)
                .on(branch.equals("main") ? "push" : "pull_request", branch)
                .commit(commit);
    job(start.apply("Lint"), "lint", "ubuntu-latest", 40).serveFrom(repository);
    AnsweredRun tests = start.apply("CI");
    boolean fails = random.nextInt(6) == 0;
    for (int leg = random.nextInt(5) == 0 ? random.nextInt(legs) : 0; leg < legs; leg++) {
      job(
          tests,
          "test (" + leg + ")",
          "ubuntu-latest",
          fails ? usual * random.nextDouble() : usual);
    }
    if (fails) {
      ((ObjectNode) tests.jobs.get(0)).put("conclusion", "failure");
      tests =
          random.nextInt(4) == 0
              ? job(tests.rerunAt(at.plusSeconds(9000)), "test (0)", "ubuntu-latest", usual)
              : tests.ending("failure");
    }
    tests.serveFrom(repository);
    AnsweredRun build = start.apply("Build");
    (random.nextInt(10) == 0 ? job(build, "app", "macos-latest", usual) : build.ending("skipped"))
        .serveFrom(repository);
  }

  private AnsweredRun job(AnsweredRun run, String name, String label, double usual) {
    long time = 1 + Math.round(usual * Math.exp(0.25 * random.nextGaussian()));
    seconds += (double) time;
    cost += Math.ceil(time / 60.0) * PER_MINUTE.get(label);
    return run.job(
        name, label, Math.round(Math.min(3000, 10 * Math.exp(1.5 * random.nextGaussian()))), time);
  }
}
