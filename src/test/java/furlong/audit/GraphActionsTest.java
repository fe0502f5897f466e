package furlong.audit;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.audit.example.MadeUpRun;
import furlong.model.Outcome;
import furlong.workflow.Leg;
import java.nio.file.Path;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The kinds of action that change the shape of a workflow's graph. Each history is 30 pull requests
 * in 30 days.
 */
class GraphActionsTest {
  private AuditFixture ci;

  @BeforeEach
  void start(@TempDir Path home) {
    ci = new AuditFixture(home);
    ci.user.git("init", "--quiet");
  }

  private void month(String jobs, BiPredicate<Integer, Leg> fails) {
    ci.write(
        "CI",
        "on: {pull_request: {}, push: {branches: [main]}}\njobs:\n"
            + jobs.replace("LINUX", "runs-on: ubuntu-latest").indent(2));
    AuditFixture.daily(
        30,
        day ->
            ci.play(
                ci.pullRequest(day),
                leg -> fails.test(day, leg) ? Outcome.FAILURE : Outcome.SUCCESS));
  }

  private void month(String jobs) {
    month(jobs, (day, leg) -> false);
  }

  @Test
  void aLongPoleIsShardedUntilAnotherJobDecidesAndKeepsItsCheck() {
    ci.user.write("package.json", "{\"scripts\": {\"test\": \"vitest run\"}}");
    month(
        """
    test:
      LINUX
      steps:
        - {name: Checkout 60, uses: actions/checkout@v4}
        - name: Test 1200
          run: npm test
    lint:
      LINUX
      steps: [{name: Lint 480, run: npx eslint .}]
    """);

    JsonNode action = ci.action("long-pole-ci-test");

    assertThat(action.get("parts").asInt()).isEqualTo(3);
    assertThat(action.get("steps").toString()).isEqualTo("[\"Test 1200\"]");
    assertThat(action.get("waitSavedSeconds").asDouble()).isCloseTo(30 * 780, within(30 * 10.0));
    assertThat(action.get("monthlySaving").decimalValue()).isNegative();
    assertThat(action.get("losses")).isEmpty();
    assertThat(ci.apply("long-pole-ci-test"))
        .contains(
            "shard: [1, 2, 3]",
            "npm test -- --shard=${{ matrix.shard }}/",
            "  test-shards:\n    name: test\n");
  }

  @Test
  void shardsAreRaisedWhereverTheirNumberIsStated() {
    month(
        """
    test:
      LINUX
      strategy: {matrix: {part: [1, 2]}}
      steps:
        - name: Test 900
          run: |
            echo testing
            npx jest --shard=${{ matrix.part }}/2
    lint:
      LINUX
      steps: [{name: Lint 480, run: npx eslint .}]
    """);

    assertThat(ci.apply("long-pole-ci-test"))
        .contains("part: [1, 2, 3, 4]", "run: |\n", "--shard=${{ matrix.part }}/4\n");
  }

  @Test
  void shardsThatAreMostlySetUpAreMerged() {
    month(
        """
    test:
      LINUX
      strategy: {matrix: {total: [8], index: [0, 1, 2, 3, 4, 5, 6, 7]}}
      steps:
        - {name: Install 120, run: npm ci}
        - {name: Test 60, run: 'rspec-queue ${{ matrix.index }} ${{ matrix.total }}'}
    """);

    JsonNode action = ci.action("too-many-jobs-ci-test");

    assertThat(action.get("runnerSavedSeconds").asInt()).isEqualTo(30 * 4 * 120);
    assertThat(action.get("waitSavedSeconds").asInt()).isEqualTo(-30 * 60);
    assertThat(ci.apply("too-many-jobs-ci-test")).contains("total: [4], index: [0, 1, 2, 3]");
  }

  @Test
  void smallJobsThatStartTogetherAreMerged() {
    month(
        Stream.of("a", "b", "c")
            .map(
                job ->
                    job
                        + ":\n  LINUX\n  steps: [{name: Install 100, run: npm ci}, {name: Check 20, run: npm run "
                        + job
                        + "}]\n")
            .collect(joining()));

    JsonNode action = ci.action("too-many-jobs-ci-a");

    assertThat(action.get("jobs")).hasSize(3);
    assertThat(action.get("runnerSavedSeconds").asInt()).isEqualTo(30 * 2 * 100);
  }

