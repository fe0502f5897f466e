package furlong.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.batch.BatchOptions;
import furlong.batch.BatchRunner;
import furlong.batch.BatchSettings;
import furlong.batch.plan.Cell;
import furlong.batch.plan.Cells;
import furlong.batch.plan.Plan;
import furlong.batch.plan.Work;
import furlong.git.WorkingPlace;
import furlong.github.Access;
import furlong.github.GitHubRepository;
import furlong.ledger.Ledger;
import furlong.machines.CommandRun;
import furlong.machines.Machines;
import furlong.model.Arm;
import furlong.model.Measurement;
import furlong.model.Results;
import furlong.output.FormatOption;
import furlong.suite.Scenario;
import furlong.suite.Suite;
import furlong.suite.SuiteCheck;
import furlong.suite.SuiteLocation;
import furlong.suite.SuiteOption;
import furlong.support.command.Action;
import furlong.support.command.Release;
import furlong.support.input.BadInputException;
import furlong.support.input.Problems;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Races cells of a suite, or runs one command. */
@Command(
    name = "run",
    sortOptions = false,
    description = "Race a suite's cells on arms; or, after --, run one command on one arm.",
    customSynopsis = {
      "furlong run [--fixture F] [--scenario S] [--arms A,B] [OPTIONS]",
      "       furlong run [--provider P] [--timing-record default|PATH] -- COMMAND..."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  furlong run --fixture sample --scenario leaf --arms local,box --repeats auto",
      "  furlong run --warm --repeats 3 --max-usd 10 --out full.json",
      "  furlong run --timing-record default -- pnpm test"
    })
public final class RunCommand implements Action {
  /**
   * The default timeout is that of a job in the generated workflows, so that every kind of arm has
   * the same.
   */
  private static final Duration CELL_TIMEOUT = Duration.ofMinutes(60);

  @Option(
      names = {"--fixture", "--fixtures"},
      split = ",",
      paramLabel = "F",
      description = "Default: all that are not adversarial.")
  private List<String> fixtures = new ArrayList<>();

  @Option(
      names = {"--scenario", "--scenarios"},
      split = ",",
      paramLabel = "S",
      description = "Default: all.")
  private List<String> scenarios = new ArrayList<>();

  @Option(
      names = {"--arms", "--arm"},
      split = ",",
      paramLabel = "ARM",
      description = "Default: the newest price table's runners.")
  private List<String> armNames = new ArrayList<>();

  @Option(
      names = "--warm",
      description = "First run each fixture's baseline, unmeasured, to fill the caches.")
  private boolean warm;

  @Option(names = "--label", paramLabel = "TEXT", description = "A name for the results.")
  private String label = "run";

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "The new result file. Default: one in the state directory.")
  private @Nullable Path out;

  @Mixin private FormatOption format = new FormatOption();

  @Option(
      names = "--repo",
      paramLabel = "OWNER/NAME",
      description = "The repository for github arms. Default: the suite's origin.")
  private @Nullable String repo;

  @Option(
      names = "--account-limit",
      paramLabel = "N",
      description = "How many jobs your GitHub account runs at once. Default: 20.")
  private int accountLimit = Work.DEFAULT_ACCOUNT_LIMIT;

  @Mixin private BatchOptions options;
  @Mixin private SuiteOption suiteOption;

  @Option(
      names = "--provider",
      paramLabel = "ARM",
      description = "The arm for COMMAND. Default: local.")
  private @Nullable String provider;

  @Option(
      names = "--timing-record",
      paramLabel = "default|PATH",
      description = "Append COMMAND's timing to this ledger.")
  private @Nullable String timingRecord;

  @Parameters(
      paramLabel = "COMMAND",
      description = "A command; its streams and exit code pass through.")
  private List<String> command = new ArrayList<>();

  @Spec private CommandSpec spec;

  @Override
  public int run(Environment environment) throws IOException, InterruptedException {
    if (command.isEmpty()) {
      if (provider != null || timingRecord != null) {
        throw new BadInputException(
            "--provider and --timing-record need a command after --; for a suite's cells, use --arms and --out");
      }
      return BatchRunner.conclude(race(environment), format.output(), environment);
    }
    Set<String> forCommands =
        Set.of(
            "--provider",
            "--timing-record",
            "--suite",
            "--timeout",
            "--max-cost",
            "--max-usd",
            "--dry-run",
            "--yes");
    for (OptionSpec option : spec.commandLine().getParseResult().matchedOptions()) {
      if (!forCommands.contains(option.longestName())) {
        throw new BadInputException(
            option.shortestName()
                + " is for a suite's cells, but \""
                + command.get(0)
                + "\" starts a command; remove one, or use `furlong bench run` to repeat a command");
      }
    }
    boolean off =
        timingRecord == null
            || timingRecord.isBlank()
            || timingRecord.strip().equalsIgnoreCase("off");
    return new CommandRun(
            suiteOption.location(environment), options.settings("1", null), environment)
        .once(
            command,
            provider,
            off ? null : Ledger.named(requireNonNull(timingRecord), environment));
  }

  /** Runs the batch of cells that the options describe. After a dry run there is no result. */
  Optional<BatchRunner.Ended> race(Environment environment)
      throws IOException, InterruptedException {
    Suite suite = suiteOption.load(environment);
    BatchSettings settings = options.settings("1", CELL_TIMEOUT);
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
    // The name is the last two parts of the address, which can hold no credential.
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
