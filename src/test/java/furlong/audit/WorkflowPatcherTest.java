package furlong.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import furlong.audit.analysis.Fix;
import furlong.workflow.CheckoutWorkflows;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class WorkflowPatcherTest {
  private static final String PATH = ".github/workflows/ci.yml";
  private static final Fix TIMEOUT = new Fix.SetTimeout(PATH, "a", 20);
  private static final Fix RUNNER = new Fix.SetRunner(PATH, "a", List.of("ubuntu-slim"));
  private static final Fix CACHE = new Fix.EnableCache(PATH, "a");
  private static final Fix NARROW = new Fix.NarrowPush(PATH, List.of("main"));
  private static final Fix CANCEL = new Fix.CancelSuperseded(PATH);
  private static final String JOBS = "jobs:\n  a:\n    runs-on: x\n";

  private static Optional<String> patch(String text, Fix... fixes) {
    return new WorkflowPatcher(CheckoutWorkflows.of(Map.of(PATH, text.getBytes(UTF_8))))
        .apply(List.of(fixes))
        .map(files -> files.get(PATH).after());
  }

  private static String steps(String... steps) {
    return JOBS
        + "    steps:\n    - uses: actions/checkout@v4\n    - "
        + String.join("\n    - ", steps)
        + "\n";
  }

  @Test
  void commentsQuotingIndentationAndLineEndsStay() {
    String before =
        """
        name: "🚀 CI"  # ours
        on:
            push:   # all
            pull_request:
        jobs:
            a:
                runs-on: 'ubuntu-latest' # cheap
                # The steps.
                steps:
                    - uses: actions/checkout@v4
                    - uses: actions/setup-node@v4 # pinned
                    - run: |
                        npm ci
        """;
    String after =
        """
        name: "🚀 CI"  # ours
        on:
            push:   # all
                branches: [main]
                tags: ['**']
            pull_request:
        concurrency:
            group: ${{ github.workflow }}-${{ github.event.pull_request.number || github.run_id }}
            cancel-in-progress: ${{ github.event_name == 'pull_request' }}
        jobs:
            a:
                runs-on: 'ubuntu-slim' # cheap
                timeout-minutes: 20
                # The steps.
                steps:
                    - uses: actions/checkout@v4
                    - uses: actions/setup-node@v4 # pinned
                      with:
                          cache: npm
                    - run: |
                        npm ci
        """;
    for (UnaryOperator<String> saved :
        List.<UnaryOperator<String>>of(
            text -> text,
            text -> text.replace("\n", "\r\n"),
            text -> "\uFEFF" + text,
            String::strip)) {
      assertThat(patch(saved.apply(before), TIMEOUT, RUNNER, CACHE, NARROW, CANCEL))
          .contains(saved.apply(after));
    }
  }

  @Test
  void flowStyleStaysFlowStyle() {
    assertThat(patch("jobs: {a: {runs-on: [x]}}", TIMEOUT, RUNNER))
        .contains("jobs: {a: {runs-on: [ubuntu-slim], timeout-minutes: 20}}");
    assertThat(patch("{on: pull_request, jobs: {}}", CANCEL).orElseThrow())
        .contains("concurrency: { group: \"${{");
  }

  @Test
  void eachFormOfThePushTriggerIsNarrowed() {
    String narrowed =
        "on:\n  push:\n    branches: [main]\n    tags: ['**']\n  pull_request:\n" + JOBS;
    assertThat(patch("on: [push, pull_request]\n" + JOBS, NARROW)).contains(narrowed);
    assertThat(patch("on:\n- push\n- pull_request\n" + JOBS, NARROW)).contains(narrowed);
    assertThat(patch("on:\n  push: ~\n  pull_request:\n" + JOBS, NARROW)).contains(narrowed);
    assertThat(patch("on:\n  push:\n    branches:\n      - '**'\n" + JOBS, NARROW))
        .contains("on:\n  push:\n    branches: [main]\n" + JOBS);
  }

  @Test
  void ignoredBranchesGiveWayToTheKeptOnesUnlessThoseAreAmongThem() {
    String ignoring = "on:\n  push:\n    branches-ignore:\n      - %s # bots\n" + JOBS;
    assertThat(patch(ignoring.formatted("dependabot/**"), NARROW))
        .contains("on:\n  push:\n    branches: [main]\n      # bots\n" + JOBS);
    assertThat(patch(ignoring.formatted("main"), NARROW)).isEmpty();
  }

  @Test
  void aPushThatDoesTheWorkForOwnPullRequestsIsNotNarrowed() {
    String job = "on: [push, pull_request]\n" + JOBS + "    if: github.event_name == 'push' %s\n";
    assertThat(
            patch(
                job.formatted(
                    "|| github.event.pull_request.head.repo.full_name != github.repository"),
                NARROW))
        .isEmpty();
    assertThat(patch(job.formatted("&& github.ref == 'refs/heads/main'"), NARROW)).isPresent();
  }

  @Test
  void anEditThatWouldReachFurtherIsDeclined() {
    assertThat(patch("jobs:\n  a: &job\n    runs-on: x\n  b: *job\n", TIMEOUT)).isEmpty();
    assertThat(patch("jobs:\n  a:\n    runs-on: ${{ matrix.os }}\n", RUNNER)).isEmpty();
    assertThat(patch("on: pull_request\nconcurrency: deploy\n" + JOBS, CANCEL)).isEmpty();
    assertThat(patch("on: {pull_request: {types: [labeled, synchronize]}}\n" + JOBS, CANCEL))
        .isEmpty();
    assertThat(patch("on: pull_request\n" + JOBS + "    environment: staging\n", CANCEL)).isEmpty();
  }

  @Test
  void aCacheIsTurnedOnOnlyWhereTheActionWillFindWhatItNeeds() {
    String node = "uses: actions/setup-node@v4";
    String pnpm = "run: pnpm install --frozen-lockfile";
    assertThat(patch(steps("uses: pnpm/action-setup@v4", node, pnpm), CACHE).orElseThrow())
        .contains("cache: pnpm");
    assertThat(patch(steps(node, "{run: npm ci, working-directory: ./web}"), CACHE).orElseThrow())
        .contains("cache-dependency-path: web/package-lock.json");
    assertThat(
            patch(steps("uses: actions/setup-python@v5", "run: pip install -r dev.txt"), CACHE)
                .orElseThrow())
        .contains("cache: pip", "cache-dependency-path: dev.txt");
    assertThat(patch(steps(node, "uses: pnpm/action-setup@v4", pnpm), CACHE)).isEmpty();
    assertThat(patch(steps(node, "run: npm install"), CACHE)).isEmpty();
    assertThat(patch(steps(node, "uses: actions/cache@v4", "run: npm ci"), CACHE)).isEmpty();
  }
}
