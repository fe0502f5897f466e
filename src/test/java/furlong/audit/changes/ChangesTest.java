package furlong.audit.changes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.testing.AnsweredRun;
import furlong.testing.Cli;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.ObjIntConsumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A commit to a workflow is credited with what it did, and with nothing that merely happened near
 * it.
 */
class ChangesTest {
  private static final Instant START = Instant.parse("2026-11-02T00:00:00Z");
  private static final String LINUX = "ubuntu-latest";
  private static final int RUNS = 60;
  private static final int EDIT = 30;
  private static final String WORKFLOW =
      """
      name: CI
      on: push
      jobs:
        lint:
          runs-on: ubuntu-latest
          steps: [{run: make lint}]
        test:
          runs-on: ubuntu-latest
          strategy: {matrix: {leg: [a, b]}}
          steps: [{run: make test}]
      """;
  private static final String ONE_LEG = WORKFLOW.replace("[a, b]", "[a]");

  private final Random random = new Random(1);
  private Cli user;

  @BeforeEach
  void commitTheWorkflow(@TempDir Path home) {
    user = new Cli(home);
    user.git("init", "--quiet");
    user.git("remote", "add", "origin", "https://github.example/acme/shop");
    commit(WORKFLOW, "Start", -1);
  }

  @Test
  void aDroppedLegIsCreditedBesideItsPrediction() {
    String commit = dropALeg();

    JsonNode change = onlyChange();
    assertThat(change.path("commit").asText()).isEqualTo(commit);
    assertThat(change.at("/runnerTime/finding").asText()).isEqualTo("faster");
    assertThat(change.at("/runnerTime/predicted").asDouble()).isCloseTo(700.0 / 1300, within(0.02));
    assertThat(change.at("/runnerTime/ratio").asDouble()).isCloseTo(700.0 / 1300, within(0.02));
    assertThat(change.at("/wait/finding").asText()).isEqualTo("undecided");
    assertThat(user.run("audit").succeeds().out()).contains(commit.substring(0, 9) + " Drop a leg");
    assertThat(user.run("audit", "--public", "--format", "json").succeeds().out())
        .contains("commit-1")
        .doesNotContain(commit.substring(0, 9), "Drop a leg");
  }

  @Test
  void itIsFoundWhereALaterMergeMadeTheDefaultBranchItsSecondParent() {
    String start = user.git("rev-parse", "HEAD");
    String commit = dropALeg();
    user.git("checkout", "--quiet", "-b", "feature", start);
    user.git("commit", "--quiet", "--allow-empty", "--message", "Feature");
    at(RUNS + 5).git("merge", "--quiet", "--no-edit", "main");
    user.git("branch", "--force", "main");

    assertThat(onlyChange().path("commit").asText()).isEqualTo(commit);
  }

  @ParameterizedTest
  @ValueSource(ints = {-8, -3, 3, 8})
  void aStepSomeRunsAwayIsNotTheCommits(int away) {
    history(
        WORKFLOW.replace("make test", "make check"),
        (run, i) -> jobs(run, 100, i < EDIT + away ? 600 : 300, "a", "b"));

    JsonNode change = onlyChange();
    assertThat(change.at("/runnerTime/high").asDouble()).as("before and after").isLessThan(0.9);
    assertThat(change.findValuesAsText("finding")).containsOnly("undecided");
  }

  @Test
  void norIsOneInAJobThatItLeftAlone() {
    history(
        WORKFLOW.replace("make lint", "make style"),
        (run, i) -> jobs(run, 100, i < EDIT ? 600 : 300, "a", "b"));

    assertThat(onlyChange().findValuesAsText("finding")).containsOnly("undecided");
  }

  @ParameterizedTest
  @CsvSource({"300, faster", "585, undecided", "900, slower"})
  void aStepAtItsOwnRunIsItsIfItIsBeyondTheMargin(int seconds, String finding) {
    history(
        WORKFLOW.replace("make test", "make check"),
        (run, i) -> jobs(run, 100, i < EDIT ? 600 : seconds, "a", "b"));

    assertThat(onlyChange().findValuesAsText("finding")).containsOnly(finding);
  }

