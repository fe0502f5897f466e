package furlong.cli;

import furlong.backend.Backend;
import furlong.backend.BatchContext;
import furlong.backend.Cell;
import furlong.backend.Notes;
import furlong.backend.UserCommand;
import furlong.backend.UserWorkflow;
import furlong.backend.Work;
import furlong.backend.Workload;
import furlong.batch.Alarm;
import furlong.batch.Backends;
import furlong.batch.Batch;
import furlong.batch.Plan;
import furlong.batch.Recorder;
import furlong.batch.Scheduler;
import furlong.batch.StoppingRule;
import furlong.batch.Teardown;
import furlong.observation.BadInputException;
import furlong.observation.Problems;
import furlong.observation.Results;
import furlong.process.Disk;
import furlong.process.Environment;
import furlong.process.Secrets;
import furlong.suite.ArmKind;
import furlong.suite.Suite;
import furlong.suite.SuiteLocation;
import furlong.suite.Tree;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes a batch from its plan to its results, for every command that runs one. */
final class Batches {
  private static final String BASE_COMMIT = Batch.OWN_NOTE + "base-commit";
  private static final String TREE = Batch.OWN_NOTE + "tree/";

  private final Batch batch;
  private final Environment environment;
  private final Alarm alarm = new Alarm();
  private final Narrator narrator;
  private final Backends backends;
  private @Nullable Suite suite;

  /**
   * How a batch ended, unless Ctrl-C or an error ended it.
   *
   * @param code 0, or 1 if an attempt failed or the batch reached its spending limit
   */
  record Ended(Results results, Path directory, int code) {}

  /** A question to the user, which throws unless the answer is yes. */
  @FunctionalInterface
  interface Consent {
    void ask() throws IOException;
  }

  Batches(Batch batch, @Nullable Suite suite, Environment environment) {
    this.batch = batch;
    this.suite = suite;
    this.environment = environment;
    this.narrator = new Narrator(batch.plan(), environment);
    Work work = batch.plan().work();
    BatchContext context =
        new BatchContext(
            batch.id(),
            work,
            environment,
            batch,
            batch.directory().resolve("logs"),
            batch.scratch(),
            this::suite,
            narrator::say,
            alarm::ring);
    Map<Boolean, Backend> made = new HashMap<>();
    this.backends =
        new Backends(
            work.arms(),
            arm ->
                made.computeIfAbsent(
                    arm.kind() instanceof ArmKind.GitHub, github -> backend(github, context)));
  }

  /** The {@code source} of results that this Furlong measures. */
  static Results.Source source(String repo, String baseCommit) {
    return new Results.Source("furlong", Furlong.version(), repo, baseCommit);
  }

  /**
   * Runs a new batch, behind the guards. After {@code --dry-run}, which prints the plan, there is
   * no result.
   *
   * @param suite the plan's suite if it is loaded already
   */
  static Optional<Ended> start(
      Plan plan, BatchOptions options, @Nullable Suite suite, Environment environment)
      throws IOException, InterruptedException {
    return start(Batch.newId(environment), plan, options, suite, null, environment);
  }

  /**
   * The same for a batch that always asks: {@code consent} runs once the backends have checked,
   * unless {@code --yes}.
   */
  static Optional<Ended> start(
      String id,
      Plan plan,
      BatchOptions options,
      @Nullable Suite suite,
      @Nullable Consent consent,
      Environment environment)
      throws IOException, InterruptedException {
    Spending.checkLimit(plan.work(), plan.maxUsd());
    if (!plan.needsNoJournal()
        && plan.work().workloads().get(0) instanceof UserCommand command
        && command.words().stream()
            .anyMatch(word -> !Secrets.redact(word, environment).equals(word))) {
      throw new BadInputException(
          "the command's words hold one of your tokens, which would be written to the journal and sent to each arm; let the command read the variable itself");
    }
    if (plan.out() != null) {
      Disk.checkNew(Path.of(plan.out()));
    }
    if (options.dryRun()) {
      environment.out().print(Spending.describe(plan));
      return Optional.empty();
    }
    if (!options.yes() && consent == null) {
      Spending.confirmIfLarge(plan, environment);
    }
    try (Batch batch = Batch.create(environment, id, plan)) {
      return Optional.of(
          new Batches(batch, suite, environment).run(options.yes() ? null : consent));
    }
  }

