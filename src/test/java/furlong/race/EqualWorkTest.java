package furlong.race;

import static furlong.race.Shop.copy;
import static furlong.race.Shop.keys;
import static furlong.race.Shop.parse;
import static furlong.race.Shop.untagged;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.testing.Cli;
import furlong.workflow.JobGraph;
import furlong.workflow.Scope;
import furlong.workflow.WorkflowFile;
import furlong.workflow.Workflows;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every arm does the whole of the same work, on a runner where it can run. */
class EqualWorkTest {
  private static final String ARM = "ubuntu-24.04-arm";

  /**
   * A step, then what the copy has. KEY stands for the arm's prefix, FILES for the lines that name
   * its key file, LEG for a leg's name and LEGS for the lines that name a leg's key file.
   */
  private static final String STEPS =
      """
      {uses: actions/cache@v4, with: {key: a-1, restore-keys: "a-\\n  ${{ vars.A ||\\n 'b' }}\\n"}} => {uses: actions/cache@v4, with: {key: "KEYa-1", restore-keys: "KEYa-\\n  KEY${{ vars.A ||\\n 'b' }}\\n"}}
      {uses: actions/cache/restore@v4, with: {path: elsewhere, key: a}} => {uses: actions/cache@v4, with: {path: elsewhere, key: "KEYa"}}
      {uses: buildjet/cache/save@v4, with: {key: "${{ steps.r.outputs.cache-primary-key }}"}} => same
      uses: actions/setup-go@v6 => {uses: actions/setup-go@v6, with: {cache-dependency-path: "go.mod\\ngo.sum\\nFILES\\nLEGS"}}
      {uses: actions/setup-go@v6, with: {cache: false}} => same
      uses: actions/setup-node@v4 => same
      {uses: actions/setup-java@v5, with: {cache: gradle, cache-dependency-path: app/x}} => {uses: actions/setup-java@v5, with: {cache: gradle, cache-dependency-path: "app/x\\nFILES\\nLEGS"}}
      {uses: actions/setup-node@v6, with: {cache: npm, cache-dependency-path: x}} => {uses: actions/setup-node@v6, with: {cache: npm, cache-dependency-path: "x\\nFILES"}}
      {uses: actions/cache@v4, with: {path: ~/.cache/go-build, key: "${{ runner.arch }}"}} => {uses: actions/cache@v4, with: {path: ~/.cache/go-build, key: "KEY${{ runner.arch }}-LEG", restore-keys: "KEY${{ runner.arch }}"}}
      {uses: Swatinem/rust-cache@v2, with: {cache-workspace-crates: true}} => {uses: Swatinem/rust-cache@v2, with: {cache-workspace-crates: false, prefix-key: "TAG-LEG"}}
      {uses: Swatinem/rust-cache@v2, with: {shared-key: all}} => {uses: Swatinem/rust-cache@v2, with: {shared-key: all, prefix-key: TAG}}
      {uses: astral-sh/setup-uv@v7, with: {cache-suffix: a}} => {uses: astral-sh/setup-uv@v7, with: {cache-suffix: "TAG-a-LEG"}}
      uses: golangci/golangci-lint-action@v9 => {uses: golangci/golangci-lint-action@v9, with: {skip-cache: true}}
      {uses: docker/build-push-action@v6, with: {cache-from: "shop:cache\\ntype=gha,scope=a"}} => {uses: docker/build-push-action@v6, with: {cache-from: "type=gha,scope=TAG-a"}}
      run: docker buildx build --cache-from shop:cache --cache-to type=gha . => run: docker buildx build --cache-to type=gha,scope=TAG .
      {run: make test, env: {GOFLAGS: -race, TURBO_FORCE: false}} => {run: make test, env: {GOFLAGS: -race -count=1, TURBO_FORCE: 'true'}}
      run: ./gradlew check --build-cache => run: ./gradlew check --no-build-cache
      run: npx eslint --cache --cache-location c . => run: npx eslint --no-cache --cache-location c .
      run: bazel test //... => run: bazel test --nocache_test_results //...
      run: npx nx affected -t test --base=$(git merge-base a b) --head HEAD && ls => run: npx nx run-many -t test && ls
      run: nx affected:lint --base=${{ vars.BASE }} => run: nx run-many -t lint
      run: turbo run test --affected => run: turbo run test
      run: turbo test --filter='...[origin/main]' --filter=web...[HEAD^1] => run: turbo test --filter=web
      run: pnpm --filter "...[origin/main]" test => run: pnpm --recursive test
      run: lerna run test --since origin/main --stream => run: lerna run test --stream
      run: npm test -- --changedSince=main --ci => run: npm test -- --ci
      run: vitest run --changed --coverage => run: vitest run --coverage
      run: git log --since yesterday => same
      run: git fetch origin pull/${{ github.event.number }}/head:pr => run: git fetch origin refs/heads/BRANCH:pr
      run: git fetch origin "+refs/pull/$PR/merge" => run: git fetch origin "+refs/heads/BRANCH"
      """;

