package furlong.machines;

import furlong.batch.Batch;
import furlong.batch.BatchContext;
import furlong.batch.Driver;
import furlong.batch.DriverFactory;
import furlong.github.Access;
import furlong.github.GitHubRepository;
import furlong.machines.github.GitHubDriver;
import furlong.machines.github.Sweep;
import furlong.machines.scaffold.SuiteWorkflowFiles;
import furlong.model.Arm;
import furlong.model.Machine;
import furlong.suite.SuiteLocation;
import furlong.support.command.Errors;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes the driver of GitHub Actions runners. */
final class GitHubDriverFactory implements DriverFactory {
  private final Environment environment;
  private final Function<BatchContext, GitHubDriver> driver;

  /**
   * What is missing is looked up once, because every runner needs the same credential and looking
   * for it may start gh.
   */
  private @Nullable List<String> missing;

  GitHubDriverFactory(Environment environment, Function<BatchContext, GitHubDriver> driver) {
    this.driver = driver;
    this.environment = environment;
  }

  @Override
  public boolean serves(Machine machine) {
    return machine.runsOn().isPresent();
  }

  @Override
  public Driver open(BatchContext batch) {
    return driver.apply(batch);
  }

  @Override
  public List<String> missing(Arm arm) throws IOException, InterruptedException {
    if (missing == null) {
      try {
        Access.of(environment);
        missing = List.of();
      } catch (BadInputException e) {
        missing = List.of("arm \"" + arm.name() + "\": " + Errors.describe(e));
      }
    }
    return missing;
  }

  /** Sweeps the named repository, or else the benchmark repository that the user is in. */
  @Override
  public List<String> sweep(SweepRequest request, Predicate<String> batchIsLive)
      throws IOException, InterruptedException {
    Optional<String> name = Optional.ofNullable(request.repo());
    if (name.isEmpty() && SuiteWorkflowFiles.areKeptAt(SuiteLocation.choose(null, environment))) {
      name = GitHubRepository.nameOf(environment, environment.directory());
    }
    if (name.isEmpty()) {
      return List.of();
    }
    Consumer<String> say = environment.err()::println;
    GitHubRepository repository = GitHubRepository.open(environment, name.get(), say);
    return new Sweep(repository, Batch.ids(environment)::contains, batchIsLive, say)
        .run(request.dryRun());
  }
}
