package furlong.batch;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.machines.cloud.CloudStandIn;
import furlong.machines.shell.Sshd;
import furlong.machines.shell.Watch;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Batches that 0.1.0 left unfinished on SSH and cloud arms resume. */
class OldJournalsIT {
  @TempDir private Path home;

  @ParameterizedTest
  @CsvSource({"command-local-ssh, 4, 4", "cells-local-ssh, 6, 0"})
  void aBatchOnAnSshHostResumes(String name, int measurements, int records) throws Exception {
    OldBatch batch = OldBatch.restore("0.1.0/" + name, home);
    try (Sshd unused = Sshd.box(batch.user(), "")) {
      assertThat(batch.resume()).hasSize(measurements);
    }
    if (records > 0) {
      assertThat(Watch.records(batch.user())).hasSize(records);
    }
  }

  /** Its machine has gone since, and a new one is taken. The days between count toward no limit. */
  @ParameterizedTest
  @CsvSource({"command-aws, aws", "cells-hetzner, hetzner"})
  void aBatchWithAnOpenLeaseResumes(String name, String provider) throws Exception {
    OldBatch batch = OldBatch.restore("0.1.0/" + name, home);
    try (CloudStandIn cloud = CloudStandIn.start(provider, batch.user())) {
      assertThat(batch.user().run("bench", "report").err())
          .contains("the " + provider + " lease", "is still open");

      assertThat(batch.resume()).hasSize(2);

      assertThat(cloud.made()).hasSize(1);
      assertThat(cloud.inventory()).isEmpty();
    }
  }
}
