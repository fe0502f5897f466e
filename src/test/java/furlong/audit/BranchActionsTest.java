package furlong.audit;

import static furlong.audit.AuditFixture.at;
import static furlong.audit.AuditFixture.daily;
import static furlong.audit.AuditFixture.job;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.audit.example.MadeUpRun;
import furlong.model.Outcome;
import furlong.testing.HistoryJob;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an audit says of the default branch and of schedules. */
class BranchActionsTest {
  private AuditFixture ci;

  @BeforeEach
  void start(@TempDir Path home) {
    ci = new AuditFixture(home);
  }

  @Test
  void theRedShareNamesItsJobItsStepAndItsLikelyFlakes() {
    daily(
        30,
        day -> {
          MadeUpRun run = ci.run("push", "main", day, at(day, 0));
          job(run, "lint", 60);
          job(run, "test", at(day, 0), 200, day % 3 == 1 ? Outcome.FAILURE : Outcome.SUCCESS);
        });

    JsonNode audit = ci.json();

    assertThat(audit.get("redShare").asDouble()).isEqualTo(0.333);
    assertThat(audit.get("redJobs").toString())
        .isEqualTo(
            "[{\"workflow\":\"CI\",\"job\":\"test\",\"failures\":10,\"likelyFlakes\":10,\"step\":\"Work\"}]");
    assertThat(audit.at("/actions/0/kind").asText()).isEqualTo("red");
    assertThat(audit.at("/wait/of").asText()).isEqualTo("push");
    assertThat(audit.get("notChecked").toString())
        .contains("{\"kind\":\"superseded\",\"why\":\"the history has no pull requests\"}");
  }

  @Test
  void ofANightlyOnlyTheRedJobIsBooked() {
    daily(
        30,
        day -> {
          MadeUpRun run = ci.run("schedule", "main", day, at(day, 0));
          job(run, "soak", 3600);
          job(run, "links", at(day, 0), 120, Outcome.FAILURE);
        });

    assertThat(ci.ids()).containsExactly("always-failing-ci");
    assertThat(ci.action("always-failing-ci").get("jobs").toString()).isEqualTo("[\"links\"]");
    assertThat(ci.json().get("monthlySaving").decimalValue()).isEqualByComparingTo("0.36");
  }

  @Test
  void aScheduleOnACommitThatHasPassedIsAnUpperBound() {
    daily(30, day -> job(ci.run("schedule", "main", day / 3, at(day, 0)), "test", 3600));

    assertThat(ci.action("unchanged-ci-schedule").get("runnerSavedSeconds").asInt())
        .isEqualTo(20 * 3600);
    assertThat(ci.json().get("runnerSavedSeconds").asInt()).isZero();
  }

  @Test
  void aChangeToDocsAloneNeedsNoRun() {
    ci.write(
        "CI",
        "on:\n  push:\n    branches: [main]\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps: [{name: Test 3600, run: go test ./...}]\n");
    ci.user.git("init", "--quiet", "--initial-branch=main");
    daily(
        8,
        day -> {
          ci.user.write(day % 2 == 0 ? "main.go" : "README.md", "text " + day);
          ci.user.git("add", ".");
          ci.user.git("commit", "--quiet", "--message=Change");
          MadeUpRun run = ci.run("push", "main", 0, at(day, 0));
          run.facts.commit(ci.user.git("rev-parse", "HEAD").strip());
          ci.play(run);
        });

    assertThat(ci.action("unchanged-ci-docs").get("runnerSavedSeconds").asInt())
        .isEqualTo(4 * 3600);
    assertThat(ci.apply("unchanged-ci-docs")).contains("paths-ignore: ['**.md', 'docs/**']");
  }

  @Test
  void aLastingSlowdownIsPricedAndNamesItsCommits() {
    daily(
        60,
        i -> {
          MadeUpRun run = ci.run("push", "main", i, at(0, 43_200L * i));
          run.facts.commit(HistoryJob.commit(i));
          job(run, "test", (i < 30 ? 600 : 900) + i % 3);
        });

    JsonNode action = ci.action("slowdown-ci-test");

    assertThat(action.get("commits").toString()).isEqualTo("[\"0000029aa\",\"0000030aa\"]");
    assertThat(action.get("runnerSavedSeconds").asDouble()).isCloseTo(60 * 300, within(100.0));
    assertThat(ci.audit("--public").out()).contains("Undo the slowdown").doesNotContain("0000029");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    "3.9", "3.10", "3.14", "3.15-dev", "pypy-3.11" | ["3.9","3.14"]
    "1.26", "1.25"                                 | ["1.26"]
    "stable", "beta", "1.70"                       | ["stable","1.70"]
    """)
  void theNewestReleaseStaysOnPullRequests(String versions, String kept) {
    ci.user.git("init", "--quiet");
    ci.write(
        "CI",
        "on: [pull_request, push]\njobs:\n  test:\n    runs-on: ubuntu-latest\n    strategy:\n      matrix:\n        v: ["
            + versions
            + "]\n    steps: [{name: Test 200, run: make test}]\n");
    AuditFixture.daily(30, day -> ci.play(ci.pullRequest(day)));

    assertThat(ci.apply("legs-ci-test")).contains("'pull_request' && '" + kept + "'");
  }

  @Test
  void aSlowdownThatWasUndoneIsNotBlamedForALaterOne() {
    daily(
        90,
        i -> {
          MadeUpRun run = ci.run("push", "main", i, at(0, 28_800L * i));
          run.facts.commit(HistoryJob.commit(i));
          job(run, "test", (i >= 20 && i < 40 ? 950 : i >= 65 ? 900 : 600) + i % 3);
        });

    assertThat(ci.action("slowdown-ci-test").get("commits").toString())
        .isEqualTo("[\"0000064aa\",\"0000065aa\"]");
    assertThat(ci.furlong("trend").out()).contains("50% slower on");
  }

  @ParameterizedTest
  @CsvSource({"3600, true", "1500, false"})
  void aLongPoleThatWasShortenedSinceIsLeftAlone(int now, boolean split) {
    daily(
        60,
        i -> {
          MadeUpRun run = ci.run("push", "main", i, at(0, 43_200L * i));
          job(run, "test", (i < 45 ? 3600 : now) + i % 3);
          job(run, "other", 1800);
        });

    assertThat(ci.json().path("actions").findValuesAsText("id").contains("long-pole-ci-test"))
        .isEqualTo(split);
  }

  @Test
  void aReRunThatCameWithoutItsFirstAttemptIsNamed() {
    MadeUpRun again = ci.pullRequest(1);
    again.facts.attempt(2);
    job(again, "test", 600);

    assertThat(ci.json().path("caveats").toString())
        .contains("1 re-run came without a first attempt");
  }
}
