package furlong.machines;

import furlong.batch.BatchRunner;
import furlong.batch.BatchSettings;
import furlong.batch.LedgerRecorder;
import furlong.batch.plan.Plan;
import furlong.batch.plan.UserCommand;
import furlong.batch.plan.Work;
import furlong.ledger.CheckoutIdentity;
import furlong.ledger.Ledger;
import furlong.model.Arm;
import furlong.model.Design;
import furlong.model.Machine;
import furlong.model.Measurement;
import furlong.model.RepositoryId;
import furlong.model.Results;
import furlong.model.Subject;
import furlong.suite.Arms;
import furlong.suite.SuiteLocation;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The user's own command as a batch: once on one arm, or in rounds on several. */
public final class CommandRun {
  private final SuiteLocation suite;
  private final BatchSettings settings;
  private final Environment environment;

  public CommandRun(SuiteLocation suite, BatchSettings settings, Environment environment) {
    this.suite = suite;
    this.settings = settings;
    this.environment = environment;
  }

  /** Runs the command once, with its streams passed through, and gives its exit code. */
  public int once(List<String> words, @Nullable String provider, @Nullable Ledger ledger)
      throws IOException, InterruptedException {
    List<Arm> arms = arms(provider == null ? List.of() : List.of(provider), suite, environment);
    if (arms.size() > 1) {
      throw new BadInputException(
          "--provider takes one arm; to run on several, use `furlong bench run --providers "
              + provider
              + "`");
    }
    UserCommand command = new UserCommand(words, environment.directory().toString(), null, true);
    Optional<BatchRunner.Ended> ended =
        BatchRunner.start(
            plan(command, arms, ledger),
            settings,
            null,
            Machines.drivers(environment),
            environment);
    if (ended.isEmpty()) {
      return 0;
    }
    List<Measurement> runs = ended.get().results().runs();
    Integer own = runs.isEmpty() ? null : runs.get(0).exitCode();
    // A command that was disturbed is no success of the batch, but its own exit code stands.
    return own != null && (own != 0 || !runs.get(0).succeeded()) ? own : ended.get().code();
  }

  /**
   * Runs the command in rounds on each arm, and records every attempt. After a dry run there is no
   * result.
   */
  public Optional<BatchRunner.Ended> inRounds(
      List<String> words, List<String> providers, @Nullable Boolean cold, Ledger ledger)
      throws IOException, InterruptedException {
    UserCommand command = new UserCommand(words, environment.directory().toString(), cold, false);
    Plan plan = plan(command, arms(providers, suite, environment), ledger);
    Optional<BatchRunner.Ended> ended =
        BatchRunner.start(plan, settings, null, Machines.drivers(environment), environment);
    ended.ifPresent(done -> LedgerRecorder.summarize(plan, done.results(), environment));
    return ended;
  }

  /** The named arms, in the order given; this machine if none is. */
  public static List<Arm> arms(List<String> typed, SuiteLocation suite, Environment environment)
      throws IOException {
    List<String> names =
        typed.stream()
            .flatMap(list -> Arrays.stream(list.split(",")))
            .filter(name -> !name.isBlank())
            .toList();
    List<String> wanted = names.isEmpty() ? List.of(Arm.LOCAL) : names;
    // Loading the TOML parser takes longer than all else that Furlong adds to a command, so it
    // is loaded only if some file may define the arm.
    if (wanted.equals(List.of(Arm.LOCAL))
        && suite.bundled()
        && !Files.exists(environment.configDirectory().resolve("arms.toml"))) {
      return List.of(Arm.on(Arm.LOCAL, new Machine.Local(null)));
    }
    List<Arm> arms = Arms.load(suite, environment).named(wanted);
    for (Arm arm : arms) {
      if (arm.machine().runsOn().isPresent()) {
        throw new BadInputException(
            "\""
                + arm.name()
                + "\" is a GitHub Actions runner, which runs workflows and not commands; "
                + "use `furlong race`, or a local, SSH or cloud arm");
      }
    }
    return arms;
  }

  private Plan plan(UserCommand command, List<Arm> arms, @Nullable Ledger ledger)
      throws IOException, InterruptedException {
    String source = command.withInput() ? Subject.RUN : Subject.BENCH_RUN;
    // On this machine alone there is nothing to reuse, so --warm only labels the records, as in
    // crabbox.
    boolean warmUp =
        Boolean.FALSE.equals(command.cold())
            && arms.stream().anyMatch(arm -> arm.machine().isRemote());
    Work work =
        new Work(
            arms,
            command,
            suite.stored(),
            warmUp,
            settings.timeout(),
            null,
            Work.DEFAULT_ACCOUNT_LIMIT);
    Design design = settings.design(arms);
    CheckoutIdentity checkout =
        ledger == null
            ? new CheckoutIdentity(RepositoryId.NONE, "")
            : CheckoutIdentity.of(environment);

    return new Plan(
        work,
        design,
        source,
        source(checkout.repository()),
        null,
        ledger == null ? null : LedgerRecorder.destination(ledger, source, checkout, ""),
        settings.maxCost(),
        List.of());
  }

  public static Results.Source source(RepositoryId repository) {
    return BatchRunner.source(
        repository.name().isEmpty() ? Measurement.UNKNOWN : repository.name(),
        repository.head().isEmpty() ? Measurement.UNKNOWN : repository.head());
  }
}
