package furlong.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.engine.Plan;
import furlong.engine.UserCommand;
import furlong.engine.Work;
import furlong.model.Arm;
import furlong.model.Design;
import furlong.model.Machine;
import furlong.model.Measurement;
import furlong.model.RepositoryId;
import furlong.model.Subject;
import furlong.store.ledger.CheckoutIdentity;
import furlong.store.ledger.Ledger;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The user's own command as a batch: once on one arm, or in rounds on several. */
final class CommandRun {
  private CommandRun() {}

  /** Runs it once, with its streams passed through, and gives its exit code. */
  static int run(
      List<String> words,
      @Nullable String provider,
      @Nullable String timingRecord,
      SuiteOption suite,
      BatchOptions options,
      Environment environment)
      throws IOException, InterruptedException {
    List<Arm> arms = arms(provider == null ? List.of() : List.of(provider), suite, environment);
    if (arms.size() > 1) {
      throw new BadInputException(
          "--provider takes one arm; to run on several, use `furlong bench run --providers "
              + provider
              + "`");
    }
    boolean off =
        timingRecord == null
            || timingRecord.isBlank()
            || timingRecord.strip().equalsIgnoreCase("off");
    Ledger ledger = off ? null : Ledger.named(requireNonNull(timingRecord), environment);
    UserCommand command = new UserCommand(words, environment.directory().toString(), null, true);
    Optional<BatchRunner.Ended> ended =
        BatchRunner.start(
            plan(command, arms, ledger, suite, options, environment), options, null, environment);
    if (ended.isEmpty()) {
      return 0;
    }
    List<Measurement> runs = ended.get().results().runs();
    int own = runs.isEmpty() ? 0 : requireNonNullElse(runs.get(0).exitCode(), 0);
    return own != 0 ? own : ended.get().code();
  }

  /** The named arms, in the order given; this machine if none is. */
  static List<Arm> arms(List<String> typed, SuiteOption suite, Environment environment)
      throws IOException {
    List<String> names =
        typed.stream()
            .flatMap(list -> Arrays.stream(list.split(",")))
            .filter(name -> !name.isBlank())
            .toList();
    List<String> wanted = names.isEmpty() ? List.of(Arm.LOCAL) : names;
    // Loading the TOML parser takes longer than all else that is added to a command, so it waits
    // until a file may matter.
    if (wanted.equals(List.of(Arm.LOCAL))
        && suite.location(environment).bundled()
        && !Files.exists(environment.configDirectory().resolve("arms.toml"))) {
      return List.of(new Arm(Arm.LOCAL, new Machine.Local(null), Map.of(), null));
    }
    List<Arm> arms = suite.arms(environment).named(wanted);
    for (Arm arm : arms) {
      if (arm.kind() instanceof Machine.GitHub) {
        throw new BadInputException(
            "\""
                + arm.name()
                + "\" is a GitHub Actions runner, which runs workflows and not commands; "
                + "use `furlong race`, or a local, SSH or cloud arm");
      }
    }
    return arms;
  }

  static Plan plan(
      UserCommand command,
      List<Arm> arms,
      @Nullable Ledger ledger,
      SuiteOption suite,
      BatchOptions options,
      Environment environment)
      throws IOException, InterruptedException {
    String source = command.withInput() ? Subject.RUN : Subject.BENCH_RUN;
    // On this machine alone there is nothing to reuse, so --warm only marks, as in crabbox.
    boolean warmUp =
        Boolean.FALSE.equals(command.cold())
            && arms.stream().anyMatch(arm -> !(arm.kind() instanceof Machine.Local));
    Work work =
        new Work(
            arms,
            List.of(command),
            suite.location(environment).stored(),
            warmUp,
            options.timeout(null),
            null,
            Work.DEFAULT_ACCOUNT_LIMIT);
    Design design = options.design(arms, "1");
    CheckoutIdentity checkout =
        ledger == null
            ? new CheckoutIdentity(RepositoryId.NONE, "")
            : CheckoutIdentity.of(environment);
    RepositoryId repository = checkout.repository();
    return new Plan(
        work,
        design,
        source,
        BatchRunner.source(
            repository.name().isEmpty() ? Measurement.UNKNOWN : repository.name(),
            repository.head().isEmpty() ? Measurement.UNKNOWN : repository.head()),
        null,
        ledger == null ? null : LedgerRecorder.destination(ledger, source, checkout),
        options.maxUsd(),
        List.of());
  }
}
