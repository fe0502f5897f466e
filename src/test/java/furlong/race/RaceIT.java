package furlong.race;

import static furlong.race.Shop.ARMS;
import static furlong.race.Shop.OTHER;
import static furlong.race.Shop.TODAY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.github.standin.GitHubStandIn;
import furlong.github.standin.JobPlan;
import furlong.github.standin.PlayedRun;
import furlong.github.standin.Reply;
import furlong.github.standin.Request;
import furlong.github.standin.RunPlan;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.Outcome;
import furlong.model.Results;
import furlong.model.Span;
import furlong.support.process.Disk;
import furlong.support.process.Streams;
import furlong.testing.Cli;
import furlong.workflow.WorkflowFile;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole races, against the stand-in and in virtual time. */
class RaceIT extends RaceTrack {
  @Test
  void aRaceComparesEachJobAndTheWholeAndLeavesNothingBehind() throws IOException {
    github.caches().put(1L, "refs/heads/main");

    Cli.Result result =
        shop.race(
                "deploy",
                "--arms",
                ARMS,
                "--repeats",
                "3",
                "--yes",
                "--format",
                "json",
                "--results",
                "../out.json")
            .succeeds();

    assertThat(result.json().path("comparisons"))
        .map(
            each ->
                each.path("fixture").asText()
                    + "/"
                    + each.path("scenario").asText()
                    + " "
                    + each.path("rounds")
                    + " "
                    + each.path("finding").asText())
        .containsExactlyInAnyOrder(
            "Ship/workflow 3 faster", "Ship/build 3 faster", "Ship/test 3 faster");
    assertThat(result.out())
        .contains("warm reruns of one commit", "Job changelog is left out", "Work");
    Results results = results();
    Measurement whole = find(results, TODAY, "workflow");
    assertThat(whole.time(Measure.TOTAL)).isEqualTo(Duration.ofSeconds(2 * (3 + 2 + 64)));
    assertThat(whole.cost().amount())
        .as("two jobs of 66 s are four minutes, not three")
        .isEqualByComparingTo("0.024");
    assertThat(find(results, OTHER, "test").steps())
        .contains(new Span("Work", Duration.ofSeconds(16)));
    assertThat(results.source().baseCommit()).isEqualTo(shop.user.git("rev-parse", "HEAD"));

    assertThat(github.runs().all())
        .hasSize(8)
        .allMatch(run -> run.plan().path().equals(WorkflowFile.RACE_COPY));
    assertThat(github.runs().all().stream().map(run -> run.trigger().branch()).distinct())
        .hasSize(2);
    assertThat(github.git().branches()).containsExactly("main");
    assertThat(github.artifacts()).isEmpty();
    assertThat(github.caches()).containsOnlyKeys(1L);
    assertThat(shop.user.git("status", "--porcelain")).isEmpty();
    assertThat(home.resolve("state/furlong/races")).isDirectoryContaining("glob:**.json");
  }

  @Test
  void anEditIsPushedAndAutoStopsOnceItIsClear() {
    JsonNode report =
        shop.race(
                "deploy",
                "--job",
                "build",
                "--edit",
                "printf '\\0fast' > flags",
                "--yes",
                "--format",
                "json")
            .succeeds()
            .json();

    assertThat(report.path("comparisons"))
        .isNotEmpty()
        .allMatch(
            each ->
                each.path("arm").asText().equals("edited")
                    && each.path("finding").asText().equals("faster"));
    assertThat(github.runs().all()).hasSizeLessThan(14);
  }

  @Test
  void aLegOnAnotherSystemIsLeftOutOfTimeAndCost() throws IOException {
    github.runs().onPush =
        push ->
            List.of(
                new RunPlan(
                    "copy",
                    WorkflowFile.RACE_COPY,
                    List.of(job("linux", TODAY, 0, 10), job("windows", "windows-latest", 0, 500))));

    shop.race("deploy", "--arms", TODAY, "--repeats", "1", "--yes", "--results", "../out.json")
        .succeeds();

    Results results = results();
    assertThat(results.runs()).map(Measurement::scenario).containsOnly("workflow", "linux");
    assertThat(find(results, TODAY, "workflow").time(Measure.TOTAL))
        .isEqualTo(Duration.ofSeconds(15));
    assertThat(find(results, TODAY, "workflow").cost().amount()).isEqualByComparingTo("0.006");
  }