  @Test
  void aShallowCloneShowsNoCommitThatItCannotCompare() {
    dropALeg();
    user.git("clone", "--quiet", "--depth=1", user.path("").toUri().toString(), "../shallow");

    assertThat(
            user.in(user.path("../shallow"))
                .run("audit", "--format", "json")
                .succeeds()
                .json()
                .path("changes"))
        .isEmpty();
  }

  @Test
  void aJobThatMovesToAFileOfItsOwnShortensNoWait() {
    String start = user.git("rev-parse", "HEAD");
    user.write(
        ".github/workflows/test.yml",
        WORKFLOW.replace("CI", "Test").replaceFirst("(?s)  lint:.*?(?=  test:)", ""));
    String commit = commit(WORKFLOW.substring(0, WORKFLOW.indexOf("  test:")), "Move", EDIT);
    List<AnsweredRun> runs = new ArrayList<>();
    for (int i = 0; i < RUNS; i++) {
      String tested = i == 0 ? start : i == EDIT ? commit : "%040d".formatted(i);
      runs.add(new AnsweredRun(runs.size() + 1, "CI", time(i)).commit(tested));
      runs.get(runs.size() - 1).job("lint", LINUX, 100);
      if (i >= EDIT) {
        runs.add(new AnsweredRun(runs.size() + 1, "Test", time(i)).commit(tested));
      }
      for (String leg : List.of("a", "b")) {
        runs.get(runs.size() - 1).job("test (" + leg + ")", LINUX, 600 + random.nextInt(20));
      }
    }
    user.stdin(AnsweredRun.runs(runs) + AnsweredRun.jobs(runs)).run("import", "-").succeeds();

    assertThat(onlyChange().at("/wait/ratio").asDouble()).isCloseTo(1, within(0.05));
  }

  private String dropALeg() {
    return history(
        ONE_LEG,
        (run, i) -> jobs(run, 100, 600, i < EDIT ? new String[] {"a", "b"} : new String[] {"a"}));
  }

  /**
   * Imports a push every four hours, of which the middle one is the edit, and gives that commit.
   */
  private String history(String edited, ObjIntConsumer<AnsweredRun> jobs) {
    String start = user.git("rev-parse", "HEAD");
    String commit = commit(edited, "Drop a leg", EDIT);
    List<AnsweredRun> runs = new ArrayList<>();
    for (int i = 0; i < RUNS; i++) {
      AnsweredRun run = new AnsweredRun(i + 1, "CI", time(i));
      jobs.accept(i == 0 ? run.commit(start) : i == EDIT ? run.commit(commit) : run, i);
      runs.add(run);
    }
    user.stdin(AnsweredRun.runs(runs) + AnsweredRun.jobs(runs)).run("import", "-").succeeds();
    return commit;
  }

  private void jobs(AnsweredRun run, int lint, int test, String... legs) {
    run.job("lint", LINUX, lint);
    for (String leg : legs) {
      run.job("test (" + leg + ")", LINUX, Math.round(test * (1 + 0.03 * random.nextGaussian())));
    }
  }

  private String commit(String workflow, String subject, int run) {
    user.write(".github/workflows/ci.yml", workflow);
    user.git("add", ".");
    at(run).git("commit", "--quiet", "--message", subject);
    return user.git("rev-parse", "HEAD");
  }

  private Cli at(int run) {
    return user.env("GIT_COMMITTER_DATE", time(run).toString());
  }

  private static Instant time(int run) {
    return START.plus(Duration.ofHours(4L * run));
  }

  private JsonNode onlyChange() {
    JsonNode changes = user.run("audit", "--format", "json").succeeds().json().path("changes");
    assertThat(changes).hasSize(1);
    return changes.get(0);
  }
}
