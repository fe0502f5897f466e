package furlong.race;

import static furlong.race.Shop.OTHER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.github.standin.GitHubStandIn;
import furlong.github.standin.JobPlan;
import furlong.github.standin.PlayedRun;
import furlong.github.standin.Request;
import furlong.github.standin.RunPlan;
import furlong.github.standin.Trigger;
import furlong.model.Measurement;
import furlong.model.RaceFacts;
import furlong.testing.Cli;
import furlong.workflow.JobGraph;
import furlong.workflow.Scope;
import furlong.workflow.WorkflowFile;
import furlong.workflow.Workflows;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a race learns from its unmeasured first run, and how it keeps to its spending limit. */
class FirstRunIT extends RaceTrack {
  private static final String CI =
      """
      on: pull_request
      jobs:
        test:
          runs-on: ubuntu-latest
          strategy: {matrix: {node: [22, 24, nightly]}}
          steps: [{run: npm test}]
        assets:
          runs-on: ubuntu-latest
          steps: [{run: npm run build, env: {KEY: "${{ secrets.FONT_KEY }}"}}]
        size:
          needs: assets
          runs-on: ubuntu-latest
          steps: [{run: npm run lint}]
      """;

  /** Changes how a job goes, given whether it is on the baseline's runner. */
  private BiFunction<JobPlan, Boolean, JobPlan> course = (job, onBaseline) -> job;

  @BeforeEach
  void pushTheWorkflow() {
    github.push(shop.workflow("ci", CI).commit().user);
    github.runs().onPush = this::start;
  }

  @Test
  void aJobThatFailsOnTheBaselineIsDroppedFromEveryArmWithThoseThatNeedIt() throws IOException {
    course = (job, onBaseline) -> failing(job, "assets");

    Cli.Result result = race().succeeds();

    assertThat(result.out())
        .contains("Job assets is left out", "--secret FONT_KEY", "Job size is left out");
    assertThat(measuredJobs()).containsOnly("test (22)", "test (24)", "test (nightly)");
    assertThat(results().runs()).allMatch(Measurement::succeeded);
  }

  @Test
  void aJobThatGathersResultsStaysAndIsNotBlamed() {
    String gatherer =
        """
          all-green:
            if: always()
            needs: [test, assets]
            runs-on: ubuntu-latest
            steps: [{uses: re-actors/alls-green@v1, with: {jobs: "${{ toJSON(needs) }}"}}]
        """;
    github.push(shop.workflow("ci", CI + gatherer).commit().user);
    course =
        (job, onBaseline) ->
            failing(github.runs().all().size() < 2 ? failing(job, "all-green") : job, "assets");

    assertThat(race().succeeds().out()).doesNotContain("Job all-green");

    assertThat(measuredJobs()).contains("all-green").doesNotContain("assets");
  }

  @Test
  void oneLegThatFailsIsDroppedAlone() {
    course = (job, onBaseline) -> failing(job, "test (nightly)");

    assertThat(race().succeeds().out())
        .contains("Job test (nightly) is left out")
        .doesNotContain("--secret");

    assertThat(measuredJobs()).containsOnly("test (22)", "test (24)", "assets", "size");
  }

  @Test
  void whatWasDroppedStaysDroppedAfterACrash() {
    course = (job, onBaseline) -> failing(job, "assets");
    stopAfter(3, true);
    assertThatThrownBy(this::race).isInstanceOf(Killed.class);

    shop.user.pacer(clock).run("resume").succeeds();

    assertThat(measuredJobs()).containsOnly("test (22)", "test (24)", "test (nightly)");
  }

