package furlong.race;

import static furlong.race.Shop.OTHER;
import static furlong.race.Shop.TODAY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.github.standin.GitHubStandIn;
import furlong.github.standin.JobPlan;
import furlong.github.standin.RunPlan;
import furlong.github.standin.Trigger;
import furlong.testing.Cli;
import furlong.workflow.WorkflowFile;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of a race's results: in the next race, the forecast and the audit. */
class RaceAgainIT extends RaceTrack {
  private static final String CI =
      """
      name: CI
      on: pull_request
      jobs:
        test:
          runs-on: ubuntu-latest
          steps:
            - uses: actions/checkout@v4
            - uses: actions/setup-node@v4
              with:
                node-version: 22
            - run: npm ci
            - run: npm test -- --since ${{ github.event.pull_request.base.sha }}
      """;

  /** Whether a cache that Furlong does not know of spares all but a branch's first run its work. */
  private boolean replays;

  private final Set<String> branches = new HashSet<>();

  @BeforeEach
  void pushTheWorkflow() {
    shop.user.write("package-lock.json", "{}");
    github.push(shop.workflow("ci", CI).commit().user);
    github.runs().onPush =
        push -> {
          boolean replayed = replays && !branches.add(push.branch());
          String copy =
              github.git().texts(push.sha(), WorkflowFile.RACE_COPY).get(WorkflowFile.RACE_COPY);
          String label = Shop.parse(copy).findPath("runs-on").asText();
          boolean quick = copy.contains(OTHER + "\n    steps") || copy.contains("cache:");
          return List.of(
              new RunPlan(
                  "copy",
                  WorkflowFile.RACE_COPY,
                  List.of(
                      replayed
                          ? job("test", label, 0, quick ? 10 : 40)
                          : test(label, quick ? 20 : 400))));
        };
  }

  @Test
  void theSameRacePoolsWithEarlierOnesUntilTheWorkflowFileChanges() {
    assertThat(rounds(race("--arms", OTHER))).isEqualTo(3);

    clock.advance(Duration.ofDays(1));
    github.push(shop.workflow("unrelated", "on: issues").commit().user);
    assertThat(race("--arms", OTHER, "--format", "table").out()).contains("6 rounds on 2 days");
    assertThat(rounds(race("--arms", "ubuntu-24.04-arm"))).as("other arms").isEqualTo(3);

    github.push(shop.workflow("ci", CI + "# changed\n").commit().user);
    assertThat(rounds(race("--arms", OTHER))).isEqualTo(3);
  }

  @Test
  void forecastPoolsTheRacesOfARenamedRepository() {
    importHistory();
    shop.user
        .run(
            "race",
            "ci",
            "--repo",
            GitHubStandIn.FORMER_NAME,
            "--arms",
            OTHER,
            "--repeats",
            "3",
            "--yes")
        .succeeds();

    clock.advance(Duration.ofDays(1));
    race("--arms", OTHER);

    assertThat(shop.user.run("forecast", "--format", "json").succeeds().json().findValues("rounds"))
        .isNotEmpty()
        .allMatch(rounds -> rounds.asInt() == 6);
  }

  @ParameterizedTest
  @CsvSource({"true, in its imported history", "false, in its first run"})
  void roundsThatDidLessThanARealCommitGiveNoPickAnywhere(boolean importedFirst, String control) {
    replays = true;
    if (importedFirst) {
      importHistory();
    }

    JsonNode report = race("--arms", OTHER, "--results", "../out.json").json();

    assertThat(report.path("summary").asText()).startsWith("No pick");
    assertThat(report.path("caveats").toString())
        .contains("Job test gives no pick", "42 s", control);
    assertThat(report.findValuesAsText("finding")).containsOnly("undecided");
    assertThat(shop.user.run("compare", "../out.json", "--public").succeeds().out())
        .contains("No pick");
    importHistory();
    assertThat(shop.user.run("forecast", "--format", "json").succeeds().json().findValues("rounds"))
        .isEmpty();
    assertThat(
            shop.user.run("audit", "--format", "json").succeeds().json().findValuesAsText("kind"))
        .doesNotContain("runner");
  }