  @TempDir private Path home;

  @Test
  void eachCacheIsTheArmsOwnAndEachCommandDoesAllOfItsWork() {
    List<String[]> cases = Shop.table(STEPS);
    StringBuilder jobs = new StringBuilder();
    cases.forEach(
        each ->
            jobs.append(
                "  j"
                    + cases.indexOf(each)
                    + ":\n    runs-on: ubuntu-latest\n    steps:\n      - "
                    + each[0]
                    + "\n"));

    JsonNode plan = plan(jobs.toString()).json();

    String file = ".github/furlong-cache-key.yml";
    String legFile = ".github/furlong-cache-keys/LEG.yml";
    SoftAssertions.assertSoftly(
        softly -> {
          for (String[] each : cases) {
            String expected =
                (each[1].equals("same") ? each[0] : each[1])
                    .replace("KEY", "TAG-${{ runner.arch }}-")
                    .replace("FILES", file + "\\n*/" + file)
                    .replace("LEGS", legFile + "\\n*/" + legFile)
                    .replace("LEG", "${{ github.job }}-${{ strategy.job-index }}")
                    .replace("BRANCH", plan.at("/copies/1/branch").asText());
            softly
                .assertThat(
                    untagged(plan).at("/jobs/j" + cases.indexOf(each) + "/steps/0").toString())
                .as(each[0])
                .isEqualTo(parse(expected).toString());
          }
        });
    assertThat(copy(plan).at("/env/GOFLAGS").asText()).isEqualTo("-count=1");
    assertThat(plan.findValuesAsText(file)).hasSize(2).doesNotHaveDuplicates();
    assertThat(plan.path("notes").toString())
        .contains("Before a real move to " + ARM, "ci.yml:6, .github/workflows/ci.yml:10.");
  }

  @Test
  void legsThatWouldShareACacheOfCompiledCodeEachGetAKeyFile() {
    JsonNode files =
        plan("""
          lint: {runs-on: ubuntu-latest, steps: [{uses: actions/setup-go@v6}, {run: go vet}]}
          test: {runs-on: ubuntu-latest, strategy: {matrix: {flags: ['', -race]}}, steps: [{uses: actions/setup-go@v6}, {run: 'go test ${{ matrix.flags }}'}]}
          web: {runs-on: ubuntu-latest, steps: [{uses: actions/setup-node@v6}, {run: npm test}]}
        """)
            .json()
            .at("/copies/1/workflows");

    assertThat(keys(files))
        .filteredOn(path -> path.startsWith(".github/furlong-cache-keys/"))
        .map(path -> path.replaceFirst(".*/", "") + " " + files.path(path).asText().strip())
        .containsExactlyInAnyOrder(
            "lint-0.yml key: lint-0", "test-0.yml key: test-0", "test-1.yml key: test-1");
  }

  @Test
  void testsThatDependOnTheArchitectureStayUnlessNamed() {
    Shop shop =
        shop(
            """
          made: {runs-on: ubuntu-latest, steps: [{run: make test}]}
          scripted: {runs-on: ubuntu-latest, steps: [{run: ./ci/tests.sh}]}
          guarded: {runs-on: ubuntu-latest, steps: [{if: runner.arch == 'X64', run: pytest}]}
          inline: {runs-on: ubuntu-latest, steps: [{run: 'if [ $(uname -m) = x86_64 ]; then pytest; fi'}]}
          android: {runs-on: ubuntu-latest, steps: [{run: ./gradlew check}]}
          installs: {runs-on: ubuntu-latest, steps: [{run: sh ci/install.sh}, {if: runner.arch == 'X64', run: echo hello}, {run: pytest}]}
        """);
    shop.user.write("settings.gradle", "\nif (System.getenv('ANDROID_HOME')) include 'app'\n");
    shop.user.write("Makefile", "include common.mk\n");
    shop.user.write("common.mk", "# Flags\nifeq ($(GOHOSTARCH),amd64)\n  flags := -race\nendif\n");
    shop.user.write("ci/tests.sh", "pytest\nif [ $ARCH != arm64 ]; then\n  pytest slow\nfi\n");
    shop.user.write(
        "ci/install.sh", "if [ $ARCH = arm64 ]; then\n  test -f a || file=b\nfi\npytest\n");

    Cli.Result result = shop.commit().dryRun("ci", "--arms", ARM).succeeds();

    assertThat(copy(result.json()).findValuesAsText("runs-on"))
        .containsExactly(Shop.TODAY, Shop.TODAY, Shop.TODAY, Shop.TODAY, Shop.TODAY, ARM);
    assertThat(result.err())
        .contains(
            "to judge by common.mk:2; --job made races it",
            "to judge by ci/tests.sh:2",
            "to judge by settings.gradle:2");
    assertThat(shop.dryRun("ci", "--arms", ARM, "--job", "made").succeeds().err())
        .contains("WARNING: job made may run other tests");
    assertThat(copy(shop.dryRun("ci").succeeds().json()).findValuesAsText("runs-on"))
        .containsOnly(Shop.OTHER);
  }