  /** Runs whatever the batch has left to do. */
  Ended run(@Nullable Consent consent) throws IOException, InterruptedException {
    Plan plan = batch.plan();
    StoppingRule rule =
        plan.design().sequential() ? Findings.stoppingRule(plan.design()) : cell -> false;
    Recorder recorder =
        plan.ledger() == null
            ? (attempt, observation, again) -> {}
            : LedgerWiring.recorder(batch.id(), plan, environment);
    Scheduler scheduler =
        new Scheduler(batch, backends, rule, recorder, environment.pacer(), alarm);
    boolean whole;
    try {
      long remaining = scheduler.remaining();
      if (remaining > 0) {
        check(consent);
      }
      try (Narrator listener = narrator.begin(batch, remaining)) {
        whole = scheduler.run(listener);
      }
    } catch (IOException | InterruptedException | RuntimeException e) {
      boolean interrupted = Thread.interrupted() || e instanceof InterruptedException;
      stop(scheduler, interrupted);
      if (interrupted) {
        throw new InterruptedException();
      }
      throw e;
    }
    boolean tidy = tearDown(scheduler.inFlight());
    Results results = results(whole);
    if (batch.isPersisted()) {
      ResultsOut.write(batch, results, narrator);
    }
    if (plan.work().workloads().get(0) instanceof UserWorkflow) {
      RaceWiring.finished(batch.id(), plan, results, environment);
    }
    if (!whole) {
      narrator.say(
          "Stopped, as more would pass --max-usd. To go on: furlong resume "
              + batch.id()
              + " --max-usd AMOUNT");
    } else if (tidy) {
      batch.complete();
    }
    return new Ended(
        results, batch.directory(), whole && tidy && !batch.hasFailures() ? 0 : Action.FAILED);
  }

  /** Cancels and removes all that the batch holds, and tells whether that worked. */
  boolean tearDown(Map<String, Duration> inFlight) {
    List<String> failures = Teardown.run(batch, backends, inFlight);
    failures.forEach(narrator::say);
    if (!failures.isEmpty()) {
      narrator.say(
          "Something of batch "
              + batch.id()
              + " may be left, and may still cost money. Put the above right, then run: furlong clean");
    }
    return failures.isEmpty();
  }

  /**
   * Refuses what cannot work, and a batch whose code has changed under it; then starts the journal.
   */
  private void check(@Nullable Consent consent) throws IOException, InterruptedException {
    Map<String, String> facts = new LinkedHashMap<>();
    backends.check().ifPresent(commit -> facts.put(BASE_COMMIT, commit));
    Problems problems = new Problems();
    for (Workload workload : batch.plan().work().workloads()) {
      if (workload instanceof Cell cell) {
        Tree base = suite().tree(cell.fixture());
        String digest = facts.computeIfAbsent(TREE + cell.fixtureName(), name -> base.digest());
        if (!batch.get(TREE + cell.fixtureName()).orElse(digest).equals(digest)) {
          problems.add(
              "fixture \""
                  + cell.fixtureName()
                  + "\" has changed since batch "
                  + batch.id()
                  + " began, so its rounds would not compare; undo the change, or start a new batch");
        }
        problems.check(() -> base.apply(cell.scenario().edits()));
      }
    }
    problems.throwIfAny();
    if (consent != null) {
      consent.ask();
    }
    if (!batch.plan().needsNoJournal()) {
      batch.persist();
      for (Map.Entry<String, String> fact : facts.entrySet()) {
        if (batch.get(fact.getKey()).isEmpty()) {
          batch.put(fact.getKey(), fact.getValue());
        }
      }
    }
  }

  /** Ends a batch that was cut short so that it holds nothing, keeps its results and can resume. */
  private void stop(Scheduler scheduler, boolean interrupted) {
    if (interrupted && batch.isPersisted()) {
      narrator.say("Stopping, and removing what the batch holds...");
    }
    tearDown(scheduler.inFlight());
    try {
      if (!batch.observations().isEmpty()) {
        batch.persist();
        ResultsOut.write(batch, results(false), narrator);
      }
    } catch (IOException | BadInputException e) {
      narrator.say(Errors.describe(e));
    }
    if (batch.isPersisted()) {
      narrator.say("To finish this batch: furlong resume " + batch.id());
    }
  }

  private Results results(boolean whole) {
    Plan plan = batch.plan();
    List<String> notes = new ArrayList<>(plan.notes());
    notes.addAll(batch.startingWith(Notes.CAVEAT).values());
    if (!whole) {
      notes.add("This batch was stopped before all its rounds had run.");
    }
    Results.Source planned = plan.source();
    Results.Source source =
        new Results.Source(
            planned.tool(),
            planned.version(),
            planned.repo(),
            batch.get(BASE_COMMIT).orElse(planned.baseCommit()));
    return new Results(
        LocalDate.ofInstant(batch.plannedAt(), ZoneOffset.UTC),
        plan.label(),
        source,
        plan.design(),
        notes,
        batch.observations());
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

  private static Backend backend(boolean github, BatchContext context) {
    if (!github) {
      return ShellWiring.backend(context);
    }
    return context.work().workloads().get(0) instanceof UserWorkflow
        ? RaceWiring.backend(context)
        : GitHubWiring.backend(context);
  }
}
