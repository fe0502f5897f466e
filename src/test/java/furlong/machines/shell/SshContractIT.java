package furlong.machines.shell;

import furlong.batch.BatchContext;
import furlong.batch.Driver;
import furlong.batch.DriverContract;
import furlong.batch.TestingBatch;
import furlong.model.Arm;
import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

class SshContractIT implements DriverContract {
  private Cli user;
  private Sshd box;

  @BeforeEach
  void start(@TempDir Path home) throws Exception {
    user = new Cli(home);
    box = Sshd.box(user, "KexAlgorithms curve25519-sha256");
  }

  @AfterEach
  void stop() {
    box.close();
  }

  @Override
  public Cli user() {
    return user;
  }

  @Override
  public Arm arm() {
    return TestingBatch.suiteOf(user).arms().named("box");
  }

  @Override
  public Driver driver(BatchContext context) {
    return new ShellDriver(context);
  }

  @Override
  public List<String> leftovers() throws IOException {
    try (Stream<Path> files = Files.walk(box.home())) {
      return files.filter(Files::isRegularFile).map(Path::toString).toList();
    }
  }
}