  @Test
  void whatFailsOnlyOnAnotherArmKeepsItsRunnerAndTheRestIsRaced() throws IOException {
    course = FirstRunIT::failingAway;

    Cli.Result result = race("--format", "json").succeeds();

    assertThat(result.json().path("next").asText())
        .contains("use", OTHER, "leave", "assets", "test (nightly)");
    assertThat(result.json().path("comparisons"))
        .map(each -> each.path("scenario").asText())
        .containsExactlyInAnyOrder("workflow", "test (22)", "test (24)", "size");
    assertThat(result.err()).contains("Job assets keeps the baseline's runner");
    assertThat(results().runs()).allMatch(Measurement::succeeded);
    assertThat(results().race().kept())
        .map(RaceFacts.Kept::job)
        .containsExactlyInAnyOrder("assets", "test (nightly)");
    assertThat(github.runs().all())
        .as("the other arm makes its first run twice")
        .hasSize(3 + 2 * 3);
    // Two jobs of 202 s at GitHub's whole minutes, and three of 42 s at Depot's minimum or by the
    // second.
    assertThat(find(results(), OTHER, "workflow").cost().amount())
        .isEqualByComparingTo(
            find(results(), "today", "assets")
                .cost()
                .amount()
                .multiply(BigDecimal.valueOf(2))
                .add(
                    find(results(), OTHER, "size")
                        .cost()
                        .amount()
                        .multiply(BigDecimal.valueOf(3))));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 4})
  void whatWasKeptStaysKeptAfterACrash(int runsBeforeKill) throws IOException {
    course = FirstRunIT::failingAway;
    stopAfter(runsBeforeKill, true);
    assertThatThrownBy(this::race).isInstanceOf(Killed.class);

    shop.user.pacer(clock).run("resume").succeeds();

    assertThat(results().runs()).isNotEmpty().allMatch(Measurement::succeeded);
    assertThat(github.runs().all()).hasSize(3 + 2 * 3);
  }

  @Test
  void whenNothingCanMoveNoRoundIsPaidForAndTheForecastKnows() throws Exception {
    course = (job, onBaseline) -> onBaseline ? job : failing(failing(job, "test"), "assets");
    github.push(shop.workflow("ci", CI.replaceFirst("(?s)  size:.*", "")).commit().user);

    Cli.Result result =
        shop.user
            .run("race", "ci", "--repo", GitHubStandIn.REPO, "--arms", OTHER, "--yes")
            .exits(1);

    assertThat(result.err()).contains("none of the work can move");
    assertThat(github.runs().all()).hasSize(2);
    for (int day = 1; day < 5; day++) {
      github
          .runs()
          .seed(
              clock.now().minus(Duration.ofDays(day)),
              new RunPlan(
                  "CI", Shop.WORKFLOWS + "ci.yml", List.of(job("assets", Shop.TODAY, 0, 200))),
              new Trigger("pull_request", "topic", "c0ffee" + day, "Change", Map.of()));
    }
    shop.user.run("import", "--repo", GitHubStandIn.REPO).succeeds();
    assertThat(shop.user.run("forecast", "--arms", OTHER, "--format", "json").succeeds().out())
        .contains("a race could not move it");
  }

  @Test
  void aJobThatFailsAtHomeWithAMovedJobsArtifactTakesThatJobHomeToo() throws IOException {
    github.push(
        shop.workflow(
                "ci",
                CI.replace(
                        "[{run: npm run lint}]",
                        "[{uses: actions/download-artifact@v4}, {run: npm run lint}]")
                    .replace(
                        "[{run: npm run build,",
                        "[{uses: actions/upload-artifact@v4}, {run: npm run build,"))
            .commit()
            .user);
    github.runs().onPush =
        push -> {
          boolean builtAway = copy(push).at("/jobs/assets/runs-on").asText().equals(OTHER);
          course = (job, onBaseline) -> builtAway ? failing(job, "size") : job;
          return start(push);
        };

    race().succeeds();

    assertThat(results().race().kept()).map(RaceFacts.Kept::job).containsExactly("size", "assets");
  }

  @Test
  void aLegThatIsOnTheArmsRunnerAlreadyIsNotComparedWithItself() throws IOException {
    github.push(
        shop.workflow(
                "ci", CI.replace("needs: assets\n    runs-on: ubuntu-latest", "runs-on: " + OTHER))
            .commit()
            .user);

    assertThat(race().succeeds().err())
        .contains("Not compared, for being on " + OTHER + " today: size.");

    assertThat(results().runs())
        .filteredOn(run -> run.scenario().equals("size"))
        .map(Measurement::arm)
        .containsOnly("today");
    assertThat(results().race().kept()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aJobWithAnUnknownActionRestoresNoCacheInItsFirstRun(boolean serverKnowsTheKey) {
    github.push(
        shop.workflow(
                "ci", CI.replace("[{run: npm test}]", "[{uses: acme/prepare@v1}, {run: npm test}]"))
            .commit()
            .user);
    List<String> modes = new ArrayList<>();
    github.runs().onPush =
        push -> {
          modes.add(
              copy(push).at("/jobs/test/cache-mode").asText()
                  + copy(push).at("/jobs/assets/cache-mode").asText());
          return serverKnowsTheKey || copy(push).findValue("cache-mode") == null
              ? start(push)
              : List.of(new RunPlan("copy", WorkflowFile.RACE_COPY, List.of()));
        };

    Cli.Result result = race().succeeds();

    assertThat(modes).hasSize(serverKnowsTheKey ? 8 : 10).startsWith("write-only", "write-only");
    assertThat(modes.subList(2, modes.size())).containsOnly("");
    assertThat(result.out().contains("refused cache-mode")).isEqualTo(!serverKnowsTheKey);
  }

  @Test
  void whenTheMainWorkFailsNothingMoreIsSpent() {
    course =
        (job, onBaseline) -> onBaseline ? failing(job, "test") : job(job.name(), OTHER, 0, 3000);

    Cli.Result result = race().exits(1);

    assertThat(result.err())
        .contains("its main work failed", "Job test (22) failed")
        .doesNotContain("furlong resume");
    assertThat(result.out()).isEmpty();
    assertThat(github.runs().all()).hasSize(2).anyMatch(PlayedRun::wasCancelled);
    assertThat(github.git().branches()).containsExactly("main");
  }

  @Test
  void aThirdArmThatGetsNoRunnerIsGivenUp() {
    String absent = "blacksmith-2vcpu-ubuntu-2404";
    course =
        (job, onBaseline) ->
            job.labels().contains(absent)
                ? new JobPlan(
                    job.name(),
                    job.labels(),
                    job.after(),
                    Duration.ofDays(1),
                    job.steps(),
                    "success")
                : job;

    Cli.Result result =
        shop.race("ci", "--arms", "today," + OTHER + "," + absent, "--repeats", "3", "--yes")
            .exits(1);

    assertThat(result.out()).contains("Arm " + absent + " is given up", "faster");
    assertThat(github.runs().all()).hasSize(2 * 4 + 1);
  }

  @Test
  void aSpendingLimitHoldsOrIsRefusedWhereTheRunMakesTheMatrix() {
    shop.workflow(
        "ci",
        """
        on: pull_request
        jobs:
          plan:
            runs-on: ubuntu-latest
            outputs: {shards: "${{ steps.list.outputs.shards }}"}
            steps: [{id: list, run: ./list-shards >> "$GITHUB_OUTPUT"}]
          test:
            needs: plan
            runs-on: ubuntu-latest
            strategy: {matrix: {shard: "${{ fromJSON(needs.plan.outputs.shards) }}"}}
            steps: [{run: npm test}]
        """);
    github.push(shop.commit().user);
    github.runs().accountLimit = 500;
    github.runs().onPush =
        push -> {
          Stream<JobPlan> legs =
              IntStream.range(0, 40).mapToObj(i -> job("test (" + i + ")", label(push), 15, 3000));
          return List.of(
              new RunPlan(
                  "copy",
                  WorkflowFile.RACE_COPY,
                  Stream.concat(Stream.of(job("plan", label(push), 0, 10)), legs).toList()));
        };

    race("--max-usd", "0.10").refuses("--max-usd cannot hold", "257 jobs");
    assertThat(github.requests()).noneMatch(Request::createsContent);

    assertThat(race("--max-usd", "5").exits(1).err()).contains("more would pass --max-usd");
    assertThat(billedMinutes() * 0.006).isBetween(2.0, 5.0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"USD", "EUR"})
  void runsInFlightCountAgainstALimitInAnyCurrency(String currency) {
    String runner =
        "[[table.runner]]\nlabel = '%s'\nprovider = 'own'\narch = 'x86_64'\nvcpus = 2\nper_minute = 0.01\ncurrency = '%s'\nrounding = 'minute'\nsource = 'made up'\n";
    shop.user.write(
        "../config/furlong/pricing.toml",
        "[[table]]\nas_of = '2027-01-01'\n"
            + runner.formatted(Shop.TODAY, currency)
            + runner.formatted(OTHER, currency));
    github.runs().onPush =
        push ->
            List.of(
                new RunPlan(
                    "copy",
                    WorkflowFile.RACE_COPY,
                    IntStream.range(0, 5)
                        .mapToObj(i -> job("test (" + i + ")", label(push), 0, 3000))
                        .toList()));

    assertThat(race("--max-cost", "1" + currency).exits(1).err()).contains("more would pass");

    // Left alone, the first ten jobs would take 50 minutes each, and cost 5 at 0.01 a minute.
    assertThat(billedMinutes()).isBetween(50L, 100L);
  }

  private long billedMinutes() {
    return github.runs().all().stream()
        .flatMap(run -> run.jobTimes().stream())
        .mapToLong(time -> time.plusSeconds(59).toMinutes())
        .sum();
  }

  private Cli.Result race(String... more) {
    return shop.race(
        "ci",
        Stream.concat(
                Stream.of("--arms", OTHER, "--repeats", "3", "--yes", "--results", "../out.json"),
                Stream.of(more))
            .toArray(String[]::new));
  }

  private List<String> measuredJobs() {
    return github.runs().all().stream()
        .skip(2)
        .flatMap(run -> run.plan().jobs().stream())
        .map(JobPlan::name)
        .toList();
  }

  private static JobPlan failingAway(JobPlan job, boolean onBaseline) {
    return onBaseline
        ? job
        : job.name().matches("assets|.*nightly.*") ? job.ending("failure") : job;
  }

  private static JobPlan failing(JobPlan job, String name) {
    boolean needsIt = name.equals("assets") && job.name().equals("size");
    return needsIt
        ? job.ending("skipped")
        : job.name().startsWith(name) ? job.ending("failure") : job;
  }

  /** The baseline is the slower, so that the other arm's first run ends before it. */
  private List<RunPlan> start(Trigger push) {
    JobGraph graph =
        new JobGraph(
            Workflows.NONE,
            WorkflowFile.workflow("copy", copy(push).toString().getBytes(UTF_8)),
            Scope.EMPTY);
    List<JobPlan> jobs =
        graph
            .legs()
            .map(
                leg -> {
                  String label = leg.runsOn().display();
                  boolean onBaseline = label.equals(Shop.TODAY);
                  return course.apply(job(leg.name(), label, 0, onBaseline ? 200 : 40), onBaseline);
                })
            .toList();
    return List.of(new RunPlan("copy", WorkflowFile.RACE_COPY, jobs));
  }

  private String label(Trigger push) {
    return copy(push).findPath("runs-on").asText();
  }

  private JsonNode copy(Trigger push) {
    return Shop.parse(
        github.git().texts(push.sha(), WorkflowFile.RACE_COPY).get(WorkflowFile.RACE_COPY));
  }
}
