package furlong.race;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.testing.Act;
import furlong.testing.Cli;
import furlong.workflow.WorkflowFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The copies, before the tools that know GitHub's rules: actionlint, GitHub's parser, and act on
 * this machine.
 */
class CopiesIT {
  private static final String LABELS =
      "self-hosted-runner:\n  labels: [depot-*, cluster-pool, ours]\n";

  @TempDir private Path home;

  @Test
  void everyCopyPassesActionlintAndGitHubsParser() throws IOException {
    Shop shop = Shop.withSamples(home);
    Path arms = home.resolve("config/furlong/arms.toml");
    Files.createDirectories(arms.getParent());
    Files.writeString(
        arms,
        "[[arm]]\nname = 'ours'\nkind = 'github'\nruns_on = ['self-hosted', 'ours']\nenv = { FAST = '1' }\n");
    lint(shop.user);
    List<List<String>> races = new ArrayList<>(Shop.SHAPES.stream().map(List::of).toList());
    races.add(List.of("deploy", "--job", "image,staging", "--keep-permissions"));
    races.add(
        List.of("caller", "--job", "release/upload", "--keep-permissions", "--secret", "token"));
    for (List<String> race : races) {
      String[] options =
          Stream.concat(race.stream().skip(1), Stream.of("--arms", Shop.OTHER + ",ours"))
              .toArray(String[]::new);
      JsonNode copies = shop.dryRun(race.get(0), options).succeeds().json().path("copies");
      assertThat(copies).hasSize(2);
      for (JsonNode copy : copies) {
        lint(branch(shop, copy));
      }
    }
  }

  @Test
  void gitHubsParserTakesWhatIsLeftOfEveryPermissionAndALegThatStays() throws IOException {
    Shop shop =
        new Shop(home)
            .workflow(
                "ci",
                """
    on: pull_request
    permissions: {copilot-requests: write, id-token: write, models: read, contents: write}
    jobs:
      test:
        runs-on: [self-hosted, linux]
        strategy: {matrix: {arch: [amd64, arm64], go: [1.25, '1.26']}}
        steps:
          - {uses: actions/setup-go@v6, with: {go-version: "${{ matrix.go }}"}}
          - {run: go test, env: {GOARCH: "${{ matrix.arch }}"}}
    """)
            .commit();

    JsonNode plan = shop.dryRun("ci", "--arms", "ubuntu-24.04-arm").succeeds().json();

    assertThat(Shop.copy(plan).at("/jobs/test/runs-on").asText()).contains("matrix.arch");
    parse(branch(shop, plan.at("/copies/1")));
  }

  @Test
  void aPairRunsUnderActEachOnItsOwnRunnerAndPublishesNothing() throws IOException {
    Shop shop = new Shop(home);
    shop.workflow(
        "ci",
        """
        on: {push: {branches: [main]}}
        jobs:
          build:
            runs-on: ${{ matrix.os }}
            strategy: {matrix: {os: [ubuntu-22.04, windows-latest]}}
            steps:
              - &note
                shell: bash
                run: echo "$GITHUB_JOB$LEG" >> "$TRACE"
                env: {LEG: "${{ matrix.os }}"}
          check:
            needs: build
            uses: ./.github/workflows/check.yml
          tag:
            if: github.ref == 'refs/heads/main'
            runs-on: ubuntu-22.04
            steps: [*note]
          ship:
            environment: live
            runs-on: ubuntu-22.04
            steps: [*note]
        """);
    shop.workflow(
            "check",
            "on: workflow_call\njobs: {inner: {runs-on: ubuntu-22.04, steps: [{run: echo inner >> $TRACE}]}}")
        .commit();

    JsonNode copies = shop.dryRun("ci").succeeds().json().path("copies");

    assertThat(copies).hasSize(2);
    for (JsonNode copy : copies) {
      Cli branch = branch(shop, copy);
      branch.write(
          "../push.json", "{\"ref\": \"refs/heads/" + copy.path("branch").asText() + "\"}");
      String arm = copy.path("arm").asText();

      assertThat(act(branch, arm)).containsExactly("buildubuntu-22.04", "inner");
    }
  }

  /** The jobs that ran with this machine serving one label. */
  private static List<String> act(Cli branch, String label) throws IOException {
    Path trace = branch.write("../trace", "");
    Act.run(
            branch,
            "push",
            "-W",
            WorkflowFile.RACE_COPY,
            "-e",
            "../push.json",
            "-P",
            "ubuntu-22.04=",
            "-P",
            "ubuntu-latest=",
            "-P",
            label + "=-self-hosted",
            "--env",
            "TRACE=" + trace)
        .succeeds();
    return Files.readAllLines(trace);
  }

  /** A checkout of what an arm's branch would hold. */
  private Cli branch(Shop shop, JsonNode copy) throws IOException {
    Cli user = new Cli(Files.createTempDirectory(home, "arm"));
    FileUtils.copyDirectory(shop.user.path(".").toFile(), user.path(".").toFile());
    for (JsonNode path : copy.path("deleted")) {
      Files.delete(user.path(path.asText()));
    }
    copy.path("workflows")
        .properties()
        .forEach(file -> user.write(file.getKey(), file.getValue().asText()));
    user.git("checkout", "--quiet", "-b", copy.path("branch").asText());
    return user;
  }

  private static void lint(Cli user) {
    user.write(".github/actionlint.yaml", LABELS);
    user.exec("actionlint", "-shellcheck=", "-pyflakes=").succeeds();
    parse(user);
  }

  private static void parse(Cli user) {
    user.exec("sh", "-c", "check-workflows .github/workflows/*.yml").succeeds();
  }
}
