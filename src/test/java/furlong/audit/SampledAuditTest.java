package furlong.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.github.standin.GitHubStandIn;
import furlong.github.standin.Reply;
import furlong.testing.Cli;
import furlong.testing.MadeUpOrganisation;
import furlong.testing.VirtualPacer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * One command gives a first answer, for a repository or an organisation, from as many requests as
 * there are.
 */
class SampledAuditTest {
  private final VirtualPacer clock = new VirtualPacer(MadeUpOrganisation.NOW);
  private GitHubStandIn github;
  private MadeUpOrganisation acme;
  private Cli user;

  @BeforeEach
  void start(@TempDir Path home) throws IOException {
    github = new GitHubStandIn(home.resolve("github"), clock);
    acme = new MadeUpOrganisation(github.history("acme"), 1);
    acme.repository("shop", 240);
    user = github.connect(new Cli(home));
  }

  @AfterEach
  void stop() throws IOException {
    github.close();
  }

  @Test
  void inACloneItImportsOnceAndNeverAsksForASkippedRun() {
    user.git("init", "--quiet");
    user.git("remote", "add", "origin", "https://127.0.0.1/acme/shop");

    JsonNode first = audit();
    int requests = github.requests().size();

    assertThat(first.path("monthlyCost").asDouble()).isCloseTo(acme.cost(), within(0.01));
    assertThat(first.has("sample") || first.has("monthlyCostLow")).isFalse();
    assertThat(github.log())
        .filteredOn(each -> each.request().path().endsWith("/jobs"))
        .isNotEmpty()
        .allMatch(each -> !each.reply().body().path("jobs").isEmpty());
    assertThat(audit()).isEqualTo(first);
    assertThat(github.requests()).hasSize(requests);
  }

  @Test
  void theIntervalHoldsTheBillAndClosesAsTheImportGoesOn() {
    double width = Double.MAX_VALUE;
    List<JsonNode> medians = new ArrayList<>();
    for (int step = 1; step <= 3; step++) {
      JsonNode audit = audit("--repo", "acme/shop", "--max-requests", "50");
      double low = audit.path("monthlyCostLow").asDouble();
      double high = audit.path("monthlyCostHigh").asDouble();

      assertThat(github.requests()).hasSizeLessThanOrEqualTo(50 * step);
      assertThat(acme.cost()).isBetween(low, high);
      assertThat(acme.seconds())
          .isBetween(
              audit.path("monthlyRunnerSecondsLow").asDouble(),
              audit.path("monthlyRunnerSecondsHigh").asDouble());
      assertThat(high - low).isLessThan(width);
      assertThat(audit.path("actions"))
          .isNotEmpty()
          .allMatch(action -> action.has("monthlySavingLow"));
      medians.add(audit.path("wait"));
      width = high - low;
    }
    user.run("import", "--repo", "acme/shop").succeeds();

    JsonNode whole = audit();
    assertThat(whole.path("monthlyCost").asDouble()).isCloseTo(acme.cost(), within(0.01));
    assertThat(medians)
        .allSatisfy(
            wait ->
                assertThat(whole.at("/wait/medianSeconds").asInt())
                    .isBetween(
                        wait.path("medianSecondsLow").asInt(),
                        wait.path("medianSecondsHigh").asInt()));
  }

  @Test
  void anImportThatListsNothingAgainCountsTheRunsThatItRead() {
    user.run("import", "--repo", "acme/shop", "--max-requests", "20").succeeds();

    JsonNode next =
        user.run("import", "--repo", "acme/shop", "--max-requests", "8", "--format", "json")
            .succeeds()
            .json();

    assertThat(next.path("requests").asInt()).isEqualTo(8);
    assertThat(next.path("runs").asInt()).isBetween(1, 8);
  }

  @Test
  void aGateRefusesASampleSinceItsLongRunsComeFirst() {
    user.run("import", "--repo", "acme/shop", "--max-requests", "40").succeeds();

    user.run("bench", "check", "--max-p95-runner-total", "1h")
        .refuses("only a sample", "furlong import --repo acme/shop");
  }

  @Test
  void inAWorkflowItLeavesAFifthOfTheQuotaAndNeverWaitsForMore() {
    github.limits().quota(100);
    user.env("GITHUB_ACTIONS", "true");

    JsonNode audit = audit("--repo", "acme/shop");
    String again = user.run("import", "--repo", "acme/shop").succeeds().out();

    assertThat(audit.at("/sample/runsRead").asInt()).isPositive();
    assertThat(github.requests()).hasSizeLessThanOrEqualTo(81);
    assertThat(clock.ticks()).isLessThan(Duration.ofMinutes(1));
    assertThat(again).contains("left to other workflows");
  }

  @Test
  void anOrganisationGetsItsBillByRepositoryAndPatchesWithNoClone() {
    double shop = acme.cost();
    acme.repository("api", 30);
    acme.repository("idle", 0);

    JsonNode audit = audit("--org", "acme");

    assertThat(audit.path("monthlyCost").asDouble()).isCloseTo(acme.cost(), within(0.01));
    assertThat(audit.path("byRepository").findValuesAsText("repository"))
        .containsExactly("acme/shop", "acme/api");
    assertThat(audit.at("/byRepository/0/monthlyCost").asDouble()).isCloseTo(shop, within(0.01));
    assertThat(
            user.run("audit", "--org", "acme", "--patch", "superseded-acme-shop-ci")
                .succeeds()
                .out())
        .contains("+++ b/.github/workflows/ci.yml", "+concurrency:");
  }

  @Test
  void aRepositoryThatIsRefusedIsNamedAndTheOthersAreAudited() {
    double shop = acme.cost();
    acme.repository("secret", 30);
    github.inject(
        (request, serve) ->
            request.path().startsWith("/repos/acme/secret/")
                ? Reply.error(403, "Resource not accessible")
                : serve.get());

    Cli.Result result = user.run("audit", "--org", "acme", "--format", "json").succeeds();

    assertThat(result.json().path("monthlyCost").asDouble()).isCloseTo(shop, within(0.01));
    assertThat(result.json().path("caveats").toString())
        .contains("1 of the repositories could not be listed");
    assertThat(result.err()).contains("acme/secret");
  }

  private JsonNode audit(String... more) {
    return user.run(
            Stream.concat(Stream.of("audit", "--format", "json"), Stream.of(more))
                .toArray(String[]::new))
        .succeeds()
        .json();
  }
}
