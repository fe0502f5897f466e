package furlong.ab;

import furlong.batch.BatchRunner;
import furlong.batch.BatchSettings;
import furlong.batch.LedgerRecorder;
import furlong.batch.plan.ComparedCommands;
import furlong.batch.plan.Plan;
import furlong.batch.plan.Work;
import furlong.ledger.CheckoutIdentity;
import furlong.ledger.Ledger;
import furlong.machines.CommandRun;
import furlong.machines.Machines;
import furlong.model.Arm;
import furlong.model.Subject;
import furlong.suite.SuiteLocation;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.support.process.Secrets;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code ab} as a batch. {@link ComparedCommands} explains most of its parts.
 *
 * @param prepare one for all arms, one for each, or none
 * @param provider the arm whose machine they all run on; absent for this one
 * @param results the result file, as typed
 */
record AbRun(
    AbVariants variants,
    @Nullable String setup,
    List<String> prepare,
    int warmUps,
    boolean showsOutput,
    @Nullable Duration timeLimit,
    boolean gate,
    @Nullable String provider,
    @Nullable Ledger ledger,
    @Nullable Path results) {

  /** After a dry run there is no result. */
  Optional<BatchRunner.Ended> run(
      SuiteLocation suite, BatchSettings settings, Environment environment)
      throws IOException, InterruptedException {
    List<Arm> machines = CommandRun.arms(Stream.ofNullable(provider).toList(), suite, environment);
    if (machines.size() > 1) {
      throw new BadInputException(
          "--provider takes one machine; to compare several, use `furlong bench run --providers "
              + provider
              + "`");
    }
    List<Arm> arms = variants.arms(machines.get(0), environment);
    ComparedCommands commands =
        new ComparedCommands(
            Secrets.redact(String.join(" vs ", variants.commands()), environment),
            environment.directory().toString(),
            setup,
            prepareByArm(arms),
            warmUps,
            showsOutput,
            settings.sequential() ? timeLimit : null,
            gate);
    CheckoutIdentity checkout = CheckoutIdentity.of(environment);
    Plan plan =
        new Plan(
            new Work(
                arms,
                commands,
                suite.stored(),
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
    Optional<BatchRunner.Ended> ended =
        BatchRunner.start(plan, settings, null, Machines.drivers(environment), environment);
    if (ledger != null) {
      ended.ifPresent(done -> LedgerRecorder.summarize(plan, done.results(), environment));
    }
    return ended;
  }

  private Map<String, String> prepareByArm(List<Arm> arms) {
    if (prepare.size() > 1 && prepare.size() != arms.size()) {
      throw new BadInputException(
          "give --prepare once, or once for each of the " + arms.size() + " arms");
    }
    return IntStream.range(0, prepare.isEmpty() ? 0 : arms.size())
        .boxed()
        .collect(
            Collectors.toMap(arm -> arms.get(arm).name(), arm -> AbVariants.entry(prepare, arm)));
  }
}
