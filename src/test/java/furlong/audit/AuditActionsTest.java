package furlong.audit;

import static furlong.audit.AuditFixture.LINUX;
import static furlong.audit.AuditFixture.at;
import static furlong.audit.AuditFixture.daily;
import static furlong.audit.AuditFixture.job;
import static furlong.audit.example.MadeUpRun.step;
import static furlong.model.Outcome.CANCELLED;
import static furlong.model.Outcome.FAILURE;
import static furlong.model.Outcome.SUCCESS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.audit.example.MadeUpRun;
import furlong.testing.MadeUpRace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each kind of action: when it is found, at what size, and when it is not. */
class AuditActionsTest {
  private AuditFixture ci;

  @BeforeEach
  void start(@TempDir Path home) {
    ci = new AuditFixture(home);
  }

  private static final String STEPS = "steps:\n  - run: make";

  @Test
  void aSupersededRunIsCutAtTheNewerPushUntilThePatchIsApplied() {
    daily(
        20,
        day -> {
          job(ci.pullRequest(day), "test", 600);
          job(ci.run("pull_request", "topic-" + day, 100 + day, at(day, 150)), "test", 600);
        });
    ci.workflow("on: pull_request", STEPS);
    JsonNode action = ci.action("superseded-ci");
    // GitHub ends each of 20 runs 45 s after the newer push, at 195 s, so 4 minutes are billed and
    // not 10.
    assertThat(action.path("historySaving").decimalValue()).isEqualByComparingTo("0.72");
    assertThat(action.path("waitSavedSeconds").asInt()).isZero();
    assertThat(action.path("evidence").path(0).asText()).endsWith("/actions/runs/39");
    assertThat(ci.apply("superseded-ci"))
        .contains("cancel-in-progress: ${{ github.event_name == 'pull_request' }}");
    assertThat(ci.ids()).isEmpty();
  }

  @Test
  void neitherAnotherForkNorTheDefaultBranchIsSupersededAndADeploymentIsNotCounted() {
    daily(
        20,
        day -> {
          for (int i = 0; i < 2; i++) {
            MadeUpRun fork = ci.run("pull_request", "patch-1", 2L * day + i, at(day, 60L * i));
            fork.facts.headRepository("user" + i + "/shop");
            job(fork, "test", 600);
            job(ci.run("push", "main", 100 + 2L * day + i, at(day, 60L * i)), "test", 600);
            job(
                ci.run("Preview", "pull_request", "topic", 200 + 2L * day + i, at(day, 60L * i)),
                "Deploy",
                600);
          }
        });

    assertThat(ci.ids()).containsExactly("superseded-preview");
    assertThat(ci.action("superseded-preview").at("/losses/0/kind").asText())
        .isEqualTo("publishing_stopped");
    assertThat(ci.json().path("monthlySaving").decimalValue()).isZero();
  }

  @Test
  void aPushThatAPullRequestAlsoTestedIsADuplicateButALastingBranchIsKept() {
    daily(
        20,
        day -> {
          job(ci.pullRequest(day), "test", 300);
          job(ci.run("push", "topic-" + day, day, at(day, -1)), "test", 300);
          job(ci.run("push", "develop", 100 + day, at(day, 900)), "test", 300);
          job(ci.run("push", "main", 200 + day, at(day, 1800)), "test", 300);
        });
    ci.workflow("on: [push, pull_request]", STEPS);
    assertThat(ci.action("duplicate-ci").path("historySaving").decimalValue())
        .isEqualByComparingTo("0.6");
    assertThat(ci.apply("duplicate-ci"))
        .contains("branches: [main, develop, 'gh-readonly-queue/**']", "tags: ['**']");
    assertThat(ci.ids()).isEmpty();
  }

  @Test
  void aTimeoutIsAboveTheSlowestLegOfAMatrix() {
    daily(
        20,
        day -> {
          MadeUpRun run = ci.pullRequest(day);
          job(
              run,
              "test (fast)",
              at(day, 0),
              day == 3 ? 21_600 : 120,
              day == 3 ? CANCELLED : SUCCESS);
          job(run, "test (slow)", 1200);
        });
    ci.workflow("on: pull_request", STEPS);
    JsonNode action = ci.action("hung-ci-test");
    // The hang ends 13 s after its limit, so 31 minutes are billed and not 360.
    assertThat(action.path("historySaving").decimalValue()).isEqualByComparingTo("1.974");
    assertThat(action.path("waitSavedSeconds").asInt()).isEqualTo(21_600 - 1813);
    assertThat(ci.apply("hung-ci-test")).contains("timeout-minutes: 30");
    assertThat(ci.ids()).doesNotContain("hung-ci-test");
  }

  @Test
  void aFlakeCostsItsFailedAttemptAndTheJobThatOnlyFollowedItIsNotBlamed() {
    daily(
        10,
        day -> {
          MadeUpRun run = ci.pullRequest(day);
          job(run, "lint", 540);
          job(run, "gate", job(run, "test", at(day, 0), 600, FAILURE), 400, FAILURE);
          run.facts.attempt(2);
          job(run, "gate", job(run, "test", at(day, 7200), 600, SUCCESS), 400, SUCCESS);
        });
    JsonNode action = ci.action("flaky-ci-test");
    assertThat(action.path("historySaving").decimalValue()).isEqualByComparingTo("0.6");
    assertThat(action.path("waitSavedSeconds").asInt()).isEqualTo(10 * 1000);
    assertThat(action.path("failingStep").asText()).isEqualTo("Work");
    assertThat(ci.ids()).doesNotContain("flaky-ci-gate");
  }