  @Test
  void jobsThatShareANameCountOnlyInTheWhole() throws IOException {
    github.runs().onPush =
        push ->
            List.of(
                new RunPlan(
                    "copy",
                    WorkflowFile.RACE_COPY,
                    List.of(job("twin", TODAY, 0, 10), job("twin", TODAY, 0, 20))));

    shop.race("deploy", "--arms", TODAY, "--repeats", "1", "--yes", "--results", "../out.json")
        .succeeds();

    assertThat(results().runs())
        .hasSize(2)
        .allSatisfy(whole -> assertThat(whole.cost().amount()).isEqualByComparingTo("0.012"));
    assertThat(results().notes())
        .anyMatch(note -> note.contains("\"twin\" count only in the whole"));
  }

  @Test
  void aJobThatFailsWithContinueOnErrorFailsItsArm() throws IOException {
    github.runs().onPush =
        push -> {
          JobPlan build = job("build", TODAY, 0, 300);
          JobPlan failing = job("build", OTHER, 0, 10).ending("failure").continuingOnError();
          return List.of(
              new RunPlan(
                  "copy",
                  WorkflowFile.RACE_COPY,
                  List.of(push.branch().endsWith("unchanged") ? build : failing)));
        };

    Cli.Result result =
        shop.race(
                "deploy",
                "--edit",
                "touch flags",
                "--repeats",
                "3",
                "--yes",
                "--results",
                "../out.json")
            .exits(1);

    assertThat(find(results(), "edited", "workflow").outcome()).isEqualTo(Outcome.FAILURE);
    assertThat(find(results(), "edited", "workflow").note()).isEqualTo("job build failed");
    assertThat(result.out()).doesNotContain("faster");
  }

  @ParameterizedTest
  @ValueSource(strings = {"deletion", "creation", "update", "required_signatures"})
  void aRulesetAgainstTheBranchesIsFoundBeforeTheFirstPush(String rule) {
    github.ruleset().rules.add(rule);
    github.ruleset().branches = "bench/.*-race-2-.*";

    shop.race("deploy", "--arms", ARMS, "--yes").refuses("Keep branches", rule);
    assertThat(github.requests()).noneMatch(Request::createsContent);

    github.ruleset().mayBypass = true;
    shop.race("deploy", "--arms", ARMS, "--repeats", "1", "--yes").succeeds();
  }

  @ParameterizedTest
  @CsvSource({
    "branch_name_pattern, regex, ^(feature|fix)/, false, true",
    "branch_name_pattern, starts_with, bench/, false, false",
    "branch_name_pattern, contains, race, true, true",
    "commit_message_pattern, regex, '^(feat|fix): ', false, true",
    "commit_message_pattern, contains, WIP, true, false"
  })
  void aPatternForNamesOrMessagesIsHeldAgainstTheRacesOwn(
      String rule, String operator, String pattern, boolean negate, boolean refused) {
    github.ruleset().rules.add(rule);
    github
        .ruleset()
        .parameters
        .putAll(Map.of("operator", operator, "pattern", pattern, "negate", negate));

    Cli.Result result = shop.race("deploy", "--arms", ARMS, "--repeats", "1", "--yes");

    assertThat(result.exits(refused ? 2 : 0).err().contains(rule)).isEqualTo(refused);
    assertThat(github.runs().all().isEmpty()).isEqualTo(refused);
  }

  @Test
  void classicProtectionThatKeepsTheBranchesIsFoundBeforeAnyRun() {
    github.ruleset().classicBranches = "bench/.*";
    github.ruleset().classicAllowsDeletion = true;
    shop.race("deploy", "--arms", ARMS, "--repeats", "1", "--yes").succeeds();
    assertThat(github.runs().all()).hasSize(4);

    github.ruleset().classicAllowsDeletion = false;
    shop.race("deploy", "--arms", ARMS, "--yes")
        .refuses("branch protection rule", "no run was started");
    assertThat(github.runs().all()).hasSize(4);
  }

  @Test
  void withoutItsJournalCleanRemovesARacesArtifactsToo() throws IOException {
    stopAfter(2, true);
    assertThatThrownBy(() -> shop.race("deploy", "--arms", ARMS, "--yes"))
        .isInstanceOf(Killed.class);
    Disk.remove(home.resolve("state"));
    clock.advance(Duration.ofHours(3));

    shop.user.pacer(clock).run("clean", "--repo", GitHubStandIn.REPO).succeeds();

    assertThat(github.git().branches()).containsExactly("main");
    assertThat(github.artifacts()).isEmpty();
  }