  @Test
  void sourceWhoseTestsDependOnTheArchitectureIsNamed() {
    Shop shop = shop("  test: {runs-on: ubuntu-latest, steps: [{run: go test ./...}]}\n");
    shop.user.write("sum/sum_amd64_test.go", "func TestSum(t *testing.T) {}\n");
    shop.user.write(
        "tests/test_simd.py", "@skipif(platform.machine() == X)\ndef test_add(): ...\n");
    shop.user.write("sum/sum_amd64.go", "//go:build amd64\nfunc Sum() {}\n");
    shop.user.write("sum/sum_test.go", "func TestPlain(t *testing.T) {}\n");
    shop.user.write("vendor/x/x_arm64_test.go", "func TestOther(t *testing.T) {}\n");

    assertThat(shop.commit().dryRun("ci", "--arms", ARM).succeeds().err())
        .contains(
            "2 files that may depend on the architecture: sum/sum_amd64_test.go",
            "tests/test_simd.py");
    assertThat(shop.dryRun("ci").succeeds().err()).doesNotContain("the same tests");
  }

  @Test
  void thePlanNamesTheSecretToPassAndDoesNotMaskThatName() {
    assertThat(
            plan("  test: {runs-on: ubuntu-latest, steps: [{run: make test, env: {A: '${{ secrets.TURBO_TOKEN }}'}}]}\n")
                .err())
        .contains("--secret TURBO_TOKEN would pass it");
  }

  @Test
  void workThatARoundWouldNotDoOnItsRunnerIsLeftOutUnlessNamed() {
    String jobs =
        """
          test: {runs-on: ubuntu-latest, steps: [{run: npx nx-cloud start-ci-run --distribute-on=3}, {run: npx nx affected -t test}]}
          unit: {runs-on: ubuntu-latest, steps: [{run: 'npm run test:affected'}]}
        """;

    Shop shop = shop(jobs);

    shop.dryRun("ci")
        .refuses(
            "test hands its work to other machines, with start-ci-run",
            "unit works only on changed files");
    assertThat(shop.dryRun("ci", "--job", "test").succeeds().err())
        .contains("WARNING: job test hands its work");
  }

  @Test
  void aFilterOrACacheInAScriptThatNoCopyEditsLeavesItsJobOut() {
    Shop shop =
        shop(
            """
          filtered: {runs-on: ubuntu-latest, steps: [{run: 'pnpm run test:pr'}]}
          cached: {runs-on: ubuntu-latest, steps: [{run: make check}]}
          whole: {runs-on: ubuntu-latest, steps: [{run: make test}]}
        """);
    shop.user.write("package.json", "{\"scripts\": {\"test:pr\": \"nx affected -t test\"}}");
    shop.user.write("Makefile", "check:\n\tbazel test //...\ntest:\n\tgo test ./...\n");

    JsonNode plan = shop.commit().dryRun("ci").succeeds().json();

    assertThat(keys(plan.path("leftOut"))).containsExactlyInAnyOrder("filtered", "cached");
  }

  @Test
  void whatRunsABuildForX64StaysWithIt() {
    Cli.Result result =
        plan(
            """
          build: {runs-on: ubuntu-22.04, steps: [{uses: acme/setup-cross@v1, with: {target: i686-unknown-linux-gnu}}, {run: cargo build}, {uses: actions/upload-artifact@v4, with: {name: app}}]}
          smoke: {needs: build, runs-on: ubuntu-22.04, steps: [{uses: actions/download-artifact@v4, with: {name: app}}, {run: ./app}]}
          test: {runs-on: ubuntu-22.04, steps: [{run: cargo test}]}
        """);

    assertThat(copy(result.json()).findValuesAsText("runs-on"))
        .containsExactly("ubuntu-22.04", "ubuntu-22.04", ARM);
    assertThat(result.err()).contains("downloads the build of build, which stays");
  }

