package furlong.batch;

import static java.util.Objects.requireNonNull;

import furlong.batch.plan.Plan;
import furlong.batch.plan.Task;
import furlong.batch.plan.Work;
import furlong.compare.GateOption;
import furlong.compare.analysis.Analysis;
import furlong.compare.analysis.Question;
import furlong.compare.analysis.RacePool;
import furlong.compare.analysis.Stopping;
import furlong.compare.report.ComparisonReport;
import furlong.model.Arm;
import furlong.model.Results;
import furlong.output.ReportOptions;
import furlong.output.Units;
import furlong.suite.Suite;
import furlong.suite.SuiteLocation;
import furlong.support.command.Action;
import furlong.support.command.Errors;
import furlong.support.command.Release;
import furlong.support.input.BadInputException;
import furlong.support.process.Disk;
import furlong.support.process.Environment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes a batch from its plan to its results, for every command that runs one. */
public final class BatchRunner {
  private final Batch batch;
  private final Environment environment;
  private final WakeSignal wakeSignal = new WakeSignal();
  private final BatchProgress progress;
  private final Waiting waiting;
  private final Drivers drivers;
  private @Nullable Suite suite;

  /**
   * How a batch ended, unless an error ended it, or Ctrl-C with nothing to show.
   *
   * @param earlier the batches of the same race that the report pools with these results
   * @param code 0; 1 if an attempt failed or the batch reached its spending limit; or Ctrl-C's
   */
  public record Ended(Plan plan, Results results, List<Results> earlier, Path directory, int code) {
    /** Whether there is a comparison to show: one command on one arm has only its own output. */
    boolean compares() {
      Task task = plan.work().task();
      return !results.runs().isEmpty()
          && (!task.showsOutput() || task.hasShortAttempts() || plan.work().arms().size() > 1);
    }

    public ComparisonReport report() {
      return new ComparisonReport(
          Analysis.of(
              Stream.concat(Stream.of(results), earlier.stream()).toList(), Question.AS_DESIGNED),
          plan.work().task().gate() && code != Action.INTERRUPTED,
          false,
          false);
    }
  }

  /** A question to the user, which throws unless the answer is yes. */
  @FunctionalInterface
  public interface Consent {
    void ask() throws IOException;
  }

  public BatchRunner(
      Batch batch, @Nullable Suite suite, List<DriverFactory> factories, Environment environment) {
    this.batch = batch;
    this.suite = suite;
    this.environment = environment;
    this.progress = new BatchProgress(batch.plan(), batch.secrets(), environment);
    this.waiting = new Waiting(environment.pacer(), progress::say);
    Work work = batch.plan().work();
    BatchContext context =
        new BatchContext(
            batch.id(),
            work,
            environment,
            batch.secrets(),
            batch,
            batch.directory().resolve("logs"),
            batch.scratch(),
            this::suite,
            progress::say,
            wakeSignal::ring,
            waiting);

    IdentityHashMap<DriverFactory, Driver> opened = new IdentityHashMap<>();
    this.drivers =
        new Drivers(
            work.arms(),
            arm ->
                opened.computeIfAbsent(
                    DriverFactory.serving(arm, factories), factory -> factory.open(context)));
  }

  /** The {@code source} of results that this Furlong measures. */
  public static Results.Source source(String repo, String baseCommit) {
    return new Results.Source("furlong", Release.version(), repo, baseCommit);
  }

  /**
   * Runs a new batch, behind the guards. After {@code --dry-run}, which prints the plan, there is
   * no result.
   *
   * @param suite the plan's suite if it is loaded already
   */
  public static Optional<Ended> start(
      Plan plan,
      BatchSettings settings,
      @Nullable Suite suite,
      List<DriverFactory> factories,
      Environment environment)
      throws IOException, InterruptedException {
    return start(Batch.newId(environment), plan, settings, suite, factories, null, environment);
  }

  /**
   * Runs a new batch that always asks the user first: unless {@code --yes} is given, {@code
   * consent} runs once the drivers have made their checks.
   */
  public static Optional<Ended> start(
      String id,
      Plan listed,
      BatchSettings settings,
      @Nullable Suite suite,
      List<DriverFactory> factories,
      @Nullable Consent consent,
      Environment environment)
      throws IOException, InterruptedException {
    List<Arm> arms = new ArrayList<>();
    for (Arm arm : listed.work().arms()) {
      arms.add(DriverFactory.serving(arm, factories).quote(arm));
    }
    Plan plan = listed.on(arms);
    Spending.checkLimit(plan.work(), plan.maxCost());
    if (!plan.needsNoJournal()) {
      BatchSecrets.checkNew(plan.work(), environment);
    }
    if (plan.out() != null) {
      Disk.checkNew(Path.of(plan.out()));
    }
    if (settings.dryRun()) {
      environment.out().print(plan.work().secrets(environment).hide(Spending.describe(plan)));
      SentFiles.print(plan, environment);
      return Optional.empty();
    }
    if (!settings.yes() && consent == null) {
      Spending.confirmIfLarge(plan, environment);
    }
    try (Batch batch = Batch.create(environment, id, plan)) {
      return Optional.of(
          new BatchRunner(batch, suite, factories, environment)
              .run(settings.yes() ? null : consent));
    }
  }