  private static final String GATED =
      """
    lint:
      LINUX
      steps: [{name: Lint 120, run: npx eslint .}]
    test:
      LINUX
      needs: lint
      steps: [{name: Test 1200, run: make test}]
    ship:
      LINUX
      if: github.event_name == 'push'
      needs: test
      steps: [{run: npm publish}]
    """;

  @Test
  void aNeedThatHandsNothingOverIsDroppedButTheDeploymentStillWaitsForIt() {
    month(GATED);

    assertThat(ci.action("needless-wait-ci-test").get("waitSavedSeconds").asInt())
        .isEqualTo(30 * 122);
    assertThat(ci.apply("needless-wait-ci-test"))
        .containsOnlyOnce("needs:")
        .contains("needs: [test, lint]");
  }

  @Test
  void aNeedStaysIfItHandsOverAnArtifact() {
    month(
        GATED
            .replace("eslint .}", "eslint .}, {uses: actions/upload-artifact@v4}")
            .replace("[{name: Test", "[{uses: actions/download-artifact@v4}, {name: Test"));

    assertThat(ci.ids()).noneMatch(id -> id.startsWith("needless"));
  }

  @Test
  void aCheckThatOftenFailsGoesFirstAndThenStaysThere() {
    BiPredicate<Integer, Leg> fails = (day, leg) -> day % 3 == 0 && leg.name().equals("lint");
    month(GATED.replace("  needs: lint\n", ""), fails);

    JsonNode action = ci.action("cheap-first-ci");

    assertThat(action.get("runnerSavedSeconds").asInt()).isEqualTo(10 * 1200);
    assertThat(action.get("waitSavedSeconds").asInt()).isEqualTo(10 * 1080 - 20 * 122);
    assertThat(ci.apply("cheap-first-ci")).contains("needs: [lint]");
    ci = new AuditFixture(ci.user.home());
    month(GATED, fails);
    assertThat(ci.ids()).noneMatch(id -> id.startsWith("needless") || id.startsWith("cheap"));
  }

  private static final String MATRIX =
      """
    test:
      runs-on: ${{ matrix.os }}
      strategy:
        fail-fast: false
        matrix:
          os: [ubuntu-latest, macos-latest]
      steps:
        - name: Test ${{ matrix.os == 'macos-latest' && 1200 || 300 }}
          run: make test
    """;

  @Test
  void theOtherLegsStopAtAPullRequestsFirstFailure() {
    month(MATRIX, (day, leg) -> day % 3 == 0 && leg.name().contains("ubuntu"));

    assertThat(ci.action("fail-fast-ci").get("runnerSavedSeconds").asInt())
        .isEqualTo(10 * (900 - 22));
    assertThat(ci.apply("fail-fast-ci"))
        .contains("fail-fast: ${{ github.event_name == 'pull_request' }}");
  }

  @Test
  void aDearLegLeavesPullRequestsWithItsLossesDeclaredAndOutsideTheTotal() {
    month(MATRIX, (day, leg) -> day % 3 == 0);

    JsonNode action = ci.action("legs-ci-test");

    assertThat(action.get("jobs").toString()).isEqualTo("[\"test (macos-latest)\"]");
    assertThat(action.get("runnerSavedSeconds").asInt()).isEqualTo(30 * 1200);
    assertThat(action.get("losses").findValuesAsText("kind"))
        .containsExactly("check_gone", "untested");
    assertThat(ci.json().get("runnerSavedSeconds").asInt()).isZero();
    assertThat(ci.audit("--patch", "legs-ci-test", "--format", "markdown").succeeds().out())
        .contains(
            "Evidence",
            "failed alone in 0 of 30 runs",
            "It gives up something",
            "Revert this commit");
    assertThat(ci.json("--ignore", "legs-ci-test").get("actions").findValuesAsText("id"))
        .doesNotContain("legs-ci-test");
    assertThat(ci.audit("--ignore", "legs-ci-test").succeeds().err()).doesNotContain("--ignore");
    assertThat(ci.audit("--ignore", "legs-ci-tst").succeeds().err())
        .contains("warning: --ignore:", "did you mean", "legs-ci-test");
    assertThat(ci.apply("legs-ci-test"))
        .contains(
            "os: ${{ fromJSON(github.event_name == 'pull_request' && '[\"ubuntu-latest\"]' ||");
  }

