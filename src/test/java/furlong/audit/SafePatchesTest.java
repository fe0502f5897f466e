package furlong.audit;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.model.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A patch is offered only if the replay finds no loss in it, and a saving is shown either way. */
class SafePatchesTest {
  private static final String TEST =
      "  test:\n    runs-on: ubuntu-latest\n    steps: [{name: Test 900, run: make test}]\n";

  private AuditFixture ci;

  @BeforeEach
  void start(@TempDir Path home) {
    ci = new AuditFixture(home);
    ci.user.git("init", "--quiet");
  }

  /** Twenty pull requests, each with a second push after a minute. */
  private void pushTwice(String... events) {
    for (String event : events) {
      AuditFixture.daily(
          20,
          day -> {
            ci.play(ci.run(event, "topic-" + day, day, AuditFixture.at(day, 0)));
            ci.play(ci.run(event, "topic-" + day, 100 + day, AuditFixture.at(day, 60)));
          });
    }
  }

  private String whyHeldBack(String id) {
    assertThat(ci.action(id).get("monthlySaving").decimalValue()).isPositive();
    ci.audit("--patch", id).refuses("has no patch");
    return ci.json()
        .get("heldBack")
        .valueStream()
        .filter(held -> held.get("id").asText().equals(id))
        .findFirst()
        .orElseThrow()
        .get("why")
        .asText();
  }

  @Test
  void aGroupIsTheFilesOwnAndTakesInNoOtherEvent() {
    ci.write(
        "CI",
        "on: [pull_request, pull_request_target]\njobs:\n  call:\n    uses: ./.github/workflows/called.yml\n");
    ci.write(
        "Called",
        "on: workflow_call\nconcurrency: ${{ github.workflow }}-${{ github.event.pull_request.number }}-${{ github.run_id }}\njobs:\n"
            + TEST);
    pushTwice("pull_request");

    assertThat(ci.apply("superseded-ci"))
        .contains("group: ci-yml-${{ github.event_name == 'pull_request' &&");
  }

  @Test
  void aGroupThatNamesTheCommitCancelsNothingAndIsReplaced() {
    ci.write(
        "CI",
        "on: pull_request\nconcurrency:\n  group: ${{ github.sha }}\n  cancel-in-progress: true\njobs:\n"
            + TEST);
    pushTwice("pull_request");

    assertThat(ci.apply("superseded-ci")).doesNotContain("github.sha");
  }

  @Test
  void aJobThatAlwaysRunsIsNotSaved() {
    ci.write("CI", "on: pull_request\njobs:\n" + TEST + "    if: always()\n");
    pushTwice("pull_request");

    assertThat(ci.ids()).doesNotContain("superseded-ci");
  }

  @ParameterizedTest
  @CsvSource({
    "docker push shop, true",
    "dotnet publish -c Release, false",
    "cmake -DPUBLISH=OFF ., false"
  })
  void onlyAStepThatPublishesHoldsACancellationBack(String command, boolean publishes) {
    ci.write("CI", "on: pull_request\njobs:\n" + TEST.replace("}]", "}, {run: " + command + "}]"));
    pushTwice("pull_request");

    if (publishes) {
      assertThat(whyHeldBack("superseded-ci")).contains("ci.yml:6 publishes, with docker push");
      assertThat(ci.json().get("monthlySaving").decimalValue()).isZero();
    } else {
      assertThat(ci.apply("superseded-ci")).contains("cancel-in-progress");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"types: [opened, synchronize], branches: [main]", "types: [opened]"})
  void pushesAreNotNarrowedWherePullRequestsAreFiltered(String filter) {
    ci.write("CI", "on: {push: {}, pull_request: {}}\njobs:\n" + TEST);
    pushTwice("push", "pull_request");
    ci.play(ci.run("push", "main", 500, AuditFixture.at(25, 0)));
    ci.write("CI", "on:\n  push:\n  pull_request: {" + filter + "}\njobs:\n" + TEST);

    assertThat(whyHeldBack("duplicate-ci")).contains("would not report on a pull request");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "if: github.event_name == 'push'",
        "env: {FULL: \"${{ github.event_name == 'push' }}\"}"
      })
  void pushesAreNotNarrowedWhereTheyTestMore(String key) {
    ci.write(
        "CI",
        "on: [push, pull_request]\njobs:\n"
            + TEST.replace("}]", "}, {run: make e2e, " + key + "}]"));
    pushTwice("push", "pull_request");
    ci.play(ci.run("push", "main", 500, AuditFixture.at(25, 0)));

    assertThat(whyHeldBack("duplicate-ci")).contains("may no longer run the step");
  }

  @Test
  void aBotsBranchesAndABranchThatDeploysKeepTheirPushes() {
    ci.write(
        "CI",
        "on: [push, pull_request]\njobs:\n"
            + TEST
            + "  ship:\n    if: github.ref == 'refs/heads/staging'\n    runs-on: x\n    steps: [{run: npm publish}]\n");
    pushTwice("push", "pull_request");
    ci.play(ci.run("push", "main", 500, AuditFixture.at(25, 0)));
    ci.play(ci.run("push", "renovate/jest", 501, AuditFixture.at(25, 0)));

    assertThat(ci.apply("duplicate-ci"))
        .contains("branches: [main, staging, 'renovate/**', 'gh-readonly-queue/**']");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "test -z \"$(gofmt -l .)\"",
        "cargo fmt --check",
        "mvn -q validate",
        "docker run lint"
      })
  void aJobMovesToASlimRunnerOnlyIfItsToolsAreKnownToBeThere(String command) {
    ci.write(
        "CI",
        "on: pull_request\njobs:\n  style:\n    runs-on: ubuntu-latest\n    steps:\n      - run: "
            + command
            + "\n");
    IntStream.range(0, 100)
        .forEach(
            i -> ci.play(ci.run("pull_request", "topic-" + i, i, AuditFixture.at(1, 600L * i))));

    assertThat(whyHeldBack("rounding-ci")).contains("not known to work on ubuntu-slim");
  }

  @Test
  void aWorkflowThatIsGoneGetsNoAction() throws IOException {
    ci.write("CI", "on: pull_request\njobs:\n" + TEST);
    pushTwice("pull_request");
    ci.write("Other", "on: push\njobs:\n" + TEST.replace("test", "other"));
    Files.delete(ci.user.path(".github/workflows/ci.yml"));

    assertThat(ci.ids()).isEmpty();
  }

  @Test
  void twoActionsThatTogetherLoseATestAreNotBothInTheTotal() {
    ci.write(
        "CI",
        """
        on: [push, pull_request]
        jobs:
          test:
            runs-on: ubuntu-latest
            strategy: {fail-fast: false, matrix: {length: [100, 3000]}}
            steps: [{name: 'Test ${{ matrix.length }}', run: 'make test N=${{ matrix.length }}'}]
        """);
    AuditFixture.daily(
        20,
        day -> {
          for (String event : List.of("push", "pull_request")) {
            ci.play(
                ci.run(event, "topic-" + day, day, AuditFixture.at(day, 0)),
                leg ->
                    day % 2 == 0 && leg.name().contains("100") ? Outcome.FAILURE : Outcome.SUCCESS);
          }
          ci.play(ci.run("push", "main", 100 + day, AuditFixture.at(day, 9000)));
        });

    assertThat(ci.action("duplicate-ci").get("losses")).isEmpty();
    assertThat(ci.action("fail-fast-ci").get("reason").asText()).contains("loses nothing alone");
    assertThat(ci.json().get("monthlySaving"))
        .isEqualTo(ci.action("duplicate-ci").get("monthlySaving"));
  }
}
