package furlong.machines;

import furlong.batch.BatchContext;
import furlong.batch.Driver;
import furlong.batch.DriverFactory;
import furlong.machines.cloud.CloudSweep;
import furlong.machines.cloud.Clouds;
import furlong.machines.shell.Requirements;
import furlong.machines.shell.ShellDriver;
import furlong.model.Arm;
import furlong.model.Machine;
import furlong.suite.Arms;
import furlong.suite.SuiteLocation;
import furlong.support.process.Environment;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Makes the driver of local, SSH and cloud arms. */
record ShellDriverFactory(Environment environment) implements DriverFactory {
  @Override
  public boolean serves(Machine machine) {
    return ShellDriver.serves(machine);
  }

  /** Asks a cloud for its own price, unless the user wrote the arm's price themselves. */
  @Override
  public Arm quote(Arm arm) throws IOException, InterruptedException {
    Optional<Machine.Cloud> cloud = arm.machine().lease();
    if (cloud.isEmpty()) {
      return arm;
    }
    SuiteLocation bundled = SuiteLocation.restore(null, environment);
    boolean own =
        arm.price() != null
            && Arms.load(bundled, environment).prices().rows().stream()
                .noneMatch(row -> row.price().equals(arm.price()));
    return own ? arm : Clouds.quote(environment, arm, cloud.get());
  }

  @Override
  public Driver open(BatchContext batch) {
    return new ShellDriver(batch);
  }

  @Override
  public List<String> missing(Arm arm) throws IOException, InterruptedException {
    return Requirements.missing(environment, arm);
  }

  @Override
  public List<String> sweep(SweepRequest request, Predicate<String> batchIsLive)
      throws IOException, InterruptedException {
    Arms arms = Arms.load(SuiteLocation.choose(request.suite(), environment), environment);
    return new CloudSweep(
            environment, arms.prices(), batchIsLive, request.dryRun(), request.expired())
        .run(arms.all());
  }
}