  @Test
  void thePlanSaysThatAMoveWouldLeaveOneArchitectureUntested() {
    assertThat(
            plan("  test: {runs-on: '${{ matrix.os }}', strategy: {matrix: {os: [ubuntu-24.04, "
                    + ARM
                    + "]}}, steps: [{run: go test}]}\n")
                .err())
        .contains("a real move would leave it none on x64");
  }

  @Test
  void whatIsTiedToX64KeepsItsRunnerWithTheJobThatBuildsForIt() {
    Shop shop =
        shop(
            """
          build: {runs-on: ubuntu-22.04, steps: [{run: make}, {uses: actions/upload-artifact@v4, with: {name: app}}]}
          browser: {needs: build, runs-on: ubuntu-22.04, steps: [{uses: actions/download-artifact@v4, with: {name: app}}, {uses: ./chrome}]}
          cross: {runs-on: ubuntu-22.04, env: {GOARCH: amd64}, steps: [{run: go test}]}
          test: {runs-on: ubuntu-22.04, steps: [{run: go test}]}
        """);
    shop.user.write(
        "chrome/action.yml",
        "runs: {using: composite, steps: [{uses: browser-actions/setup-chrome@v2}]}");

    Cli.Result result = shop.commit().dryRun("ci", "--arms", "ubuntu-latest," + ARM).succeeds();

    assertThat(result.json().findValuesAsText(WorkflowFile.RACE_COPY))
        .map(text -> parse(text).findValuesAsText("runs-on"))
        .containsExactly(
            List.of("ubuntu-22.04", "ubuntu-22.04", "ubuntu-22.04", "ubuntu-latest"),
            List.of("ubuntu-22.04", "ubuntu-22.04", "ubuntu-22.04", ARM));
    assertThat(result.err())
        .contains(
            "Job cross keeps its runner on every arm: it needs an x64 runner, for GOARCH: amd64",
            "makes an artifact for browser");
    assertThat(copy(shop.dryRun("ci").succeeds().json()).findValuesAsText("runs-on"))
        .containsOnly(Shop.OTHER);
    shop.dryRun("ci", "--arms", ARM, "--job", "cross")
        .refuses("none of its work can move to " + ARM, "GOARCH");
  }

  @Test
  void inAnyMatrixExactlyTheTiedLegsStay() {
    Random random = new Random(27);
    StringBuilder jobs = new StringBuilder();
    for (int job = 0; job < 40; job++) {
      Set<String> legs = new LinkedHashSet<>();
      for (int leg = 0; leg < 6; leg++) {
        legs.add(
            "{"
                + pick(random, "v: 1", "v: 2.5", "v: \"it's\"", "v: true")
                + pick(random, "", ", go os: a", ", go os: [b, c]")
                + pick(random, "", ", t: {arch: x64}", ", t: {arch: any}")
                + "}");
      }
      jobs.append(
          "  j"
              + job
              + ": {runs-on: "
              + pick(random, "ubuntu-latest", "[self-hosted, linux]")
              + ", strategy: {matrix: {include: "
              + legs
              + "}}, steps: [{uses: actions/setup-python@v6, with: {architecture: '${{ matrix.t.arch }}'}}, {run: pytest}]}\n");
    }

    byte[] copy =
        plan(jobs.toString())
            .json()
            .findValuesAsText(WorkflowFile.RACE_COPY)
            .get(1)
            .getBytes(UTF_8);

    assertThat(
            new JobGraph(Workflows.NONE, WorkflowFile.workflow("copy", copy), Scope.EMPTY).legs())
        .hasSizeGreaterThan(200)
        .allMatch(leg -> leg.runsOn().isArm() != leg.values().at("/t/arch").asText().equals("x64"));
  }

  @Test
  void aLegThatIsThereForArmStaysWhenX64RunnersAreRaced() {
    JsonNode plan =
        shop("  test: {runs-on: '${{ matrix.os }}', strategy: {matrix: {os: [ubuntu-latest, "
                + ARM
                + "]}}, steps: [{run: make test}]}\n")
            .dryRun("ci")
            .succeeds()
            .json();

    assertThat(copy(plan).at("/jobs/test/runs-on").asText())
        .isEqualTo("${{ (matrix.os == '" + ARM + "') && matrix.os || '" + Shop.OTHER + "' }}");
  }

