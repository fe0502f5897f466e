package furlong.driver.github.race;

import static furlong.driver.github.race.Shop.OTHER;
import static furlong.driver.github.race.Shop.copy;
import static furlong.driver.github.race.Shop.keys;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.engine.UserWorkflow;
import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code race --dry-run} makes of workflows of many shapes. */
class CopiesTest {
  private static Shop shop;

  @BeforeAll
  static void commitSamples(@TempDir Path home) throws IOException {
    shop = Shop.withSamples(home);
  }

  @ParameterizedTest
  @CsvSource({
    "node, test",
    "platforms, test bundle",
    "targets, build",
    "deploy, build test changelog",
    "caller, linux windows",
    "anchors, lint unit again",
    "chosen, by-repository by-leg",
    "services, integration",
    "shards, plan shard gate",
    "monorepo, changes title",
    "manual, check",
    "hardware, compile",
    "composite, prepare"
  })
  void aCopyKeepsTheHarmlessJobsAndOnlyItsOwnBranchStartsIt(String shape, String jobs)
      throws IOException {
    JsonNode plan = shop.dryRun(shape).succeeds().json();
    JsonNode copy = copy(plan);
    JsonNode original = Shop.parse(Shop.sample(shape));

    assertThat(keys(copy.path("jobs"))).containsExactly(jobs.split(" "));
    assertThat(copy.path("on"))
        .isEqualTo(Shop.parse("push: {branches: [" + plan.at("/copies/1/branch").asText() + "]}"));
    assertThat(copy.path("permissions").toString()).contains("read");
    assertThat(plan.at("/copies/1/workflows").toString())
        .doesNotContain("write", "concurrency", "environment");
    assertThat(copy.path("name"))
        .isNotEqualTo(
            Shop.parse(plan.at("/copies/0/workflows").path(UserWorkflow.COPY).asText())
                .path("name"));
    for (String job :
        shape.equals("manual") || shape.equals("caller") ? new String[0] : jobs.split(" ")) {
      List<String> changed = List.of("runs-on", "concurrency");
      assertThat(((ObjectNode) copy.path("jobs").path(job)).<JsonNode>without(changed))
          .isEqualTo(((ObjectNode) original.path("jobs").path(job)).without(changed));
    }
  }

  @Test
  void eachWayToShipIsLeftOutWithItsReasonAndLine() {
    Cli.Result result = shop.dryRun("Ship").succeeds();

    assertThat(result.err())
        .contains(
            "Job staging is left out: it has an environment (.github/workflows/deploy.yml:23)",
            "Job smoke is left out: it needs staging",
            "Job image is left out: it has write permissions",
            "Job notify is left out: it uses the secret CHAT_HOOK",
            "Job preview is left out: it has an if that a push may turn true",
            "Job docs is left out: it has a step with an if that a push may turn true",
            "Job changelog is skipped",
            "preview deployers");
    assertThat(result.json().path("jobs")).map(JsonNode::asText).containsExactly("build", "test");
    assertThat(result.json().at("/copies/0/deleted")).hasSize(Shop.SHAPES.size() + 1);
  }

  @Test
  void aNamedJobRunsWithWhatItNeedsButStaysReadOnly() {
    Cli.Result result = shop.dryRun("deploy.yml", "--job", "Push image").succeeds();

    assertThat(keys(copy(result.json()).path("jobs"))).containsExactly("build", "image");
    assertThat(copy(result.json()).at("/jobs/image/permissions"))
        .isEqualTo(Shop.parse("{packages: read, id-token: none}"));
    assertThat(result.err()).contains("WARNING: job image");
    assertThat(
            copy(shop.dryRun("deploy", "--job", "image", "--keep-permissions").succeeds().json())
                .at("/jobs/image/permissions/packages")
                .asText())
        .isEqualTo("write");
  }

  @Test
  void namingAJobDoesNotLetInTheDeploymentThatItNeeds() {
    shop.dryRun("deploy", "--job", "smoke")
        .refuses("cannot race smoke", "staging has an environment");
    shop.dryRun("deploy", "--job", "tset").refuses("did you mean \"test\"");
    shop.dryRun("deploy", "--job", "changelog").refuses("no job is left", "changelog is skipped");
  }

  @Test
  void legsForOtherSystemsKeepTheirRunners() {
    Cli.Result result = shop.dryRun("platforms").succeeds();

    assertThat(copy(result.json()).at("/jobs/test/runs-on").asText())
        .isEqualTo(
            "${{ (matrix.os == 'ubuntu-22.04' || matrix.os == 'ubuntu-24.04') && '"
                + OTHER
                + "' || matrix.os }}");
    assertThat(copy(result.json()).at("/jobs/bundle/runs-on").asText()).isEqualTo("macos-15");
    assertThat(result.err())
        .contains(
            "Job test on windows-latest is for another operating system", "Job bundle on macos-15");
    shop.dryRun("platforms", "--max-usd", "5").refuses("cannot guard");
    shop.dryRun("node", "--arms", "macos-14,macos-15")
        .refuses("no job that is left has a macOS runner");
    shop.dryRun("node", "--arms", "macos-14,ubuntu-latest").refuses("different operating systems");
  }

