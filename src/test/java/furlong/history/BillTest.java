package furlong.history;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.github.standin.GitHubStandIn;
import furlong.github.standin.HistoryRoutes;
import furlong.github.standin.Reply;
import furlong.testing.AnsweredRun;
import furlong.testing.Cli;
import furlong.testing.VirtualPacer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The bill is the plain sum of the jobs, over the time that they stand for, however they were
 * imported.
 */
class BillTest {
  private static final Instant NOW = Instant.parse("2027-01-04T09:00:00Z");
  private static final String LINUX = "ubuntu-latest";
  private static final String LARGE = "ubuntu-latest-64-cores";
  private static final Map<String, Double> PER_MINUTE =
      Map.of(LINUX, 0.006, "windows-latest", 0.010, LARGE, 0.162);

  @TempDir private Path home;
  private final VirtualPacer clock = new VirtualPacer(NOW);
  private final List<AnsweredRun> runs = new ArrayList<>();
  private GitHubStandIn github;
  private HistoryRoutes acme;
  private Cli user;

  @BeforeEach
  void start() throws IOException {
    github = new GitHubStandIn(home.resolve("github"), clock);
    acme = github.history("acme");
    user = github.connect(new Cli(home));
  }

  @AfterEach
  void stop() throws IOException {
    github.close();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void noOrderSplitOrInterruptionOfAnImportChangesIt(int seed) {
    Random random = new Random(seed);
    randomHistory(random);
    serve();
    for (int piece = 0; piece < 5; piece++) {
      List<AnsweredRun> some = runs.stream().filter(run -> random.nextInt(3) == 0).toList();
      switch (random.nextInt(6)) {
        case 0 -> fromApi("--since", (1 + random.nextInt(29)) + "d").succeeds();
        case 1 -> fromApi("--workflow", random.nextBoolean() ? "ci.yml" : "nightly.yml").succeeds();
        case 2 -> fromApi("--max-requests", String.valueOf(5 + random.nextInt(30))).succeeds();
        case 3 -> fromFiles(AnsweredRun.jobs(some));
        case 4 ->
            fromFiles(AnsweredRun.runs(some), AnsweredRun.jobs(some.subList(0, some.size() / 2)));
        default -> {
          AtomicInteger left = new AtomicInteger(random.nextInt(30));
          github.inject(
              (request, serve) ->
                  left.getAndDecrement() > 0 ? serve.get() : Reply.error(403, "No"));
          fromApi();
          github.inject((request, serve) -> serve.get());
        }
      }
    }
    fromApi().succeeds();

    JsonNode audit = audit();
    assertThat(audit.path("historyCost").asDouble()).isCloseTo(sum(runs), within(1e-9));
    assertThat(audit.path("monthlyCost").asDouble()).isCloseTo(sum(runs), withinPercentage(0.01));
    assertThat(audit.has("sample")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void norDoThePiecesOfSavedAnswers(int seed) {
    Random random = new Random(seed);
    randomHistory(random);
    List<String> pieces = new ArrayList<>();
    runs.stream()
        .collect(
            groupingBy(
                run ->
                    seed == 1 ? run.run.get("name").asText() : String.valueOf(random.nextInt(3))))
        .values()
        .forEach(some -> pieces.addAll(List.of(AnsweredRun.runs(some), AnsweredRun.jobs(some))));
    Collections.shuffle(pieces, random);
    pieces.forEach(this::fromFiles);

    assertThat(bill()).isCloseTo(sum(runs), within(1e-4));
    assertThat(audit().path("caveats").toString()).doesNotContain("event is unknown");
  }

  /**
   * It has a nightly on each of 30 days, and pushes and pull requests with re-runs and skipped
   * runs.
   */
  private void randomHistory(Random random) {
    for (int day = 0; day < 30; day++) {
      Instant start = NOW.minus(Duration.ofDays(30 - day)).plusSeconds(3600);
      add("Nightly", start)
          .on("schedule", "main")
          .job("all", "windows-latest", 600 + random.nextInt(900));
      for (int i = random.nextInt(3); i > 0; i--) {
        AnsweredRun run =
            add("CI", start.plusSeconds(random.nextInt(60_000)))
                .on(random.nextBoolean() ? "push" : "pull_request", "topic-" + day);
        if (random.nextInt(5) == 0) {
          run.ending("skipped");
          continue;
        }
        run.job("lint", LINUX, 1 + random.nextInt(100))
            .job("test", random.nextInt(20) == 0 ? LARGE : LINUX, random.nextInt(2000));
        if (random.nextInt(6) == 0) {
          run.rerunAt(NOW.minus(Duration.ofHours(3))).job("test", LINUX, random.nextInt(2000));
        }
      }
    }
  }

  @Test
  void aTrialOnABranchMovesNoJobAndNorDoesANightlyWithARunnerOfItsOwn() {
    for (int day = 30; day > 0; day--) {
      if (day > 2) {
        add("CI", daysAgo(day).plusSeconds(7200)).job("test", LINUX, 600);
      }
      add("CI", daysAgo(day)).on("schedule", "main").job("test", "windows-latest", 600);
      add("PR", daysAgo(day))
          .on("pull_request", "topic-" + day)
          .job("test", day > 2 ? LINUX : LARGE, 600);
    }
    serve();
    fromApi().succeeds();

    assertThat(bill()).isCloseTo(sum(runs), within(1e-4));
  }

  @ParameterizedTest
  @ValueSource(strings = {LINUX, LARGE})
  void inACheckoutTheFileSaysWhereAJobRuns(String label) {
    IntStream.rangeClosed(3, 30).forEach(day -> add("CI", daysAgo(day)).job("test", LINUX, 600));
    IntStream.rangeClosed(1, 2)
        .forEach(
            day -> add("CI", daysAgo(day)).on("pull_request", "trial").job("test", LARGE, 600));
    fromFiles(AnsweredRun.runs(runs), AnsweredRun.jobs(runs));
    user.git("init", "--quiet");
    user.write(
        ".github/workflows/ci.yml",
        "on: [push, pull_request]\njobs: {test: {runs-on: " + label + ", steps: [{run: make}]}}\n");

    assertThat(bill()).isCloseTo(30 * 10 * PER_MINUTE.getOrDefault(label, 0.0), within(1e-4));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRenamedRepositoryIsOne(boolean hasId) {
    daily(40, -10);
    serve();
    if (!hasId) {
      acme.repository("shop").description().remove("id");
    }
    fromApi().succeeds();
    clock.advance(Duration.ofDays(10));
    acme.rename("shop", "store");
    user.run("import", "--repo", "acme/store").succeeds();

    assertThat(audit().path("repositories")).hasToString("[\"acme/store\"]");
    assertThat(bill()).isCloseTo(108, within(0.1));
  }

  @Test
  void aWeeklyAuditAddsItsWeekToTheSample() {
    daily(40, -14);
    serve();
    for (int week = 0; week < 3; week++) {
      JsonNode audit =
          user.run(
                  "audit",
                  "--repo",
                  "acme/shop",
                  "--since",
                  "30d",
                  "--max-requests",
                  "20",
                  "--format",
                  "json")
              .succeeds()
              .json();

      assertThat(audit.at("/sample/runsListed").asInt()).isEqualTo(60);
      assertThat(audit.path("monthlyCost").asDouble()).isCloseTo(108, within(0.1));
      clock.advance(Duration.ofDays(7));
    }
  }

  @Test
  void runsThatGitHubHasDeletedAreNoQuietTime() {
    daily(30, 0);
    serve();
    acme.repository("shop").retention = Duration.ofDays(7);
    fromApi().succeeds();

    assertThat(bill()).isCloseTo(108, within(0.1));
    assertThat(user.run("audit").out()).contains("over 7 days");
  }

  @Test
  void theRetentionTellsItWhereTheRunsAreTooFew() {
    add("CI", daysAgo(3)).job("test", LINUX, 7000 * 6);
    serve();
    acme.repository("shop").retention = Duration.ofDays(7);
    acme.repository("shop").showsRetention = true;
    fromApi().succeeds();

    assertThat(bill()).isCloseTo(18, within(0.01));
  }

  @Test
  void anOlderRunShowsThatTheTimeBeforeTheNewOnesWasQuiet() {
    add("CI", daysAgo(50)).job("test", LINUX, 60);
    daily(7, 0);
    serve();
    fromApi().succeeds();

    assertThat(bill()).isCloseTo(7 * 3.6, within(0.01));
  }

  @Test
  void theTimeThatASecondImportFindsQuietCounts() {
    add("CI", daysAgo(50)).job("test", LINUX, 60);
    daily(5, 0);
    serve();
    fromApi("--since", "7d").succeeds();
    fromApi().succeeds();

    assertThat(bill()).isCloseTo(5 * 3.6, within(0.01));
    assertThat(
            user.run("bench", "report", "--json")
                .succeeds()
                .json()
                .path("observationCount")
                .asInt())
        .as("a listing is no timing")
        .isEqualTo(10);
  }

  @ParameterizedTest
  @ValueSource(ints = {-20, 20})
  void thisMachinesClockDoesNotMatter(int daysOff) {
    daily(60, 0);
    serve();
    user.pacer(new VirtualPacer(NOW.plus(Duration.ofDays(daysOff))));
    fromApi().succeeds();

    assertThat(audit().path("historyCost").asDouble()).isCloseTo(108, within(0.01));
    assertThat(bill()).isCloseTo(108, within(0.1));
  }

  @Test
  void eachWorkflowsLastRunsAreScaledFromTheirOwnTime() {
    IntStream.range(0, 100)
        .forEach(
            i -> add("CI", NOW.minus(Duration.ofMinutes(30L * i + 60))).job("test", LINUX, 600));
    IntStream.rangeClosed(1, 100)
        .forEach(day -> add("Nightly", daysAgo(day)).job("all", LINUX, 6000));
    add("Release", daysAgo(1)).job("ship", LINUX, 10_000 * 6);
    runs.stream()
        .collect(groupingBy(run -> run.run.get("name")))
        .values()
        .forEach(own -> fromFiles(AnsweredRun.runs(own), AnsweredRun.jobs(own)));

    assertThat(bill()).isCloseTo(30 * (48 * 0.06 + 0.6 + 6.0 / 100), withinPercentage(0.5));
  }

  @Test
  void aRenamedWorkflowInAFileOfItsOwnIsNotBilledTwice() {
    IntStream.rangeClosed(1, 30)
        .forEach(day -> add(day > 10 ? "CI" : "Build", daysAgo(day)).job("test", LINUX, 600));
    for (List<AnsweredRun> own : List.of(runs.subList(0, 10), runs.subList(10, 30))) {
      fromFiles(AnsweredRun.runs(own), AnsweredRun.jobs(own));
    }

    assertThat(bill()).isCloseTo(sum(runs), within(1e-4));
  }

  @Test
  void aFewOldRunsDoNotStandForTheMonthsBetweenThem() {
    daily(30, 0);
    serve();
    fromApi().succeeds();
    double month = bill();
    for (int day : List.of(40, 70, 100)) {
      List<AnsweredRun> old = List.of(add("CI", daysAgo(day)));
      old.get(0).job("test", LINUX, 18_000);
      fromFiles(AnsweredRun.runs(old), AnsweredRun.jobs(old));
    }

    assertThat(bill()).isCloseTo(month, withinPercentage(10));
  }

  @Test
  void aNewWorkflowInAListOfAllCostsWhatItDid() {
    daily(30, 0);
    IntStream.rangeClosed(1, 4).forEach(day -> add("New", daysAgo(day)).job("all", LINUX, 6000));
    fromFiles(AnsweredRun.runs(runs), AnsweredRun.jobs(runs));

    assertThat(bill()).isCloseTo(sum(runs), within(1e-4));
  }

  @Test
  void savedTimeLeavesOutAHoleButNoWeekendNorALateSchedule() {
    IntStream.of(100, 99, 98, 97, 96, 93, 92, 91, 10, 9, 8, 7)
        .forEach(day -> add("CI", daysAgo(day).plusSeconds(20L * day)).job("test", LINUX, 600));
    runs.get(11).rerunAt(daysAgo(2)).job("test", LINUX, 600);
    fromFiles(AnsweredRun.runs(runs), AnsweredRun.jobs(runs));

    assertThat(bill()).isCloseTo(13 * 0.06 * 30 / 14, within(1e-4));
  }

  @Test
  void savedRunsWithoutTheirJobsAreNamed() {
    daily(3, 0);
    fromFiles(AnsweredRun.runs(runs), AnsweredRun.jobs(List.of(runs.get(0), runs.get(5))));

    assertThat(audit().path("caveats").toString())
        .contains("4 successful runs whose jobs were not imported");
  }

  @ParameterizedTest
  @CsvSource({"failure, 5, true", "failure, 0, true", "cancelled, 5, true", "cancelled, 0, false"})
  void aJobThatNamesNoRunnerIsBilledUnlessItWasCancelledInTheQueue(
      String conclusion, int queue, boolean billed) {
    AnsweredRun run = add("CI", daysAgo(1)).job("test", LINUX, 300);
    ((ObjectNode) run.jobs.get(0))
        .put("conclusion", conclusion)
        .put("created_at", daysAgo(1).plusSeconds(5 - queue).toString())
        .remove("runner_name");
    fromFiles(AnsweredRun.jobs(runs));

    assertThat(audit().path("historyCost").asDouble()).isEqualTo(billed ? 0.03 : 0);
  }

  @Test
  void ownPricesApplyOrTheCauseIsNamed() {
    daily(30, 0);
    fromFiles(AnsweredRun.runs(runs), AnsweredRun.jobs(runs));
    String inline =
        """
        table = [{ as_of = "%s", runner = [
          { label = "%s", provider = "us", arch = "x86_64", vcpus = 2, usd_per_minute = 0.003, rounding = "minute", source = "contract" } ] }]
        """;

    user.write("pricing.toml", inline.formatted("2027-01-04", LINUX));
    assertThat(bill()).isCloseTo(54, within(1e-4));
    assertThat(audit().path("caveats").toString()).doesNotContain("Your price", "No job ran");
    user.write("pricing.toml", inline.formatted("2027-01-05", LINUX));
    assertThat(audit().path("caveats").toString())
        .contains("Your price for ubuntu-latest is dated 2027-01-05");
    user.write("pricing.toml", inline.formatted("2027-01-04", "ubuntu-lastest"));
    assertThat(
            user.run("forecast", "--price", "ubuntu-24.04=0.001", "--format", "markdown")
                .succeeds()
                .out())
        .contains("No job ran on ubuntu-24.04, ubuntu-lastest", "labels are ubuntu-latest");
  }

  /**
   * Two runs on each day from one that long ago until another, which is left out. They cost $108 a
   * month.
   */
  private void daily(int from, int to) {
    for (int day = from; day > to; day--) {
      add("CI", daysAgo(day)).job("test", LINUX, 18_000);
      add("CI", daysAgo(day).plusSeconds(3600)).job("test", LINUX, 18_000);
    }
  }

  private static Instant daysAgo(int days) {
    return NOW.minus(Duration.ofDays(days)).plusSeconds(600);
  }

  private AnsweredRun add(String workflow, Instant at) {
    runs.add(new AnsweredRun(runs.size() + 1, workflow, at));
    return runs.get(runs.size() - 1);
  }

  private void serve() {
    runs.forEach(run -> run.serveFrom(acme.repository("shop")));
  }

  private static double sum(List<AnsweredRun> runs) {
    return runs.stream()
        .flatMap(run -> run.jobs.stream())
        .mapToDouble(
            job ->
                PER_MINUTE.get(job.at("/labels/0").asText())
                    * Math.ceil(
                        Duration.between(
                                    Instant.parse(job.get("started_at").asText()),
                                    Instant.parse(job.get("completed_at").asText()))
                                .toSeconds()
                            / 60.0))
        .sum();
  }

  private Cli.Result fromApi(String... more) {
    return user.run(
        Stream.concat(Stream.of("import", "--repo", "acme/shop"), Stream.of(more))
            .toArray(String[]::new));
  }

  private void fromFiles(String... answers) {
    user.stdin(String.join("\n", answers)).run("import", "-").succeeds();
  }

  private JsonNode audit() {
    return user.run("audit", "--format", "json").succeeds().json();
  }

  private double bill() {
    return audit().path("monthlyCost").asDouble();
  }
}
