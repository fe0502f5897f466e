package furlong.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The kinds of action that look at steps. Each history is 30 pull requests in 30 days. */
class StepActionsTest {
  private AuditFixture ci;

  @BeforeEach
  void start(@TempDir Path home) {
    ci = new AuditFixture(home);
    ci.user.git("init", "--quiet");
  }

  private void month(String jobs) {
    ci.write(
        "CI",
        "on: pull_request\njobs:\n" + jobs.replace("LINUX", "runs-on: ubuntu-latest").indent(2));
    AuditFixture.daily(30, day -> ci.play(ci.pullRequest(day)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    uncached-ci-cargo    | Cargo.lock        | actions/checkout@v4           | run: cargo test               | target                        | 480
    uncached-ci-go       | go.sum            | actions/setup-go@v2           | run: go test ./...            | ~/.cache/go-build             | 360
    uncached-ci-gradle   | build.gradle      | actions/setup-java@v4         | run: ./gradlew build          | cache: gradle                 | 360
    uncached-ci-maven    | pom.xml           | actions/setup-java@v4         | run: mvn verify               | cache: maven                  | 180
    uncached-ci-docker   | Dockerfile        | docker/setup-buildx-action@v3 | uses: docker/build-push-action@v6 | cache-to: type=gha,mode=max | 480
    uncached-ci-browsers | package-lock.json | actions/checkout@v4           | run: npx playwright install   | ~/.cache/ms-playwright        | 420
    serial-ci-pytest     | requirements.txt  | actions/checkout@v4           | run: pip install -r requirements.txt && pytest | PYTEST_ADDOPTS: -n auto       | 300
    serial-ci-ctest      | CMakeLists.txt    | actions/checkout@v4           | run: ctest                    | CTEST_PARALLEL_LEVEL: 4       | 300
    """)
  void aToolsChangeIsAnUpperBoundWithItsRaceUntilItIsMade(
      String id, String file, String setUp, String work, String patched, int seconds) {
    ci.user.write(file, "pytest-xdist");
    month(
        "test:\n  LINUX\n  steps:\n    - uses: actions/checkout@v4\n    - uses: "
            + setUp
            + "\n    - name: Work 600\n      "
            + work
            + "\n");

    JsonNode action = ci.action(id);

    assertThat(action.get("basis").asText()).isEqualTo("needs_race");
    // A new cache step is taken to last 5 s.
    assertThat(action.get("runnerSavedSeconds").asInt())
        .isBetween(30 * (seconds - 5), 30 * seconds);
    assertThat(action.get("race").asText())
        .endsWith("furlong race ci.yml --patch " + id + ".patch");
    assertThat(ci.apply(id)).contains(patched);
    assertThat(ci.ids()).doesNotContain(id);
  }

  @Test
  void aToolIsFoundBehindAPackageScriptAndInItsOwnConfiguration() {
    ci.user.write("package.json", "{\"scripts\": {\"test\": \"vitest run\"}}");
    month("test:\n  LINUX\n  steps: [{name: Test 600, run: npm test}]\n");
    assertThat(ci.ids()).isEmpty();

    ci.user.write("vitest.config.ts", "export default { test: { fileParallelism: false } }");

    assertThat(ci.action("serial-ci-vitest").get("patch").asBoolean()).isFalse();
  }

  @Test
  void aBuildAndALintAreRepeatedButATestOnEachVersionIsNot() {
    month(
        """
    build:
      LINUX
      steps: [{name: Build 300, run: npm run build}]
    e2e:
      LINUX
      steps: [{name: Build 300, run: npm run build}, {name: Browser 100, run: npx cypress run}]
    test:
      LINUX
      strategy: {matrix: {node: [20, 22, 24]}}
      steps:
        - {uses: actions/setup-node@v4, with: {node-version: '${{ matrix.node }}'}}
        - {name: Lint 90, run: npx eslint .}
        - {name: Test 100, run: npm test}
    """);

    assertThat(ci.ids())
        .filteredOn(id -> id.startsWith("repeated"))
        .containsExactlyInAnyOrder("repeated-ci-build-300", "repeated-ci-lint-90");
    assertThat(ci.action("repeated-ci-build-300").get("jobs").toString()).isEqualTo("[\"e2e\"]");
    assertThat(ci.action("repeated-ci-lint-90").get("runnerSavedSeconds").asInt())
        .isEqualTo(30 * 2 * 90);
  }

  @Test
  void aPluginThatNoStepInstallsGetsNoPatch() {
    ci.user.write("pyproject.toml", "pytest-xdist");
    month("test:\n  LINUX\n  steps: [{name: Work 600, run: pytest}]\n");

    assertThat(ci.action("serial-ci-pytest").get("patch").asBoolean()).isFalse();
  }

  @Test
  void aStepThatEachVersionRepeatsIsOneActionAndItsRaceKeepsThePrices() {
    month(
        """
    test:
      LINUX
      strategy: {matrix: {db: [a, b], node: [20, 22]}}
      steps:
        - {uses: actions/setup-node@v4, with: {node-version: '${{ matrix.node }}'}}
        - {name: Test 300, run: npx jest}
    """);

    assertThat(ci.ids()).filteredOn(id -> id.startsWith("repeated")).hasSize(1);
    assertThat(ci.audit("--price", "ubuntu-latest=0.01").out())
        .contains(
            "2 times in CI, and not 4 times", "furlong race ci.yml --price ubuntu-latest=0.01");
  }
}
