package furlong.cli;

import furlong.driver.github.GitHubDriver;
import furlong.driver.github.Sweep;
import furlong.engine.Batch;
import furlong.engine.BatchContext;
import furlong.engine.Driver;
import furlong.github.api.Access;
import furlong.github.api.GitHubRepository;
import furlong.github.scaffold.SuiteWorkflowFiles;
import furlong.model.Arm;
import furlong.suite.Suite;
import furlong.suite.SuiteLocation;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** How the commands reach the GitHub driver. */
final class GitHubWiring {
  private GitHubWiring() {}

  static Driver driver(BatchContext context) {
    return GitHubDriver.dispatching(context);
  }

  /** The default for {@code --repo}: where the suite, or else the current directory, is pushed. */
  static String repository(Environment environment, Suite suite)
      throws IOException, InterruptedException {
    SuiteLocation location = suite.location();
    return GitHubRepository.nameOf(
            environment, location.bundled() ? environment.directory() : location.root())
        .orElseThrow(
            () ->
                new BadInputException(
                    "github arms need a benchmark repository, and the suite has no remote on "
                        + Access.webHost(environment)
                        + "; name one with --repo OWNER/NAME, make one with `furlong init DIR`, or use --arms local"));
  }

  static List<String> workflowProblems(Suite suite) throws IOException {
    return SuiteWorkflowFiles.areKeptAt(suite.location())
        ? new SuiteWorkflowFiles(suite).problems()
        : List.of();
  }

  /** Sweeps the named repository, or else the benchmark repository that the user is in. */
  static List<String> sweep(
      Environment environment, @Nullable String repo, Predicate<String> batchIsLive, boolean dryRun)
      throws IOException, InterruptedException {
    Optional<String> name = Optional.ofNullable(repo);
    if (name.isEmpty() && SuiteWorkflowFiles.areKeptAt(SuiteLocation.choose(null, environment))) {
      name = GitHubRepository.nameOf(environment, environment.directory());
    }
    if (name.isEmpty()) {
      return List.of();
    }
    Consumer<String> say = environment.err()::println;
    GitHubRepository repository = GitHubRepository.open(environment, name.get(), say);
    return new Sweep(repository, Batch.ids(environment)::contains, batchIsLive, say).run(dryRun);
  }

  /** What would stop a github arm, as far as can be told without the network. */
  static List<String> diagnose(Environment environment, Arm arm)
      throws IOException, InterruptedException {
    try {
      Access.of(environment);
      return List.of();
    } catch (BadInputException e) {
      return List.of("arm \"" + arm.name() + "\": " + Errors.describe(e));
    }
  }
}
