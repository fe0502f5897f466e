package furlong.run;

import static java.util.Objects.requireNonNullElse;

import furlong.batch.BatchRunner;
import furlong.batch.BatchSettings;
import furlong.batch.plan.Cell;
import furlong.batch.plan.Cells;
import furlong.batch.plan.Plan;
import furlong.batch.plan.Work;
import furlong.git.WorkingPlace;
import furlong.github.Access;
import furlong.github.GitHubRepository;
import furlong.machines.Machines;
import furlong.model.Arm;
import furlong.model.Measurement;
import furlong.model.Results;
import furlong.suite.Scenario;
import furlong.suite.Suite;
import furlong.suite.SuiteCheck;
import furlong.suite.SuiteLocation;
import furlong.support.command.Release;
import furlong.support.input.BadInputException;
import furlong.support.input.Problems;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A race of a suite's cells. An empty list of names stands for the suite's usual ones.
 *
 * @param out the result file, as typed
 * @param repo the repository for github arms; absent for the suite's origin
 */
record SuiteRun(
    List<String> fixtures,
    List<String> scenarios,
    List<String> armNames,
    boolean warm,
    String label,
    @Nullable Path out,
    @Nullable String repo,
    int accountLimit) {
  /** After a dry run there is no result. */
  Optional<BatchRunner.Ended> run(Suite suite, BatchSettings settings, Environment environment)
      throws IOException, InterruptedException {
    Cells cells = cells(suite);
    List<Arm> arms = armNames.isEmpty() ? suite.arms().defaults() : suite.arms().named(armNames);
    if (arms.isEmpty()) {
      throw new BadInputException(
          "no arms to race: the suite's pricing.toml has no default runner; name some, as in --arms local");
    }
    if (accountLimit < 1) {
      throw new BadInputException("--account-limit must be at least 1");
    }
    boolean onGitHub = arms.stream().anyMatch(arm -> arm.machine().runsOn().isPresent());
    String repository =
        onGitHub && !settings.dryRun()
            ? GitHubRepository.currentName(
                environment, repo == null ? origin(suite.location(), environment) : repo)
            : repo;
    Work work =
        new Work(
            arms,
            cells,
            suite.location().stored(),
            warm,
            settings.timeout(),
            repository,
            accountLimit);
    Plan plan =
        new Plan(
            work,
            settings.design(arms),
            label,
            source(suite.location(), repository, environment),
            out == null ? null : environment.resolve(out).normalize().toString(),
            null,
            settings.maxCost(),
            List.of());
    return BatchRunner.start(plan, settings, suite, Machines.drivers(environment), environment);
  }

  private Cells cells(Suite suite) throws IOException, InterruptedException {
    Problems problems = new Problems();
    List<Scenario> selected = suite.select(suite.toRace(fixtures), scenarios, scenario -> true);
    SuiteCheck.edits(suite, selected, problems);
    problems.throwIfAny();
    return new Cells(
        selected.stream()
            .map(scenario -> new Cell(suite.fixture(scenario.fixture()), scenario))
            .toList());
  }

  /** Names the code under test, so that {@code compare} never pools different suites. */
  private static Results.Source source(
      SuiteLocation suite, @Nullable String repository, Environment environment)
      throws IOException, InterruptedException {
    if (suite.bundled()) {
      return BatchRunner.source(requireNonNullElse(repository, "furlong/suite"), Release.version());
    }
    WorkingPlace place = WorkingPlace.of(environment, suite.root());
    // The last two parts of the address, which can hold no credential.
    Matcher origin = Pattern.compile("([\\w.-]+/[\\w.-]+?)(\\.git)?/?$").matcher(place.origin());
    String name = origin.find() ? origin.group(1) : "local/" + suite.root().getFileName();
    return BatchRunner.source(
        requireNonNullElse(repository, name),
        place.head().isEmpty() ? Measurement.UNKNOWN : place.head());
  }

  /** Where the suite, or else the current directory, is pushed. */
  private static String origin(SuiteLocation suite, Environment environment)
      throws IOException, InterruptedException {
    return GitHubRepository.nameOf(
            environment, suite.bundled() ? environment.directory() : suite.root())
        .orElseThrow(
            () ->
                new BadInputException(
                    "github arms need a benchmark repository, and the suite has no remote on "
                        + Access.webHost(environment)
                        + "; name one with --repo OWNER/NAME, make one with `furlong init DIR`, or use --arms local"));
  }
}
