package furlong.batch;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.support.process.Environment;
import furlong.testing.Cli;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BatchLockTest {
  @Test
  void askingAboutABatchThatThisProcessHoldsKeepsOtherProcessesOut(@TempDir Path home)
      throws IOException {
    Cli user = OldBatch.restore("0.2.0/cells-euros", home).user();
    Environment environment =
        user.environment(OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
    String id = Batch.ids(environment).get(0);

    try (Batch held = Batch.open(environment, id).orElseThrow()) {
      assertThat(Batch.isLive(environment, held.id())).isTrue();
      assertThat(Batch.open(environment, id)).isEmpty();

      user.exec(user.process("resume").command().toArray(String[]::new))
          .refuses("is running in another process");
    }

    assertThat(Batch.isLive(environment, id)).isFalse();
  }
}
