package furlong.forecast;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.audit.AuditFixture;
import furlong.audit.example.MadeUpRun;
import furlong.model.Outcome;
import furlong.testing.Cli;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code forecast} says of an edit to the workflows: its figures, its losses and its gate. */
class EditForecastTest {
  private static final String CI =
      """
    on:
      push: {branches: [main], tags: ['v*']}
      pull_request:
    jobs:
      build:
        runs-on: ubuntu-latest
        steps:
          - {name: Compile 110, run: make build}
          - {name: Store, uses: actions/upload-artifact@v4, with: {name: app}}
      test:
        needs: build
        runs-on: ubuntu-latest
        strategy: {matrix: {shard: [1, 2]}}
        steps:
          - {name: Checkout 60, uses: actions/checkout@v4}
          - {name: Test 1200, run: 'npx jest --shard=${{ matrix.shard }}/${{ strategy.job-total }}'}
      lint:
        runs-on: ubuntu-latest
        steps:
          - {name: Lint 60, run: npx eslint .}
      release:
        if: startsWith(github.ref, 'refs/tags/')
        needs: [build]
        runs-on: ubuntu-latest
        steps:
          - {uses: actions/download-artifact@v4, with: {name: app}}
          - run: npm publish
    """;

  private AuditFixture ci;

  /**
   * Ten pull requests, in one of which only the lint fails. A run takes 2,700 s, and lasts 1,384.
   */
  @BeforeEach
  void start(@TempDir Path home) {
    ci = new AuditFixture(home);
    ci.write("CI", CI);
    ci.user.git("init", "--quiet", "--initial-branch=main");
    ci.user.git("add", ".");
    ci.user.git("commit", "--quiet", "--message=Start");
    AuditFixture.daily(
        10,
        day ->
            ci.play(
                ci.pullRequest(day),
                leg -> day == 4 && leg.name().equals("lint") ? Outcome.FAILURE : Outcome.SUCCESS));
  }

  private Cli.Result forecast(String... arguments) {
    return ci.furlong(
        "forecast",
        Stream.concat(Stream.of("--refs", "HEAD,."), Stream.of(arguments)).toArray(String[]::new));
  }

  private void edit(String from, String to) {
    assertThat(CI).contains(from);
    ci.write("CI", CI.replace(from, to));
  }

  private JsonNode change(String from, String to) {
    edit(from, to);
    return forecast("--format", "json").succeeds().json().get("change");
  }

  @Test
  void aDroppedNeedShortensTheRunAndCostsNothing() {
    JsonNode change = change("    needs: build\n", "");

    assertThat(change.get("basis").asText()).isEqualTo("replayed");
    assertThat(change.at("/workflows/0/before/medianRunSeconds").asInt()).isEqualTo(1384);
    assertThat(change.at("/workflows/0/after/medianRunSeconds").asInt()).isEqualTo(1262);
    assertThat(change.at("/workflows/0/after/runnerSeconds").asInt()).isEqualTo(27_000);
    assertThat(change.get("losses")).isEmpty();
    forecast("--fail-if", "worse").succeeds();
  }

  @Test
  void shardsShareTheWorkAndEachPaysItsSetUp() {
    JsonNode change = change("[1, 2]", "[1, 2, 3, 4]");

    assertThat(change.get("basis").asText()).isEqualTo("estimated");
    assertThat(change.at("/workflows/0/after/runnerSeconds").asInt())
        .isEqualTo(27_000 + 10 * 2 * 60);
    assertThat(change.at("/workflows/0/after/medianRunSeconds").asInt()).isEqualTo(1384 - 600);
    assertThat(change.at("/workflows/0/after/medianRunSecondsHigh").asInt()).isGreaterThan(784);
    assertThat(change.get("losses")).isEmpty();
  }

  @Test
  void aJobThatIsShardedMayLeaveItsNameToOneThatReportsForTheShards() {
    JsonNode change =
        change(
            "  lint:\n",
            "  lint:\n    needs: parts\n    if: always()\n    runs-on: ubuntu-latest\n    steps: [{run: 'test ${{ needs.parts.result }} = success'}]\n  parts:\n    strategy: {matrix: {part: [1, 2]}}\n");

    assertThat(change.get("losses")).isEmpty();
    assertThat(change.at("/workflows/0/after/runnerSeconds").asInt()).isBetween(27_000, 27_100);
  }

