package furlong.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.testing.Cli;
import furlong.testing.Suites;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real processes and real time. */
class TimingIT {
  @TempDir private Path home;

  @Test
  void armsBuiltToDifferTwofoldMeasureTwofold() {
    Cli user = new Cli(home);
    Suites.write(user, "sleep $ARM", "0.6", "1.2");
    JsonNode comparison =
        user.run(
                "run",
                "--scenario",
                "baseline",
                "--arms",
                "0.6,1.2",
                "--repeats",
                "auto",
                "--format",
                "json")
            .succeeds()
            .json()
            .at("/comparisons/0");
    assertThat(comparison.get("finding").asText()).isEqualTo("slower");
    assertThat(comparison.get("ratio").asDouble()).isBetween(1.85, 2.1);
    assertThat(comparison.get("rounds").asInt()).isLessThan(10);
  }

  @Test
  void aBatchKilledAtManyMomentsResumesToACompleteResult() throws Exception {
    Cli user = new Cli(home);
    Suites.write(user, "echo $ARM >> " + user.path("ran") + "; sleep 0.02", "a", "b");
    user.write("ran", "");
    Random random = new Random(11);
    int kills = 15;
    Process process =
        user.process(
                "run",
                "--scenario",
                "baseline",
                "--arms",
                "a,b",
                "--repeats",
                "50",
                "--warm",
                "--out",
                "r.json")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    for (int kill = 0; kill < kills; kill++) {
      long before = Files.size(user.path("ran"));
      Suites.await(() -> Files.size(user.path("ran")) > before);
      Thread.sleep(random.nextInt(80));
      process.destroyForcibly().waitFor();
      process =
          user.process("resume")
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .start();
    }
    assertThat(process.waitFor()).isZero();
    assertThat(Suites.runs(user, "r.json"))
        .hasSize(100)
        .doesNotHaveDuplicates()
        .allMatch(run -> run.endsWith("success"));
    assertThat(user.read("ran").lines().count()).isBetween(102L, 102L + kills);
  }
}