  /** Runs whatever the batch has left to do. */
  public Ended run(@Nullable Consent consent) throws IOException, InterruptedException {
    Plan plan = batch.plan();
    Task task = plan.work().task();
    List<Results> earlier = task.earlierResults(batch.id(), environment);
    StoppingRule rule =
        plan.design().sequential() && !batch.journalState().isCompleted()
            ? stoppingRule(plan, earlier)
            : cell -> Set.of();
    Recorder recorder =
        plan.ledger() == null
            ? (attempt, measurement, again) -> {}
            : LedgerRecorder.open(batch.id(), plan, environment);
    Scheduler scheduler =
        new Scheduler(batch, drivers, rule, recorder, environment.pacer(), wakeSignal);
    boolean whole;
    try {
      long remaining = scheduler.remaining();
      Scheduler.Guard guard = remaining > 0 ? check(consent) : attempt -> {};
      try (BatchProgress listener = progress.begin(batch, remaining)) {
        whole = scheduler.run(listener, guard);
      }
    } catch (IOException | InterruptedException | RuntimeException e) {
      boolean interrupted = Thread.interrupted() || e instanceof InterruptedException;
      stop(scheduler, interrupted);
      if (interrupted && task.hasShortAttempts()) {
        // Whoever stops a comparison of commands has usually seen enough, and wants the answer.
        return new Ended(
            plan, batch.results(false), List.of(), batch.directory(), Action.INTERRUPTED);
      } else if (interrupted) {
        throw new InterruptedException();
      }
      throw e;
    }
    boolean tidy = tearDown(scheduler.inFlight());
    Results results = batch.results(whole);
    if (batch.isPersisted()) {
      ResultsOut.write(batch, results, progress);
    }
    task.keepResults(batch.id(), results, environment);
    if (!whole) {
      String option = requireNonNull(plan.maxCost()).option();
      progress.say(
          "Stopped, as more would pass "
              + option
              + ". To go on: furlong resume "
              + batch.id()
              + " "
              + requireNonNull(plan.maxCost()).doubled());
    } else if (tidy) {
      batch.complete();
      if (Continuation.planFor(batch).isPresent()) {
        progress.say("More rounds may settle what is open: furlong resume " + batch.id());
      }
    }
    List<Results> pooled = RacePool.with(results, earlier);
    if (pooled.size() < earlier.size() && !results.runs().isEmpty()) {
      progress.say(
          "Not pooled: "
              + Units.count(earlier.size() - pooled.size(), "earlier race")
              + " of this workflow, for being too old or unlike this one.");
    }
    return new Ended(
        plan, results, pooled, batch.directory(), whole && tidy && !batch.hasFailures() ? 0 : 1);
  }

  private StoppingRule stoppingRule(Plan plan, List<Results> earlier) {
    Duration limit = plan.work().task().timeLimit();
    // Each job of a workflow is a cell of its own to the gate.
    int cells =
        plan.work().workloads().stream()
            .mapToInt(each -> each.jobs() > 1 ? each.jobs() + 1 : 1)
            .sum();
    StoppingRule rule =
        cell -> {
          Stopping stopping =
              Stopping.of(
                  plan.design(),
                  earlier.isEmpty() ? earlier : RacePool.with(batch.results(true), earlier));
          return stopping.among(cells).goingOn(cell);
        };
    return limit == null ? rule : rule.within(limit, batch.roundsRun(), waiting::workingTicks);
  }

  /** Cancels and removes all that the batch holds, and tells whether that worked. */
  public boolean tearDown(Map<String, Duration> inFlight) {
    List<String> failures = BatchCleanup.run(batch, drivers, inFlight);
    failures.forEach(progress::say);
    if (!failures.isEmpty()) {
      progress.say(
          "Something of batch "
              + batch.id()
              + " may be left, and may still cost money. Put the above right, then run: furlong clean");
    }
    return failures.isEmpty();
  }

  /**
   * Refuses what cannot work, and a batch whose code has changed under it; then starts the journal.
   */
  private Scheduler.Guard check(@Nullable Consent consent)
      throws IOException, InterruptedException {
    if (batch.isPersisted()) {
      BatchSecrets.checkResumed(batch.plan().work());
    }
    Optional<CheckoutGuard> guard = CheckoutGuard.begin(batch, environment);
    if (!batch.plan().needsNoJournal()) {
      batch.claim();
    }
    MeasuredCode code = MeasuredCode.of(batch, drivers.check(), this::suite);
    if (consent != null) {
      consent.ask();
    }
    if (!batch.plan().needsNoJournal()) {
      batch.persist();
      code.note();
    }
    if (guard.isEmpty()) {
      return attempt -> {};
    }
    guard.get().save();
    return guard.get()::confirm;
  }

  /** Ends a batch that was cut short so that it holds nothing, keeps its results and can resume. */
  private void stop(Scheduler scheduler, boolean interrupted) {
    if (interrupted && batch.isPersisted()) {
      progress.say("Stopping, and removing what the batch holds...");
    }
    tearDown(scheduler.inFlight());
    try {
      if (!batch.measurements().isEmpty()) {
        batch.persist();
        ResultsOut.write(batch, batch.results(false), progress);
      }
    } catch (IOException | BadInputException e) {
      progress.say(Errors.describe(e));
    }
    if (batch.isPersisted()) {
      progress.say("To finish this batch: furlong resume " + batch.id());
    }
  }

  private synchronized Suite suite() {
    try {
      if (suite == null) {
        suite =
            Suite.load(
                SuiteLocation.restore(batch.plan().work().suite(), environment), environment);
      }
      return suite;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes a batch's comparison if it has one, and gives its exit code. A dry run has neither. */
  public static int conclude(Optional<Ended> batch, ReportOptions output, Environment environment)
      throws IOException {
    if (batch.isPresent() && batch.get().compares()) {
      ComparisonReport report = batch.get().report();
      output.write(report, environment);
      if (report.gated()) {
        return GateOption.verdict(report, environment);
      }
    }
    return batch.map(Ended::code).orElse(0);
  }
}