  @Test
  void aFurtherVersionRepeatsTheWorkAndFailsTheGate() {
    JsonNode change = change("{shard: [1, 2]}", "{shard: [1, 2], node: [22, 24]}");

    assertThat(change.at("/workflows/0/after/runnerSeconds").asInt())
        .isEqualTo(27_000 + 10 * 2 * 1260);
    assertThat(forecast("--fail-if", "worse").exits(1).out()).contains("The bill rises by");
  }

  @Test
  void aMatrixThatTheRunComputesKeepsItsLegsAndIsUnknown() {
    JsonNode change = change("[1, 2]", "'${{ fromJSON(needs.build.outputs.shards) }}'");

    assertThat(change.at("/workflows/0/after/runnerSeconds").asInt()).isEqualTo(27_000);
    assertThat(change.get("unknown").toString()).contains("only the run can tell the legs of test");
    assertThat(change.get("losses")).isEmpty();
  }

  @Test
  void aStepWithoutHistoryIsUnknownAndNeverPassesTheGate() {
    JsonNode change =
        change(
            "      - {name: Lint 60",
            "      - {name: Image, run: docker build .}\n      - {name: Lint 60");

    assertThat(change.get("unknown").toString()).contains("Image", "has no history");
    forecast("--fail-if", "worse").exits(2);
  }