  @Test
  void aLegThatFailsAloneStays() {
    month(MATRIX, (day, leg) -> day % 10 == 0 && leg.name().contains("macos"));

    assertThat(ci.ids()).doesNotContain("legs-ci-test");
  }

  @Test
  void aSlowLegHidesNoHangOfItsSiblingAndKeepsItsOwnLimit() {
    ci.write(
        "CI",
        "on: pull_request\njobs:\n  test:\n    runs-on: ubuntu-latest\n    timeout-minutes: 120\n    strategy: {matrix: {suite: [fast, slow]}}\n    steps: [{run: make test}]\n");
    AuditFixture.daily(
        20,
        day -> {
          MadeUpRun run = ci.pullRequest(day);
          AuditFixture.job(
              run,
              "test (fast)",
              AuditFixture.at(day, 0),
              day % 5 == 0 ? 7213 : 720,
              day % 5 == 0 ? Outcome.CANCELLED : Outcome.SUCCESS);
          AuditFixture.job(run, "test (slow)", 4500);
        });

    assertThat(ci.action("hung-ci-test").get("runnerSavedSeconds").asInt()).isEqualTo(4 * 100 * 60);
    assertThat(ci.apply("hung-ci-test"))
        .contains("timeout-minutes: ${{ (matrix.suite == 'fast') && 20 || 120 }}");
  }

  private static String oneStep(String name, String step) {
    return name + ":\n  LINUX\n  steps:\n    - " + step + "\n";
  }

  @Test
  void aShortCommandInShardsIsTheSameWork() {
    ci.user.write("package.json", "{\"scripts\": {\"test\": \"jest\"}}");
    month(oneStep("unit", "{name: Test 1200, run: npm test}"));

    assertThat(ci.action("long-pole-ci-unit").get("losses")).isEmpty();
    assertThat(ci.action("long-pole-ci-unit").get("patch").asBoolean()).isTrue();
    ci.user.write("jest.config.js", "module.exports = {coverageThreshold: {global: {lines: 90}}}");
    assertThat(ci.action("long-pole-ci-unit").get("patch").asBoolean()).isFalse();
  }

  @Test
  void shardsThatAreGatheredByNameGetNoPatch() {
    month(
        """
    test:
      LINUX
      strategy: {matrix: {part: [1, 2]}}
      steps:
        - {name: Test 900, run: 'npx jest --shard=${{ matrix.part }}/2'}
        - {uses: actions/upload-artifact@v4, with: {name: 'blob-${{ matrix.part }}', path: out}}
    merge:
      needs: test
      LINUX
      steps: [{uses: actions/download-artifact@v4, with: {name: blob-1}}]
    """);

    assertThat(ci.action("long-pole-ci-test").get("patch").asBoolean()).isFalse();
  }

  @Test
  void aWaitForUnknownWorkIsNeverDroppedByAPatch() {
    month(
        oneStep("migrate", "{name: Seed 300, run: psql -f seed.sql}")
            + oneStep("api", "{name: Test 300, run: npx jest}")
            + "  needs: migrate\n");

    JsonNode action = ci.action("needless-wait-ci-api");

    assertThat(action.get("patch").asBoolean()).isFalse();
    assertThat(action.get("basis").asText()).isEqualTo("needs_race");
  }

  @Test
  void theLastNeedGoesWithItsKey() {
    month(
        oneStep("lint", "{name: Lint 300, run: npx eslint .}")
            + oneStep("api", "{name: Test 300, run: npx jest}")
            + "  needs:\n    - lint\n");

    assertThat(ci.apply("needless-wait-ci-api"))
        .doesNotContain("needs", "- lint")
        .endsWith("npx jest}\n");
  }

  @ParameterizedTest
  @CsvSource({"uses: acme/build-and-inspect@v2, false", "run: npx tsc, true"})
  void anUnknownActionMayHandOverAnArtifact(String work, boolean needless) {
    month(
        oneStep("build", "{name: Package 300, " + work + "}")
            + oneStep("test", "{uses: actions/download-artifact@v4}")
            + "    - {name: Test 300, run: npx jest}\n  needs: build\n");

    assertThat(ci.ids().contains("needless-wait-ci-test")).isEqualTo(needless);
  }
}
