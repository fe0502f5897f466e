package furlong.backend.shell;

import furlong.backend.Backend;
import furlong.backend.BackendContract;
import furlong.backend.BatchContext;
import furlong.backend.TestingBatch;
import furlong.suite.Arm;
import furlong.testing.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

class LocalContractTest implements BackendContract {
  @TempDir Path home;

  @Override
  public Cli user() {
    return new Cli(home);
  }

  @Override
  public Arm arm() {
    return TestingBatch.suiteOf(user()).arms().named("local");
  }

  @Override
  public Backend backend(BatchContext context) {
    return new ShellBackend(context);
  }

  @Override
  public List<String> leftovers() {
    return Stream.of(home.resolve("cache/furlong/work"))
        .filter(Files::exists)
        .map(Path::toString)
        .toList();
  }
}