  @Test
  void aRenamedJobKeepsItsTimeAndLosesOnlyItsCheck() {
    JsonNode change = change("  lint:", "  style:");

    assertThat(change.at("/workflows/0/after/runnerSeconds").asInt()).isEqualTo(27_000);
    assertThat(change.get("losses").findValuesAsText("kind")).containsExactly("check_gone");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
    "  lint:"                  | "  lint:\\n    if: false"                | untested
    run: npx eslint .          | run: npx eslint ., continue-on-error: true | missed_failure
    "  pull_request:"          | "  pull_request: {types: [opened]}"     | check_gone
    ", tags: ['v*']"           | ""                                      | publishing_stopped
    jobs:                      | "concurrency: {group: ci, cancel-in-progress: true}\\njobs:" | wrongly_cancelled
    "    needs: build"         | "    needs: build\\n    timeout-minutes: 15" | killed
    run: npx eslint .          | "run: npx eslint . || true" | missed_failure
    "    needs: [build]"       | "    needs: [build]\\n    timeout_minutes: 5" | cannot_run
    "{name: Lint 60,"          | "{timeout-minutes: 0, name: Lint 60," | killed
    "/${{ strategy.job-total }}" | /3                                  | untested
    "- run: npm publish"       | "- {run: npm publish, if: github.ref == 'v1'}" | publishing_stopped
    "if: startsWith("          | "if: always() && startsWith("         | missed_failure
    "    needs: [build]"       | "    needs: [lint]"                     | cannot_run
    """)
  void eachKindOfLossIsFoundAndFailsTheGate(String from, String to, String kind) {
    assertThat(change(from, to.replace("\\n", "\n")).get("losses").findValuesAsText("kind"))
        .contains(kind);
    forecast("--fail-if", "worse").exits(1);
  }

  @Test
  void stepsThatMoveIntoAnActionOrAVariableAreTheSameSteps() {
    ci.user.write(
        "lint/action.yml",
        "runs:\n  using: composite\n  steps: [{shell: bash, run: $CHECK, env: {CHECK: npx eslint .}}]\n");

    JsonNode change =
        change(
            "- {name: Lint 60, run: npx eslint .}",
            "- uses: actions/checkout@v4\n      - uses: ./lint");

    assertThat(change.get("losses")).isEmpty();
    assertThat(change.get("unknown")).isEmpty();
  }

  @Test
  void aCheckoutThatIsTakenAwayCannotBeJudged() {
    edit("      - {name: Checkout 60, uses: actions/checkout@v4}\n", "");

    assertThat(forecast("--fail-if", "worse").exits(2).out()).contains("which its work may need");
  }

  @Test
  void aRunWhoseFirstAttemptIsMissingIsNotMadeUp() {
    ci.write("Other", CI);
    ci.user.git("add", ".");
    ci.user.git("commit", "--quiet", "--message=Other");
    MadeUpRun again = ci.run("Other", "pull_request", "topic-1", 1, AuditFixture.at(1, 0));
    again.facts.attempt(2);
    ci.play(again);
    ci.write("Other", CI + "# A comment.\n");

    assertThat(change("jobs:", "jobs: # A comment.").get("monthlyRunnerSecondsSaved").asInt())
        .isZero();
  }

  @Test
  void aPatchGivesWhatItsCommitDoes() {
    JsonNode ofRefs = change("    needs: build\n", "");
    ci.user.write("../edit.patch", ci.user.exec("git", "diff").out().replace("\n", "\r\n"));
    ci.user.git("checkout", "--quiet", ".");

    assertThat(
            ci.furlong("forecast", "--patch", "../edit.patch", "--format", "json")
                .succeeds()
                .json()
                .get("change"))
        .isEqualTo(ofRefs);
  }

  @Test
  void aPathFilterIsAppliedToWhatEachPushChanged() {
    for (String file : List.of("src/a.js", "docs/a.md", "docs/b.md", "src/b.js")) {
      ci.user.write(file, "text");
      ci.user.git("add", ".");
      ci.user.git("commit", "--quiet", "--message=Change");
      MadeUpRun run =
          ci.run(
              "push",
              "main",
              0,
              AuditFixture.at(
                  20 + Integer.parseInt(ci.user.git("rev-list", "--count", "HEAD").strip()), 0));
      run.facts.commit(ci.user.git("rev-parse", "HEAD").strip());
      ci.play(run);
    }

    JsonNode runs = change("push: {", "push: {paths-ignore: ['docs/**'], ").at("/workflows/0");

    assertThat(runs.at("/before/runs").asInt() - runs.at("/after/runs").asInt()).isEqualTo(2);
  }

  @Test
  void aBrokenEditIsRefusedWithItsLine() {
    edit("needs: build\n", "needs: biuld\n");

    forecast().refuses("ci.yml:12", "biuld", "after the edit");
  }

  /**
   * Whatever the graph and however its runs went, an edit that changes no meaning predicts them.
   */
  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
  void anEditOfCommentsPredictsExactlyTheHistory(long seed) {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder("on: [push, pull_request]\n");
    text.append(
            random.nextBoolean()
                ? "concurrency: {group: '${{ github.ref }}', cancel-in-progress: true}\n"
                : "")
        .append("jobs:\n");
    ci.write(
        "Called",
        "on: workflow_call\njobs:\n  a: {runs-on: x, steps: [{name: A 70, run: make}]}\n  b: {needs: a, runs-on: x, steps: [{name: B 9, run: make b}]}\n");
    for (int job = 0; job < 6; job++) {
      text.append("  j")
          .append(job)
          .append(":\n    needs: ")
          .append(
              IntStream.range(0, job)
                  .filter(need -> random.nextInt(3) == 0)
                  .mapToObj(need -> "j" + need)
                  .toList())
          .append('\n');
      for (String key :
          List.of("if: always()", "strategy: {max-parallel: 1, matrix: {n: [1, 2, 3]}}")) {
        text.append(random.nextInt(3) == 0 ? "    " + key + "\n" : "");
      }
      text.append(
          random.nextInt(4) == 0
              ? "    uses: ./.github/workflows/called.yml\n"
              : "    runs-on: ubuntu-latest\n    timeout-minutes: 9\n    steps: [{name: Work "
                  + random.nextInt(900)
                  + ", run: make test}]\n");
    }
    ci.write("Random", text.toString());
    ci.user.git("add", ".");
    ci.user.git("commit", "--quiet", "--message=Random");
    for (int i = 0; i < 20; i++) {
      MadeUpRun run =
          ci.run(
              "Random",
              random.nextBoolean() ? "push" : "pull_request",
              "topic-" + random.nextInt(3),
              100 + i,
              AuditFixture.at(12, 300L * i));
      ci.play(
          run,
          leg ->
              List.of(Outcome.FAILURE, Outcome.CANCELLED, Outcome.SUCCESS)
                  .get(Math.min(2, random.nextInt(12))));
    }
    ci.write("Random", text.toString().replace("\n  j", "\n\n  # A comment.\n  j"));

    JsonNode change =
        forecast("--format", "json", "--fail-if", "worse", "--margin", "0%")
            .succeeds()
            .json()
            .get("change");

    assertThat(change.get("basis").asText()).isEqualTo("replayed");
    assertThat(change.at("/workflows/0/before/runs").asInt()).isEqualTo(20);
    assertThat(change.at("/workflows/0/after")).isEqualTo(change.at("/workflows/0/before"));
    assertThat(change.get("monthlySaving").decimalValue()).isZero();
  }

  @Test
  void anotherInputOfAnActionIsListedAsAssumed() {
    edit("uses: actions/checkout@v4}", "uses: actions/checkout@v4, with: {fetch-depth: 0}}");

    assertThat(forecast().succeeds().out()).contains("has changed, and is taken to last");
  }
}