  @Test
  void aRaceIsFoundByItsFileAfterTheWorkflowGetsANewName() {
    github.push(shop.workflow("ci", CI.replace("name: CI", "name: Old name")).commit().user);
    race("--arms", OTHER);
    shop.workflow("ci", CI).commit();
    importHistory();

    assertThat(
            shop.user.run("audit", "--format", "json").succeeds().json().findValuesAsText("kind"))
        .contains("runner");
  }

  @Test
  void aCorrectedPriceHoldsForTheEarlierRoundsToo() {
    race("--arms", "ours", "--price", "ours=0.1");
    clock.advance(Duration.ofDays(1));

    JsonNode cost =
        race("--arms", "ours", "--price", "ours=0.003").json().at("/otherComparisons/0");

    assertThat(cost.path("rounds").asInt()).isEqualTo(6);
    assertThat(cost.path("ratio").asDouble()).isCloseTo(0.5, within(0.01));
  }

  @Test
  void aPublicRepositoryShowsNoSavingOnFreeRunners() {
    github.runs().isPublic = true;

    assertThat(race("--arms", "ubuntu-24.04-arm", "--format", "table").out())
        .contains("standard runners are free")
        .doesNotContain("cheaper", "cheapest");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRacedPatchShowsInTheNextAudit(boolean savedOnWindows) {
    importHistory();
    JsonNode before = uncached();
    String patch = shop.user.run("audit", "--patch", before.path("id").asText()).succeeds().out();
    shop.user.write(
        "../cache.patch", savedOnWindows ? "\uFEFF" + patch.replace("\n", "\r\n") : patch);

    JsonNode report = race("--patch", "../cache.patch").json();

    assertThat(report.at("/comparisons/0/arm").asText()).isEqualTo("patched");
    assertThat(before.path("basis").asText()).isEqualTo("needs_race");
    assertThat(uncached().path("basis").asText()).isEqualTo("raced");
    assertThat(shop.user.run("forecast").succeeds().out()).doesNotContain("patched", "unchanged");
  }

  @Test
  void aPatchThatCannotBeRacedIsRefused() {
    shop.user.write("../stale.patch", "--- a/gone\n+++ b/gone\n@@ -1 +1 @@\n-a\n+b\n");

    shop.dryRun("ci", "--patch", "../stale.patch", "--arms", TODAY)
        .refuses("stale.patch does not apply", "gone");
    shop.dryRun("ci", "--patch", "../missing.patch", "--arms", TODAY).refuses("missing.patch");
    shop.dryRun("ci", "--patch", "../stale.patch", "--edit", "true").refuses("one change");
  }

  private Cli.Result race(String... options) {
    Stream<String> format =
        List.of(options).contains("--format") ? Stream.of() : Stream.of("--format", "json");
    return shop.race(
            "ci",
            Stream.of(Stream.of(options), format, Stream.of("--repeats", "3", "--yes"))
                .flatMap(words -> words)
                .toArray(String[]::new))
        .succeeds();
  }

  private static int rounds(Cli.Result race) {
    return race.json().at("/comparisons/0/rounds").asInt();
  }

  private JsonNode uncached() {
    return shop.user
        .run("audit", "--format", "json")
        .succeeds()
        .json()
        .path("actions")
        .valueStream()
        .filter(action -> action.path("kind").asText().equals("uncached"))
        .findFirst()
        .orElseThrow();
  }

  private void importHistory() {
    for (int hours = 6; hours < 24 * 20; hours += 6) {
      github
          .runs()
          .seed(
              clock.now().minus(Duration.ofHours(hours)),
              new RunPlan("CI", Shop.WORKFLOWS + "ci.yml", List.of(test(TODAY, 400))),
              new Trigger("pull_request", "topic-" + hours, "c0ffee" + hours, "Change", Map.of()));
    }
    shop.user.run("import", "--repo", GitHubStandIn.FORMER_NAME).succeeds();
  }

  private static JobPlan test(String label, int installSeconds) {
    List<JobPlan.Step> steps =
        List.of(
            JobPlan.Step.of("Run npm ci", installSeconds), JobPlan.Step.of("Run npm test", 100));
    return new JobPlan(
        "test", List.of(label), Duration.ZERO, Duration.ofSeconds(3), steps, "success");
  }
}