  @Test
  void eachCallOfALocalWorkflowGetsItsOwnCopy() {
    JsonNode plan = shop.dryRun("caller").succeeds().json();
    JsonNode linux = copy(plan, copy(plan).at("/jobs/linux/uses").asText().substring(2));
    JsonNode windows = copy(plan, copy(plan).at("/jobs/windows/uses").asText().substring(2));

    assertThat(linux.at("/jobs/pack/runs-on").asText()).isEqualTo(OTHER);
    assertThat(windows.at("/jobs/pack/runs-on").asText()).isEqualTo("${{ inputs.runner }}");
    assertThat(keys(linux.path("on"))).containsExactly("workflow_call");
    assertThat(keys(linux.at("/on/workflow_call"))).containsExactly("inputs", "secrets");
    assertThat(plan.at("/leftOut/release").asText()).contains("inherits every secret");
    assertThat(plan.at("/leftOut/announce").asText())
        .contains("needs linux, which is left out in part");
    assertThat(plan.at("/leftOut/audit").asText()).contains("remote workflow");
  }

  @Test
  void namingACallerDoesNotNameTheDeploymentInsideIt() {
    JsonNode plan = shop.dryRun("caller", "--job", "release,release/pack").succeeds().json();

    assertThat(plan.at("/leftOut").path("release/upload").asText()).contains("environment");
  }

  @Test
  void anArmMayBeAGroupWithVariablesOfItsOwn() throws IOException {
    Path arms = shop.user.home().resolve("config/furlong/arms.toml");
    Files.createDirectories(arms.getParent());
    Files.writeString(
        arms,
        """
        [[arm]]
        name = "ours"
        kind = "github"
        runs_on = { group = "big: ones", labels = ["x64"] }
        env = { NOTE = "${{ secrets.KEY }}", JOBS = "08" }
        """);

    JsonNode copy = copy(shop.dryRun("node", "--arms", "ubuntu-22.04,ours").succeeds().json());

    assertThat(copy.at("/jobs/test/runs-on"))
        .isEqualTo(Shop.parse("{group: 'big: ones', labels: x64}"));
    assertThat(copy.at("/env/NOTE").asText()).isEqualTo("${{ '${{ secrets.KEY }}' }}");
    assertThat(copy.at("/env/JOBS").textValue()).isEqualTo("08");
    shop.dryRun("node", "--arms", "ubuntu-latest,ubunto-latest")
        .refuses("did you mean \"ubuntu-latest\"");
    shop.dryRun("node", "--arms", "ubuntu-latest,local").refuses("only on github arms");
  }

  @Test
  void theReportWillSayWhereArmsShareACache() {
    assertThat(
            shop.dryRun("node", "--arms", OTHER + "," + OTHER + "-4")
                .succeeds()
                .json()
                .path("notes")
                .toString())
        .contains("share Depot's cache", "warm reruns of one commit");
  }

  @Test
  void withoutJsonTheCopiesArePrintedAsYaml() {
    Cli.Result result =
        shop.race(Shop.WORKFLOWS + "anchors.yml", "--arms", Shop.ARMS, "--dry-run").succeeds();

    assertThat(result.out().split("(?m)^---\n")).hasSize(3);
    assertThat(result.out())
        .contains("# Arm " + OTHER, "runs-on: " + OTHER, "GO_VERSION: 1.20\n")
        .doesNotContain("API_KEY");
  }

  @Test
  void anEditIsMadeElsewhereAndBecomesTheOtherArm() {
    String before = shop.user.exec("sh", "-c", "find . -type f -exec cksum {} + | sort").out();

    JsonNode plan =
        shop.dryRun(
                "node",
                "--edit",
                "perl -pi -e 's/npm ci/npm ci --no-audit/' .github/workflows/node.yml; echo 22 > .nvmrc; git tag left")
            .succeeds()
            .json();

    assertThat(plan.path("copies"))
        .map(copy -> copy.path("arm").asText())
        .containsExactly("unchanged", "edited");
    assertThat(copy(plan).at("/jobs/test/steps/2/run").asText()).isEqualTo("npm ci --no-audit");
    assertThat(plan.at("/copies/1/edited")).map(JsonNode::asText).containsExactly(".nvmrc");
    assertThat(shop.user.exec("sh", "-c", "find . -type f -exec cksum {} + | sort").out())
        .isEqualTo(before);
    assertThat(shop.user.home().resolve("cache/furlong")).isEmptyDirectory();
  }

  @Test
  void anEditThatCannotBeComparedIsRefused() {
    shop.dryRun("node", "--edit", "true").refuses("changed no file");
    shop.dryRun("node", "--edit", "exit 3").refuses("exited with 3");
    shop.dryRun("node", "--edit", "echo '# a comment' >> .github/workflows/node.yml")
        .refuses("would not differ");
    shop.dryRun("shards", "--edit", "echo '    environment: live' >> .github/workflows/shards.yml")
        .refuses("gate would be left out on arm edited alone");
  }
}
