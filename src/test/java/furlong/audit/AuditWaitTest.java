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
import furlong.model.Outcome;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The wait from a push until its last check ends. */
class AuditWaitTest {
  private AuditFixture ci;

  @BeforeEach
  void start(@TempDir Path home) {
    ci = new AuditFixture(home);
  }

  @Test
  void itSpansAllOfAPushsWorkflowsAndItsCriticalPathAddsUp() {
    daily(
        11,
        day -> {
          MadeUpRun run = ci.pullRequest(day);
          Instant built =
              run.job(
                  "build",
                  LINUX,
                  at(day, 0),
                  10,
                  SUCCESS,
                  List.of(step("Set up job", 20), step("Compile", 70)));
          job(run, "e2e", built, 100 + 10L * day, SUCCESS);
          job(ci.run("Lint", "pull_request", "topic-" + day, day, at(day, 1)), "lint", 150);
          job(ci.run("Label", "pull_request", "topic-" + day, day, at(day, 5000)), "label", 50);
          job(ci.run("push", "main", 100 + day, at(day, 0)), "build", 5000);
        });
    JsonNode wait = ci.json().path("wait");
    assertThat(wait.path("medianSeconds").asInt()).isEqualTo(250);
    assertThat(wait.path("p90Seconds").asInt()).isEqualTo(290);
    assertThat(wait.path("criticalPath").findValuesAsText("job")).containsExactly("e2e", "build");
    assertThat(wait.at("/criticalPath/1").toString())
        .contains("\"share\":1,\"queueSeconds\":10,\"setupSeconds\":20,\"workSeconds\":70");
  }

  @Test
  void theFileTellsWhatAJobNeedsWhereTheTimesCannot() {
    daily(
        10,
        day -> {
          MadeUpRun run = ci.pullRequest(day);
          job(run, "docs", 101);
          job(run, "Test on 3.12", job(run, "build (x)", 100).plusSeconds(2), 100, SUCCESS);
        });
    assertThat(ci.json().at("/wait/criticalPath").findValuesAsText("job")).contains("docs");
    ci.user.write(
        ".github/workflows/ci.yml",
        """
        on: pull_request
        jobs:
          docs: {runs-on: x}
          build: {runs-on: x}
          on-mac: {runs-on: macos-14, needs: docs, name: "Test on ${{ matrix.python }}"}
          test: {runs-on: ubuntu-latest, needs: build, name: "Test on ${{ matrix.python }}"}
        """);
    assertThat(ci.json().at("/wait/criticalPath").findValuesAsText("job"))
        .containsExactly("Test on 3.12", "build (x)");
  }

  @Test
  void aJobThatOnceOverlappedAnotherDoesNotNeedIt() {
    daily(
        10,
        day -> {
          MadeUpRun run = ci.pullRequest(day);
          job(run, "docs", day == 0 ? 150 : 101);
          job(run, "test", job(run, "build", 100).plusSeconds(2), 100, SUCCESS);
        });
    assertThat(ci.json().at("/wait/criticalPath").findValuesAsText("job"))
        .containsExactly("test", "build");
  }

  @Test
  void aCheckThatALabelStartsCountsAndABotDoesNot() {
    daily(
        10,
        day -> {
          job(ci.pullRequest(day), "lint", 120);
          ci.run("Labeler", "pull_request_target", "topic-" + day, day, at(day, 0))
              .job(
                  "label",
                  "ubuntu-latest",
                  at(day, 0),
                  20_000,
                  Outcome.SUCCESS,
                  List.of(MadeUpRun.step("Label", 26)));
          job(
              ci.run("Full", "pull_request", "topic-" + day, day, at(day, 7200)),
              "gate (v" + day + ") / unit",
              12_000);
        });

    JsonNode wait = ci.json().get("wait");

    assertThat(wait.get("medianSeconds").asInt()).isEqualTo(12_000);
    assertThat(wait.get("criticalPath").findValuesAsText("job")).containsExactly("gate / unit");
  }

  @Test
  void callersOfOneWorkflowAreKeptApart() {
    ci.write(
        "CI",
        "on: pull_request\njobs:\n  a: {uses: ./.github/workflows/check.yml}\n  b: {uses: ./.github/workflows/check.yml, strategy: {matrix: {java: [17, 21]}}}\n");
    ci.write(
        "Check",
        "on: workflow_call\njobs:\n  check: {runs-on: ubuntu-latest, steps: [{run: make}]}\n");
    ci.play(ci.pullRequest(1));

    assertThat(ci.json().get("spending").findValuesAsText("job"))
        .containsExactly("b / check", "a / check");
  }

  @Test
  void anApprovalAndALabelThatNoRunnerTakesAreCalledWhatTheyAre() {
    ci.write(
        "CI",
        "on: pull_request\njobs:\n  preview: {runs-on: ubuntu-latest, environment: staging, steps: [{run: make}]}\n  gpu: {runs-on: gpuu, steps: [{run: make}]}\n");
    daily(
        20,
        day -> {
          MadeUpRun run = ci.pullRequest(day);
          run.job(
              "preview",
              "ubuntu-latest",
              at(day, 0),
              40_000,
              Outcome.SUCCESS,
              List.of(MadeUpRun.step("Work", 60)));
          if (day % 2 == 0) {
            ci.neverStarted(run, "gpu", "gpuu", Duration.ofDays(1));
          }
        });

    assertThat(ci.action("queue-ci-preview").get("action").asText())
        .endsWith("for an approval of its environment");
    assertThat(ci.action("queue-ci-gpuu").get("action").asText()).endsWith("which no runner takes");
  }

  @Test
  void nobodyWaitsForAReplacedPushOrBetweenAttempts() {
    job(ci.pullRequest(1), "test", at(1, 0), 70, CANCELLED);
    MadeUpRun run = ci.run("pull_request", "topic-1", 50, at(1, 60));
    job(run, "test", at(1, 60), 100, FAILURE);
    run.facts.attempt(2);
    job(run, "test", at(3, 0), 200, SUCCESS);
    JsonNode wait = ci.json().path("wait");
    assertThat(wait.path("pushes").asInt()).isEqualTo(1);
    assertThat(wait.path("medianSeconds").asInt()).isEqualTo(300);
  }

  @Test
  void recordsWithoutAnEventCountForWhatTheyCanTell() {
    daily(
        10,
        day -> {
          MadeUpRun run = ci.pullRequest(day);
          run.facts.event(null);
          run.facts.createdAt(null);
          job(run, "test", at(day, 0), day == 0 ? 9000 : 100, day == 0 ? CANCELLED : SUCCESS);
        });
    JsonNode audit = ci.json();
    assertThat(audit.at("/wait/medianSeconds").asInt()).isEqualTo(100);
    assertThat(audit.path("actions").findValuesAsText("kind")).startsWith("hung");
    assertThat(audit.path("caveats").toString()).contains("The event is unknown for 10 runs");
  }
}
