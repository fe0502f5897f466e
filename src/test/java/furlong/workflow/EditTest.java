package furlong.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import furlong.workflow.yaml.YamlReader;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** An edit changes one value of a workflow's text, and leaves every other character as it is. */
class EditTest {
  private static final String PATH = ".github/workflows/ci.yml";
  private static final String JOBS = "jobs:\n  a:\n    runs-on: x\n";
  private static final Edit TIMEOUT = set("jobs a timeout-minutes", "20", "runs-on");
  private static final Edit BRANCHES = set("on push branches", "[main]", "");
  private static final Edit CANCEL =
      set(
          "concurrency",
          new TreeMap<>(
                  Map.of(
                      "group",
                      "ci-${{ github.ref }}",
                      "cancel-in-progress",
                      "${{ github.event_name == 'pull_request' }}"))
              .descendingMap(),
          "on");

  private static Edit set(String keys, Object value, String after) {
    return new Edit(PATH, List.of(keys.split(" ")), value, after, null);
  }

  /** The text after the edits, which must read as the tree does after them. */
  private static Optional<String> patch(String text, Edit... edits) {
    Workflows files =
        Workflows.read(
            Map.of(PATH, text.getBytes(UTF_8)),
            path -> Optional.empty(),
            (path, problem) -> {
              throw problem;
            });
    Optional<String> edited =
        Edit.applyToTexts(List.of(edits), files).map(texts -> texts.get(PATH).after());
    edited.ifPresent(
        after ->
            assertThat(YamlReader.read(PATH, after.getBytes(UTF_8)).content())
                .isEqualTo(
                    Edit.apply(List.of(edits), files).file(PATH).orElseThrow().root().content()));
    return edited;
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
            group: ci-${{ github.ref }}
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
      assertThat(
              patch(
                  saved.apply(before),
                  TIMEOUT,
                  set("jobs a runs-on", "ubuntu-slim", ""),
                  set("jobs a steps 1 with cache", "npm", ""),
                  BRANCHES,
                  set("on push tags", "['**']", ""),
                  CANCEL))
          .contains(saved.apply(after));
    }
  }

  @Test
  void flowStyleStaysFlowStyle() {
    assertThat(
            patch("jobs: {a: {runs-on: [x]}}", TIMEOUT, set("jobs a runs-on 0", "ubuntu-slim", "")))
        .contains("jobs: {a: {runs-on: [ubuntu-slim], timeout-minutes: 20}}");
    assertThat(patch("{on: pull_request, jobs: {a: {runs-on: x}}}", CANCEL).orElseThrow())
        .contains("concurrency: { group: \"ci-${{");
  }

  @Test
  void aBlockOrAnEmptyValueGivesWayAndItsCommentsStay() {
    String narrowed = "on:\n  push:\n    branches: [main]\n";
    assertThat(patch("on:\n  push: ~\n" + JOBS, BRANCHES)).contains(narrowed + JOBS);
    assertThat(patch("on:\n  push:\n    branches:\n      - '**'\n" + JOBS, BRANCHES))
        .contains(narrowed + JOBS);
    assertThat(
            patch(
                "on:\n  push:\n    branches-ignore:\n      - dependabot/** # bots\n" + JOBS,
                new Edit(PATH, BRANCHES.keys(), "[main]", "", "branches-ignore")))
        .contains(narrowed + "      # bots\n" + JOBS);
  }

  @Test
  void anEditThatWouldReachFurtherIsDeclined() {
    assertThat(patch("jobs:\n  a: &job\n    runs-on: x\n  b: *job\n", TIMEOUT)).isEmpty();
  }
}
