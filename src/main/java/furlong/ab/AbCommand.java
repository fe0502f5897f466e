package furlong.ab;

import furlong.batch.BatchOptions;
import furlong.batch.BatchRunner;
import furlong.batch.BatchSettings;
import furlong.batch.Continuation;
import furlong.batch.LedgerRecorder;
import furlong.batch.plan.ComparedCommands;
import furlong.batch.plan.Plan;
import furlong.batch.plan.Work;
import furlong.compare.GateOption;
import furlong.ledger.CheckoutIdentity;
import furlong.ledger.Ledger;
import furlong.machines.CommandRun;
import furlong.machines.Machines;
import furlong.model.Arm;
import furlong.model.Subject;
import furlong.output.ReportOptions;
import furlong.suite.SuiteLocation;
import furlong.suite.SuiteOption;
import furlong.support.command.Action;
import furlong.support.command.Arguments;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.support.process.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/**
 * The command {@code ab}, which says whether one command, commit or CPU count is faster than
 * another.
 */
@Command(
    name = "ab",
    sortOptions = false,
    description =
        "Say which of two commands, commits or CPU counts is faster. The first is the baseline.",
    customSynopsis = {
      "furlong ab [OPTIONS] 'COMMAND'...",
      "       furlong ab (--refs A,B | --cpus N,M) [OPTIONS] -- COMMAND..."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  furlong ab 'pytest' 'pytest -n 2'",
      "  furlong ab --refs main,. --setup make -- make test",
      "  furlong ab --refs origin/main,HEAD --fail-if slower --margin 10%% -- ./bench",
      "  furlong ab --refs main,. -- go test -run NONE -bench .",
      "  furlong ab -P jobs 1 4 --prepare 'make clean' 'make -j{jobs}'",
      "  furlong ab --cpus 1,2 --prepare 'make clean' -- make -j2"
    })
public final class AbCommand implements Action {
  /** One command has no finding to stop at, so it runs this often. */
  private static final int RUNS_ALONE = 10;

  @Parameters(
      paramLabel = "COMMAND",
      description = "Lines of bash; or, after --, the words of one command.")
  private List<String> words = new ArrayList<>();

  @Option(
      names = {"--refs", "--ref"},
      split = ",",
      paramLabel = "REF",
      description = "Run in a copy of each commit. A dot is your working tree as it is.")
  private List<String> refs = new ArrayList<>();

  @Option(
      names = "--cpus",
      split = ",",
      paramLabel = "N",
      description = "Run on only this many CPUs.")
  private List<Integer> cpus = new ArrayList<>();

  @Option(
      names = {"-s", "--setup"},
      paramLabel = "CMD",
      description = "Run this once for each arm, first and untimed.")
  private List<String> setup = new ArrayList<>();

  @Option(
      names = {"-p", "--prepare"},
      paramLabel = "CMD",
      description = "Run this before each run, untimed. Give it once, or once for each arm.")
  private List<String> prepare = new ArrayList<>();

  @Option(
      names = {"-w", "--warmup"},
      paramLabel = "N",
      description = "Unmeasured first runs of each arm. Default: 1.")
  private int warmUps = 1;

  @Option(
      names = {"-r", "--runs"},
      paramLabel = "N",
      description = "The same as --repeats N. One command alone runs 10 times.")
  private @Nullable Integer runs;

  @Option(
      names = {"-n", "--name", "--command-name"},
      paramLabel = "NAME",
      description = "Label the arms, in order.")
  private List<String> names = new ArrayList<>();

  @Option(
      names = "--provider",
      paramLabel = "ARM",
      description = "Run it all on this SSH or cloud machine. Default: local.")
  private @Nullable String provider;

  @Option(
      names = "--show-output",
      description = "Show the commands' output on standard error, and not only a failure's.")
  private boolean showOutput;

  @Option(
      names = "--store",
      paramLabel = "default|PATH",
      description = "Also append each run to this ledger.")
  private @Nullable String store;

  @Option(
      names = "--results",
      paramLabel = "FILE",
      description = "The new result file, for compare. Default: one in the state directory.")
  private @Nullable Path results;