  @Test
  void todayIsTheTeamsRunnerAndTheStepsAreStillAForks() {
    String runner =
        "${{ github.event.pull_request.head.repo.fork && 'ubuntu-24.04' || 'depot-ubuntu-24.04-4' }}";

    Cli.Result result =
        shop("""
          direct: {runs-on: "%1$s", steps: [{run: make test}, {if: '!github.event.pull_request.head.repo.fork', run: ./use-secret}]}
          legs: {runs-on: '${{ matrix.os }}', strategy: {matrix: {os: ["%1$s"]}}, steps: [{run: make test}]}
          call: {uses: ./.github/workflows/inner.yml, with: {os: "%1$s"}}
        """
                .formatted(runner))
            .workflow(
                "inner",
                "on: {workflow_call: {inputs: {os: {type: string}}}}\njobs: {test: {runs-on: '${{ inputs.os }}', steps: [{run: make test}]}}")
            .commit()
            .dryRun("ci", "--arms", ARM)
            .succeeds();

    assertThat(result.err()).contains("Today these jobs run on depot-ubuntu-24.04-4.");
    assertThat(result.out()).doesNotContain("use-secret");
  }

  @Test
  void whatWouldDownloadARemovedLegsArtifactIsLeftOut() {
    JsonNode plan =
        plan("""
          test:
            runs-on: ${{ matrix.os }}
            strategy: {matrix: {os: [ubuntu-24.04, macos-15]}}
            steps: [{run: make test}, {uses: actions/upload-artifact@v4, with: {name: 'app-${{ matrix.os }}'}}, {uses: acme/pack@v1}]
          mac: {needs: test, runs-on: ubuntu-24.04, steps: [{uses: actions/download-artifact@v4, with: {name: app-macos-15}}, {run: ./sizes}]}
          unseen: {needs: test, runs-on: ubuntu-24.04, steps: [{uses: actions/download-artifact@v4, with: {name: packed}}, {run: ./sizes}]}
          each:
            needs: test
            runs-on: ubuntu-24.04
            strategy: {matrix: {of: [ubuntu-24.04, macos-15]}}
            steps: [{uses: actions/download-artifact@v4, with: {name: 'app-${{ matrix.of }}'}}, {run: ./sizes}]
        """)
            .json();

    assertThat(keys(plan.path("leftOut"))).containsExactly("mac");
    assertThat(copy(plan).at("/jobs/each/strategy/matrix")).isEqualTo(parse("of: [ubuntu-24.04]"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "steps: [{run: 'docker manifest inspect ci || { docker build . && docker push ci; }'}]",
        "steps: [{id: has, run: ./look}, {if: steps.has.outputs.image != 'true', uses: docker/build-push-action@v6, with: {push: true}}]",
        "needs: look, if: needs.look.outputs.missing == 'true', steps: [{run: docker push ci}]"
      })
  void testsRunBehindAJobThatPushesTheirImageOnlyIfItIsMissing(String image) {
    Cli.Result result =
        plan(
            """
          look: {runs-on: ubuntu-latest, outputs: {missing: '${{ steps.a.outputs.b }}'}, steps: [{id: a, run: ./look}]}
          image: {runs-on: ubuntu-latest, %s}
          test: {needs: image, if: '!failure()', runs-on: ubuntu-latest, container: ci, steps: [{run: make test}]}
        """
                .formatted(image));

    assertThat(keys(copy(result.json()).path("jobs"))).contains("test");
    assertThat(copy(result.json()).toString()).doesNotContain("docker push", "build-push");
  }

  @Test
  void theCopiesHaveTheirOriginalsEntriesInTheLock() {
    String lock = Shop.WORKFLOWS + "actions.lock";
    Shop shop =
        shop(
            "  test: {runs-on: ubuntu-latest, steps: [{uses: actions/checkout@v7}, {run: make test}]}\n");
    shop.user.write(
        lock,
        "version: 'v0.0.3'\nworkflows:\n  '.github/workflows/ci.yml': ['actions/checkout@v7']\ndependencies: {'actions/checkout@v7': {repo_id: 1}}\n");

    JsonNode copied = copy(shop.commit().dryRun("ci").succeeds().json(), lock);

    assertThat(copied.path("workflows").path(WorkflowFile.RACE_COPY))
        .isEqualTo(parse("[actions/checkout@v7]"));
    assertThat(copied.path("dependencies")).isEqualTo(parse("actions/checkout@v7: {repo_id: 1}"));
  }

  private Shop shop(String jobs) {
    return new Shop(home).workflow("ci", "on: pull_request\njobs:\n" + jobs).commit();
  }

  private Cli.Result plan(String jobs) {
    return shop(jobs).dryRun("ci", "--arms", ARM).succeeds();
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
