package furlong.race;

import static furlong.race.Shop.OTHER;
import static furlong.race.Shop.copy;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.testing.Cli;
import furlong.testing.HistoryJob;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a plan takes from outside the commit: other repositories, and the imported history. */
class RacePlanIT extends RaceTrack {
  private static final String CALLER =
      """
      on: pull_request
      jobs:
        lint: {runs-on: ubuntu-latest, steps: [{run: ./lint}]}
        test: {uses: acme/shared/.github/workflows/node.yml@v2, secrets: inherit}
      """;

  @Test
  void aRemoteWorkflowIsFetchedAtItsRefAndCopiedLikeALocalOne() {
    github.host(
        "acme/shared",
        "v2",
        Shop.WORKFLOWS + "node.yml",
        "on: workflow_call\njobs: {node: {uses: ./.github/workflows/jest.yml, secrets: inherit}}");
    github.host(
        "acme/shared",
        "v2",
        Shop.WORKFLOWS + "jest.yml",
        """
        on: workflow_call
        jobs:
          jest:
            runs-on: ubuntu-latest
            steps: [{uses: $/setup}, {uses: ./setup}, {run: npm test, env: {A: "${{ secrets.KEY }}"}}, {run: npm publish}]
        """);

    JsonNode plan = shop.workflow("ci", CALLER).commit().dryRun("ci").succeeds().json();

    assertThat(plan.path("jobs")).map(JsonNode::asText).containsExactly("lint", "test/node/jest");
    assertThat(copy(plan, Shop.WORKFLOWS + "furlong-acme-shared-jest.yml").at("/jobs/jest"))
        .isEqualTo(
            Shop.parse(
                "{runs-on: "
                    + OTHER
                    + ", steps: [{uses: acme/shared/setup@v2}, {uses: ./setup}, {run: npm test, env: {A: ''}}]}"));
  }

  @Test
  void aRemoteWorkflowThatCannotBeReadIsNeverRun() {
    shop.workflow("ci", CALLER).commit();
    github.push(shop.user);

    shop.race("ci", "--arms", OTHER, "--yes")
        .refuses(
            "test calls acme/shared/.github/workflows/node.yml@v2, which the token cannot read");
    assertThat(github.runs().all()).isEmpty();
  }

  @Test
  void theHistoryGivesTheShareOfMinutesAndTheLikelyCost() throws IOException, InterruptedException {
    shop.workflow(
            "ci",
            """
            on: pull_request
            jobs:
              test:
                runs-on: ${{ matrix.os }}
                strategy: {matrix: {os: [ubuntu-latest, windows-latest]}}
                steps: [{run: make test}]
              deploy: {runs-on: ubuntu-latest, environment: live, steps: [{run: ./ship}]}
            """)
        .commit();
    HistoryJob.record(
        shop.user,
        Stream.of(1, 2)
            .flatMap(
                run ->
                    Stream.of(
                        new HistoryJob("test (ubuntu-latest)", run).taking(1170),
                        new HistoryJob("test (windows-latest)", run)
                            .on("windows-latest")
                            .taking(290),
                        new HistoryJob("deploy", run).taking(100))));

    Cli.Result result =
        shop.user
            .run(
                "race",
                "ci",
                "--repo",
                "acme/shop",
                "--arms",
                OTHER,
                "--repeats",
                "4",
                "--dry-run",
                "--format",
                "json")
            .succeeds();

    // At $0.006 a minute, GitHub bills 20 whole minutes and Depot 19.5.
    assertThat(result.json().at("/estimate/costPerRound/USD").decimalValue())
        .isEqualByComparingTo("0.237");
    assertThat(result.err())
        .contains(
            "Covers: 75% of the workflow's minutes, in its last 2 green runs",
            "Likely cost: $0.237 a round", "for 4 rounds and the first run");
    assertThat(result.json().at("/estimate/cost/USD").decimalValue()).isEqualByComparingTo("1.185");
  }
}
