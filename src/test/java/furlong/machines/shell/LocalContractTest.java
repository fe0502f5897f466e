package furlong.machines.shell;

import furlong.batch.BatchContext;
import furlong.batch.Driver;
import furlong.batch.DriverContract;
import furlong.batch.TestingBatch;
import furlong.model.Arm;
import furlong.testing.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

class LocalContractTest implements DriverContract {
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
  public Driver driver(BatchContext context) {
    return new ShellDriver(context);
  }

  @Override
  public List<String> leftovers() {
    return Stream.of(home.resolve("cache/furlong/work"))
        .filter(Files::exists)
        .map(Path::toString)
        .toList();
  }
}