  @Test
  void nothingIsPushedWithoutConsent() {
    shop.race("deploy", "--arms", ARMS).refuses("preview deployers", "--yes");
    shop.user.terminal(new Streams.Terminal(true, false, false, null)).stdin("n\n");
    shop.race("deploy", "--arms", ARMS, "--job", "staging", "--keep-permissions")
        .refuses("ENVIRONMENT: staging", "nothing was started");
    shop.user.run("resume").refuses("no batch");
    assertThat(github.requests()).noneMatch(Request::createsContent);

    shop.user.stdin("y\n");
    shop.race("deploy", "--arms", TODAY, "--repeats", "1").succeeds();
  }

  @Test
  void whatCannotWorkIsRefusedBeforeAnyPush() {
    String pushed = shop.user.git("rev-parse", "HEAD");
    shop.workflow("tidy", "on: delete\njobs: {a: {runs-on: ubuntu-latest}}").commit();
    github.push(shop.user);
    shop.race("deploy", "--arms", ARMS, "--yes", "--ref", pushed)
        .refuses("tidy.yml:1", "delete trigger (on main)");

    shop.workflow("tidy", "on: issues")
        .commit()
        .race("deploy", "--arms", ARMS, "--yes")
        .refuses("does not have commit");

    github.accept("ghs_installationToken0123456789", "");
    github.connect(shop.user);
    shop.race("deploy", "--arms", ARMS, "--yes").refuses("GITHUB_TOKEN", "trigger no workflow");
    assertThat(github.requests()).noneMatch(Request::createsContent);
  }

  @Test
  void aRaceThatStartsNoJobStopsEarly() {
    github.runs().onPush = push -> List.of();
    shop.race("deploy", "--arms", ARMS, "--yes").refuses("start no run");
    github.runs().onPush = push -> List.of(new RunPlan("copy", WorkflowFile.RACE_COPY, List.of()));
    shop.race("deploy", "--arms", ARMS, "--yes").refuses("no job ran", "startup_failure");

    assertThat(github.runs().all()).hasSize(2);
    assertThat(github.git().branches()).containsExactly("main");
  }

  @Test
  void lostAnswersStartNoRunTwice() {
    Set<String> seen = new HashSet<>();
    github.inject(
        (request, serve) -> {
          Reply reply = serve.get();
          return !request.method().equals("GET")
                  && seen.add(request.method() + request.path() + request.body())
              ? Reply.DROPPED
              : reply;
        });

    shop.race("deploy", "--arms", ARMS, "--repeats", "1", "--yes").succeeds();

    assertThat(github.runs().all()).hasSize(4);
    assertThat(github.git().branches()).containsExactly("main");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void aKilledRaceResumesWithoutItsCheckoutAndRepeatsNoMeasuredRun(int runsBeforeKill)
      throws IOException {
    stopAfter(runsBeforeKill, true);
    assertThatThrownBy(
            () ->
                shop.race(
                    "deploy",
                    "--arms",
                    ARMS,
                    "--repeats",
                    "2",
                    "--yes",
                    "--results",
                    "../out.json"))
        .isInstanceOf(Killed.class);
    Disk.remove(shop.user.path(".git"));

    shop.user.pacer(clock).run("resume").succeeds();

    assertThat(github.runs().all()).hasSize(6);
    assertThat(results().runs()).hasSize(2 * 2 * 3).allMatch(Measurement::succeeded);
    assertThat(github.git().branches()).containsExactly("main");
  }

  @Test
  void cleanRemovesWhatAKilledRaceLeft() {
    stopAfter(2, true);
    assertThatThrownBy(() -> shop.race("deploy", "--arms", ARMS, "--yes"))
        .isInstanceOf(Killed.class);

    shop.user.pacer(clock).run("clean").succeeds();

    assertThat(github.runs().all()).hasSize(2).allMatch(PlayedRun::wasCancelled);
    assertThat(github.git().branches()).containsExactly("main");
    assertThat(github.artifacts()).isEmpty();
    assertThat(github.caches()).isEmpty();
  }

  @Test
  void afterCtrlCTheNewBranchesAreWarmedAgain() throws IOException {
    stopAfter(4, false);
    shop.race("deploy", "--arms", ARMS, "--repeats", "1", "--yes", "--results", "../out.json")
        .exits(130);
    assertThat(github.git().branches()).containsExactly("main");

    shop.user.run("resume").succeeds();

    assertThat(github.runs().all())
        .map(PlayedRun::wasCancelled)
        .containsExactly(false, false, true, true, false, false, false, false);
    assertThat(find(results(), TODAY, "build").steps())
        .contains(new Span("Work", Duration.ofSeconds(64)));
  }
}
