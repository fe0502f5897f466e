package furlong.bench;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.testing.Cli;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code bench check} holds the newest commit to the policy by itself. */
class NewestCommitTest {
  private final StringBuilder store = new StringBuilder();
  private Cli user;

  @BeforeEach
  void seventyFastRuns(@TempDir Path home) {
    user = new Cli(home);
    IntStream.range(0, 70)
        .forEach(run -> add(1, "old" + run / 10, "2026-03-0" + (1 + run / 10), 1));
  }

  @Test
  void fastRunsOfOldCommitsHideNoSlowOnesOfTheNewest() {
    add(2, "new", "2026-04-01", 90);
    check().succeeds();

    add(1, "new", "2026-04-02", 90);
    assertThat(check("--json").exits(1).json().at("/groups/0/reasons").toString())
        .isEqualTo("[\"newest_commit_p95_runner_total_exceeded\"]");
    assertThat(check("--public").exits(1).out()).contains("1 min 30 s");
    check("--min-samples", "4").succeeds();

    add(3, "mended", "2026-04-03", 1);
    check().succeeds();
  }

  @Test
  void neitherARunOfAnOldCommitNorAWrongDateNorTheOrderOfLinesMakesACommitNewest() {
    add(3, "new", "2026-04-01", 90);
    add(3, "old0", "2026-04-02", 1);
    add(3, "misdated", "2062-04-01", 1);
    add(3, "older", "2026-02-01", 1);

    check().exits(1);
  }

  private void add(int runs, String commit, String day, int seconds) {
    store.append(
        ("{\"schemaVersion\":1,\"recordedAt\":\"%sT12:00:00Z\",\"source\":\"run\",\"benchmark\":{\"repoName\":\"shop\",\"repoHead\":\"%s\"},"
                + "\"timing\":{\"provider\":\"local\",\"totalMs\":%d,\"runnerTotalMs\":%<d,\"exitCode\":0}}\n")
            .formatted(day, commit, seconds * 1000)
            .repeat(runs));
  }

  private Cli.Result check(String... options) {
    user.write("s.jsonl", store.toString());
    return user.run(
        Stream.concat(
                Stream.of("bench", "check", "--store", "s.jsonl", "--max-p95-runner-total", "1m"),
                Stream.of(options))
            .toArray(String[]::new));
  }
}