  @Mixin private OutcomeOptions outcome;
  @Mixin private ScanOptions scan;
  @Mixin private GateOption gate;
  @Mixin private ReportOptions report;
  @Mixin private BatchOptions options;
  @Mixin private SuiteOption suite;
  @Spec private CommandSpec spec;

  @Override
  public int run(Environment environment) throws IOException, InterruptedException {
    report.check(environment);

    Arguments.atLeast(0, "--warmup", warmUps);
    Ledger ledger = store == null ? null : Ledger.named(store, environment);
    SuiteLocation location = suite.location(environment);
    AbVariants variants =
        new AbVariants(AbCommands.of(lines(), setup, prepare, names, scan), refs, cpus);
    BatchSettings settings = settings(variants.count());
    Plan plan = plan(variants, location, settings, ledger, environment);

    Optional<BatchRunner.Ended> ended =
        BatchRunner.start(plan, settings, null, Machines.drivers(environment), environment);
    if (ledger != null) {
      ended.ifPresent(done -> LedgerRecorder.summarize(plan, done.results(), environment));
    }
    return BatchRunner.conclude(ended, report, environment);
  }

  /**
   * The commands as lines of bash. Each word before {@code --} is a line, and the words after it
   * together make one.
   */
  private List<String> lines() {
    List<String> typed = spec.commandLine().getParseResult().originalArgs();
    int after = typed.contains("--") ? typed.size() - typed.indexOf("--") - 1 : 0;
    if (after < 2) {
      return words;
    }
    List<String> lines = new ArrayList<>(words.subList(0, words.size() - after));
    lines.add(Words.join(words.subList(lines.size(), words.size())));
    return lines;
  }

  private BatchSettings settings(int arms) {
    if (arms == 1 && gate.isOn()) {
      throw new BadInputException(
          "--fail-if has nothing to compare with; give two commands, each in quotes and with no -- before them, or two --refs or --cpus");
    } else if (runs != null && spec.commandLine().getParseResult().hasMatchedOption("--repeats")) {
      throw new BadInputException("--runs and --repeats are the same; give one of them");
    }
    String repeats =
        runs != null
            ? String.valueOf(Arguments.atLeast(1, "--runs", runs))
            : arms == 1 ? String.valueOf(RUNS_ALONE) : "auto";
    return options.settings(repeats, Continuation.MOST_ROUNDS, null);
  }

  private Plan plan(
      AbVariants variants,
      SuiteLocation location,
      BatchSettings settings,
      @Nullable Ledger ledger,
      Environment environment)
      throws IOException, InterruptedException {
    List<Arm> machines =
        CommandRun.arms(Stream.ofNullable(provider).toList(), location, environment);
    if (machines.size() > 1) {
      throw new BadInputException(
          "--provider takes one machine; to compare several, use `furlong bench run --providers "
              + provider
              + "`");
    }

    List<Arm> arms = variants.arms(machines.get(0), environment);
    ComparedCommands commands =
        new ComparedCommands(
            variants.secrets(machines.get(0), environment).hide(String.join(" vs ", lines())),
            environment.directory().toString(),
            variants.commands().setup(),
            variants.commands().prepareByArm(arms),
            warmUps,
            showOutput,
            settings.sequential() && !options.limitsRepeats()
                ? ComparedCommands.timeLimitOf(lines())
                : null,
            gate.isOn(),
            outcome.figures(settings.metric()),
            outcome.acceptedCodes(),
            "memory".equals(settings.metric()),
            refs.size() > 1);
    CheckoutIdentity checkout = CheckoutIdentity.of(environment);
    return new Plan(
        new Work(
            arms,
            commands,
            location.stored(),
            true,
            settings.timeout(),
            null,
            Work.DEFAULT_ACCOUNT_LIMIT),
        settings.design(arms),
        Subject.AB,
        CommandRun.source(checkout.repository()),
        results == null ? null : environment.resolve(results).normalize().toString(),
        ledger == null
            ? null
            : LedgerRecorder.destination(ledger, Subject.AB, checkout, machines.get(0).name()),
        settings.maxCost(),
        variants.caveats(environment));
  }
}
