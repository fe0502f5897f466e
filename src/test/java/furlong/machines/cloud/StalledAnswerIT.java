package furlong.machines.cloud;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.testing.Cli;
import furlong.testing.StallingServer;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The test waits out the client's real timeout of 30 s. */
class StalledAnswerIT {
  private static final String NOTHING =
      "{\"servers\": [], \"firewalls\": [], \"ssh_keys\": [], \"primary_ips\": []}";

  @Test
  @Timeout(120)
  void cleanAsksAgainWhenHetznersAnswerStallsInItsBody(@TempDir Path home) throws IOException {
    try (StallingServer hetzner = new StallingServer(NOTHING)) {
      Cli user =
          new Cli(home).env("HCLOUD_TOKEN", "made-up").env("HCLOUD_ENDPOINT", hetzner.address());

      assertThat(user.run("clean", "--dry-run").succeeds().out())
          .contains("Nothing was left behind.");
      assertThat(hetzner.requests()).isGreaterThan(1);
    }
  }
}
