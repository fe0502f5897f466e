package furlong.machines.cloud;

import furlong.batch.BatchContext;
import furlong.batch.Driver;
import furlong.batch.DriverContract;
import furlong.batch.TestingBatch;
import furlong.machines.shell.ShellDriver;
import furlong.model.Arm;
import furlong.testing.Cli;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"aws", "hetzner"})
class CloudContractIT implements DriverContract {
  @Parameter String provider;
  private Cli user;
  private CloudStandIn cloud;

  @BeforeEach
  void start(@TempDir Path home) throws Exception {
    user = new Cli(home);
    cloud = CloudStandIn.start(provider, user);
  }

  @AfterEach
  void stop() {
    cloud.close();
  }

  @Override
  public Cli user() {
    return user;
  }

  @Override
  public Arm arm() {
    return TestingBatch.suiteOf(user).arms().named(provider);
  }

  @Override
  public Driver driver(BatchContext context) {
    return new ShellDriver(context);
  }

  @Override
  public List<String> leftovers() throws Exception {
    return cloud.inventory();
  }
}
