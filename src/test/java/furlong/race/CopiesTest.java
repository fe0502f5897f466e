package furlong.race;

import static furlong.race.Shop.OTHER;
import static furlong.race.Shop.copy;
import static furlong.race.Shop.keys;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.support.process.Streams;
import furlong.testing.Cli;
import furlong.workflow.WorkflowFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
    "platforms, test",
    "targets, build",
    "deploy, build test",
    "caller, linux release announce audit",
    "anchors, lint unit again live replay",
    "chosen, by-repository by-leg by-variable",
    "services, integration",
    "shards, plan shard gate",
    "monorepo, web title",
    "manual, check migrate",
    "hardware, compile",
    "composite, prepare announce"
  })
  void aCopyHasNoPowerAndOnlyItsOwnBranchStartsIt(String shape, String jobs) {
    JsonNode plan = shop.dryRun(shape).succeeds().json();
    JsonNode copy = copy(plan);

    assertThat(keys(copy.path("jobs"))).containsExactly(jobs.split(" "));
    assertThat(copy.path("on"))
        .isEqualTo(Shop.parse("push: {branches: [" + plan.at("/copies/1/branch").asText() + "]}"));
    assertThat(copy.path("permissions").toString()).contains("read");
    assertThat(plan.at("/copies/1/workflows").toString())
        .doesNotContain(
            "write", "concurrency", "environment", "inherit", "API_KEY }}", "CHAT_HOOK");
    assertThat(copy.path("name"))
        .isNotEqualTo(
            Shop.parse(plan.at("/copies/0/workflows").path(WorkflowFile.RACE_COPY).asText())
                .path("name"));
  }

  @Test
  void aJobThatNeedsNoSettlingChangesOnlyItsRunnerAndItsCacheKey() throws IOException {
    ObjectNode original =
        (ObjectNode)
            Shop.parse(Shop.sample("node").replace("key: ", "key: TAG-${{ runner.arch }}-"))
                .at("/jobs/test");

    assertThat(Shop.untagged(shop.dryRun("node").succeeds().json()).at("/jobs/test"))
        .isEqualTo(original.put("runs-on", OTHER));
  }

  @Test
  void thePlanSaysInFiveLinesWhatIsRacedAndThenWhyNot() {
    Cli.Result result = shop.dryRun("Ship").succeeds();

    assertThat(result.err().lines().limit(6))
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .contains(
                        "deploy.yml", "no pull request trigger", Shop.TODAY + " against " + OTHER),
            line -> assertThat(line).isEqualTo("Raced: test, build."),
            line ->
                assertThat(line)
                    .isEqualTo(
                        "Left out: staging, smoke, image, notify, preview, docs, changelog."),
            line -> assertThat(line).startsWith("Covers: unknown"),
            line -> assertThat(line).startsWith("Cost: at least"),
            line -> assertThat(line).isEmpty());
    assertThat(result.err())
        .contains(
            "Job staging is left out: it has an environment (.github/workflows/deploy.yml:23)",
            "Job smoke is left out: it needs staging",
            "Job image is left out: it is there to publish",
            "Job changelog is left out: it does not run on a push, or only on the default branch",
            "Job docs is left out: it is there to publish, with mkdocs gh-deploy",
            "preview deployers");
    assertThat(result.json().at("/copies/0/deleted")).hasSize(Shop.SHAPES.size() + 1);
  }

  @Test
  void oneArmRacesToday() {
    JsonNode plan = shop.dryRun("chosen", "--arms", OTHER).succeeds().json();
    JsonNode today =
        Shop.parse(plan.at("/copies/0/workflows").path(WorkflowFile.RACE_COPY).asText());

    assertThat(plan.path("copies"))
        .map(copy -> copy.path("arm").asText())
        .containsExactly("today", OTHER);
    assertThat(today.at("/jobs/by-variable/runs-on").asText())
        .isEqualTo("${{ vars.RUNNER || 'ubuntu-latest' }}");
    assertThat(today.at("/jobs/by-leg/strategy/matrix")).isEqualTo(Shop.parse("windows: [false]"));
    assertThat(copy(plan).path("jobs").findValuesAsText("runs-on"))
        .containsExactly(OTHER, OTHER, OTHER);
    shop.dryRun("node", "--arms", "today").refuses("nothing to compare");
  }

  @Test
  void namingAJobOnlyNarrowsTheRace() {
    JsonNode plan = shop.dryRun("deploy.yml", "--job", "test").succeeds().json();

    assertThat(keys(copy(plan).path("jobs"))).containsExactly("build", "test");
    assertThat(copy(shop.dryRun("anchors", "--job", "live").succeeds().json()).at("/jobs/live/env"))
        .isEqualTo(Shop.parse("API_KEY: ''"));
    assertThat(plan.path("leftOut")).isEmpty();
    shop.dryRun("deploy", "--job", "smoke")
        .refuses(
            "cannot race smoke", "staging has an environment", "--job staging --keep-permissions");
    shop.dryRun("deploy", "--job", "tset").refuses("did you mean \"test\"");
    shop.dryRun("deploy", "--job", "changelog", "--keep-permissions")
        .refuses("changelog does not run");
  }

  @Test
  void aNamedJobMayKeepItsPermissionsAndItsEnvironment() {
    Cli.Result result =
        shop.dryRun("deploy", "--job", "Push image,staging", "--keep-permissions").succeeds();

    assertThat(copy(result.json()).at("/jobs/image/permissions"))
        .isEqualTo(Shop.parse("{packages: write, id-token: write}"));
    assertThat(copy(result.json()).at("/jobs/staging/environment").asText()).isEqualTo("staging");
    assertThat(result.err())
        .contains("KEEP THEIR PERMISSIONS AND ENVIRONMENT: Push image, staging");
  }

  @Test
  void jobsAndLegsForOtherSystemsDoNotRun() {
    Cli.Result result = shop.dryRun("platforms", "--max-usd", "5").succeeds();

    assertThat(copy(result.json()).at("/jobs/test/strategy/matrix"))
        .isEqualTo(Shop.parse("{os: [ubuntu-22.04, ubuntu-24.04], python: ['3.10', 3.12]}"));
    assertThat(result.err())
        .contains(
            "Job test runs without its legs on windows-latest",
            "Job bundle is left out: it is for another operating system");
    shop.dryRun("node", "--arms", "macos-14,macos-15")
        .refuses("none of its build or test work is left", "name arms of its system");
    shop.dryRun("node", "--arms", "macos-14,ubuntu-latest").refuses("different operating systems");
  }

  @Test
  void eachCallOfALocalWorkflowGetsItsOwnCopy() {
    JsonNode plan = shop.dryRun("caller").succeeds().json();
    JsonNode linux = copy(plan, copy(plan).at("/jobs/linux/uses").asText().substring(2));
    JsonNode release = copy(plan, copy(plan).at("/jobs/release/uses").asText().substring(2));

    assertThat(linux.at("/jobs/pack/runs-on").asText()).isEqualTo(OTHER);
    assertThat(keys(linux.path("on"))).containsExactly("workflow_call");
    assertThat(linux.at("/jobs/pack/steps/0/env/TOKEN").asText()).isEqualTo("${{ secrets.token }}");
    assertThat(release.at("/jobs/pack/steps/0/env/TOKEN").asText()).isEmpty();
    assertThat(keys(plan.path("leftOut")))
        .containsExactly(
            "linux/upload", "windows", "windows/pack", "windows/upload", "release/upload");
    assertThat(plan.path("notes").toString()).contains("could not fetch acme/policies");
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
        .doesNotContain("secrets.");
  }

  @Test
  void aTerminalGetsThePlanAndAFileGetsTheCopies() {
    shop.user.terminal(new Streams.Terminal(true, true, true, 100));
    Cli.Result shown = shop.race("node", "--arms", OTHER, "--dry-run");
    Cli.Result saved = shop.race("node", "--arms", OTHER, "--dry-run", "--out", "../copies.yml");
    shop.user.terminal(Streams.Terminal.NONE);

    assertThat(shown.succeeds().out()).isEmpty();
    assertThat(shown.err()).contains("Raced: test.", "--out FILE");
    assertThat(saved.succeeds().out()).isEmpty();
    assertThat(shop.user.read("../copies.yml")).contains("runs-on: " + OTHER);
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
