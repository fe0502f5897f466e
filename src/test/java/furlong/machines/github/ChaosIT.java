package furlong.machines.github;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.github.standin.Chaos;
import furlong.github.standin.GitHubStandIn;
import furlong.github.standin.PlayedRun;
import java.io.IOException;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChaosIT {
  @RegisterExtension final Bench bench = new Bench();

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4})
  void faultsAndKillsStartNoRunTwiceLoseNoResultAndLeaveNoBranch(long seed) throws IOException {
    bench.withSuite().push();
    bench.github.flavour(
        seed % 2 == 0 ? GitHubStandIn.Flavour.CURRENT : GitHubStandIn.Flavour.ENTERPRISE);
    Chaos chaos = new Chaos(bench.github, bench.clock, seed, 6, 22);
    chaos.run(bench.user, Bench.runWith("--repeats 4 --seed 1 --account-limit 6")).succeeds();

    assertThat(chaos.killed()).isGreaterThanOrEqualTo(4);
    assertThat(bench.outcomes()).hasSize(32).containsOnly("success");
    assertThat(bench.results().get("runs").findValuesAsText("url"))
        .map(url -> Long.valueOf(url.substring(url.lastIndexOf('/') + 1)))
        .containsExactlyInAnyOrderElementsOf(bench.runs().stream().map(PlayedRun::id).toList());
    assertThat(bench.github.runs().mostInFlight()).isLessThanOrEqualTo(6);
    bench.assertNothingLeft();
  }
}
