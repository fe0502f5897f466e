package furlong.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.batch.BatchOptions;
import furlong.batch.BatchRunner;
import furlong.batch.plan.Work;
import furlong.ledger.Ledger;
import furlong.machines.CommandRun;
import furlong.output.FormatOption;
import furlong.suite.SuiteOption;
import furlong.support.command.Action;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
  /** The limit of a job in the generated workflows, so that every kind of arm has the same. */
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
  private @Nullable String label;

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

  /** Runs the batch of cells that the options describe. */
  Optional<BatchRunner.Ended> race(Environment environment)
      throws IOException, InterruptedException {
    return new SuiteRun(
            fixtures,
            scenarios,
            armNames,
            warm,
            requireNonNullElse(label, "run"),
            out,
            repo,
            accountLimit)
        .run(suiteOption.load(environment), options.settings("1", CELL_TIMEOUT), environment);
  }
}