  @Test
  void aCheckThatPassesOnceThePullRequestIsLabelledIsNotFlaky() {
    daily(
        20,
        day -> {
          job(ci.pullRequest(day), "test", at(day, 0), 600, FAILURE);
          job(ci.run("pull_request", "topic-" + day, day, at(day, 3600)), "test", 600);
        });
    assertThat(ci.ids()).isEmpty();
  }

  @Test
  void aScheduleIsAlwaysFailingOnlyUntilItPasses() {
    daily(
        28,
        day ->
            job(
                ci.run("schedule", "main", day, at(day, 0)),
                "test",
                at(day, 0),
                600,
                day < 8 ? SUCCESS : FAILURE));
    assertThat(ci.action("always-failing-ci").path("historySaving").decimalValue())
        .isEqualByComparingTo("1.2");
    job(ci.run("schedule", "main", 99, at(29, 0)), "test", 600);
    assertThat(ci.ids()).isEmpty();
  }

  @Test
  void secondsOfWorkMoveToASlimRunnerUnlessTheyNeedDockerOrFailedThere() throws IOException {
    daily(100, i -> job(ci.run("push", "main", i, at(0, 600L * i)), "test", 10));
    String steps = "steps:\n  - run: git diff --exit-code";
    ci.workflow("on: push", "container: alpine\n" + steps);
    assertThat(ci.action("rounding-ci").at("/losses/0/kind").asText()).isEqualTo("cannot_run");
    ci.workflow("on: push", steps);
    assertThat(ci.action("rounding-ci").path("monthlySaving").decimalValue())
        .isEqualByComparingTo("0.4");
    assertThat(ci.audit("--patch", "rounding-ci").out()).contains("+    runs-on: ubuntu-slim");
    new MadeUpRace("test", "unchanged", "patched", 100, FAILURE).save(ci.user, "1", "rounding-ci");
    assertThat(ci.ids()).isEmpty();
  }

  @Test
  void aMissingCacheIsAnUpperBoundUntilARaceMeasuresOrDropsIt() throws IOException {
    daily(
        30,
        day ->
            ci.pullRequest(day)
                .job(
                    "test",
                    LINUX,
                    at(day, 0),
                    0,
                    SUCCESS,
                    List.of(step("Deps", 300), step("Work", 300))));
    ci.workflow(
        "on: pull_request",
        "steps:\n  - uses: actions/checkout@v4\n  - uses: actions/setup-node@v4\n  - name: Deps\n    run: npm ci");
    ci.user.write("package-lock.json", "{}");

    JsonNode bound = ci.action("uncached-ci-test");
    assertThat(bound.path("basis").asText()).isEqualTo("needs_race");
    assertThat(bound.path("monthlySaving").decimalValue()).isEqualByComparingTo("0.9");
    assertThat(bound.path("race").asText())
        .endsWith("furlong race ci.yml --patch uncached-ci-test.patch");
    assertThat(ci.json().path("monthlySaving").decimalValue()).isZero();

    String action = "uncached-ci-test";
    new MadeUpRace("test", "unchanged", "patched", 65, SUCCESS).save(ci.user, "1", action);
    assertThat(ci.action("uncached-ci-test").path("basis").asText()).isEqualTo("raced");
    assertThat(ci.json().path("monthlySaving").decimalValue()).isEqualByComparingTo("0.54");

    new MadeUpRace("test", "unchanged", "patched", 100, SUCCESS).save(ci.user, "2", action);
    assertThat(ci.ids()).isEmpty();
  }

  @Test
  void aRunnerIsProposedOnlyOnceARaceHasShownIt() throws IOException {
    daily(30, day -> job(ci.pullRequest(day), "test", 600));
    ci.workflow("on: pull_request", STEPS);
    assertThat(ci.ids()).isEmpty();
    new MadeUpRace("test", "today", "ubuntu-24.04-arm", 75, SUCCESS).save(ci.user, "1");
    JsonNode action = ci.action("runner-ci-ubuntu-24-04-arm");
    assertThat(action.path("monthlySaving").decimalValue()).isEqualByComparingTo("0.6");
    assertThat(action.path("waitSavedSecondsLow").asInt())
        .isLessThan(action.path("waitSavedSecondsHigh").asInt());
    assertThat(ci.apply("runner-ci-ubuntu-24-04-arm")).contains("runs-on: ubuntu-24.04-arm");
    assertThat(ci.ids()).isEmpty();
  }

  @Test
  void aQueueAndALongPoleGainOnlyUntilTheNextJobDecides() {
    daily(
        10,
        day -> {
          MadeUpRun run = ci.pullRequest(day);
          job(run, "lint", 1500);
          run.job("e2e", "box", at(day, 0), 1200, SUCCESS, List.of(step("Work", 1200)));
        });
    assertThat(ci.action("queue-ci-box").path("waitSavedSeconds").asInt()).isEqualTo(9000);
    assertThat(ci.action("long-pole-ci-e2e").path("parts").asInt()).isEqualTo(4);
    assertThat(ci.action("long-pole-ci-e2e").path("waitSavedSeconds").asInt()).isEqualTo(9000);
    assertThat(ci.json().path("waitSavedSeconds").asInt()).isZero();
  }

  @Test
  void theTotalCountsNoMinuteTwice() {
    daily(10, day -> job(ci.pullRequest(day), "test", 300));
    job(ci.pullRequest(20), "test", at(20, 0), 21_600, CANCELLED);
    job(ci.run("pull_request", "topic-20", 99, at(20, 1200)), "test", 300);
    JsonNode audit = ci.json();
    assertThat(audit.path("actions").findValuesAsText("historySaving"))
        .startsWith("2.094", "2.034");
    assertThat(audit.path("monthlySaving").decimalValue()).isEqualByComparingTo("2.094");
  }
}
