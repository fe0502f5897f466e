package furlong.history.importing;

import static java.util.Objects.requireNonNullElse;

import furlong.github.GitHubRepository;
import furlong.github.Run;
import furlong.github.RunJob;
import furlong.ledger.Ledger;
import furlong.model.Stretch;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.support.process.Progress;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Imports from the API: one request for each 100 runs, and one for each run that the ledger lacks.
 * It goes newest first, and each record says how far back all runs had been read, so that what a
 * stopped import leaves can be used.
 */
final class ApiImport {
  /** A kill loses no more requests than this. */
  private static final int RUNS_PER_WRITE = 50;

  /** A run can be listed as over before its jobs are; after this long, they stay as they are. */
  private static final Duration SETTLING = Duration.ofHours(1);

  /** GitHub keeps runs for at least this long, unless it is told otherwise. */
  private static final Duration RETENTION = Duration.ofDays(90);

  private final Tally tally = new Tally();
  private final Environment environment;
  private final GitHubRepository repository;
  private final Workflows workflows;
  private final Importer importer;
  private final RunIndex index;
  private final List<FoundJob> found = new ArrayList<>();
  private Progress progress;
  private int unwrittenRuns;

  /** Every run from here on has been read. */
  private Instant reached = Instant.MAX;

  /** Finds the token and reads the ledger; it sends nothing yet. */
  ApiImport(String name, Ledger ledger, Environment environment)
      throws IOException, InterruptedException {
    this.environment = environment;
    this.progress = new Progress(environment, "", 0, 0, false);
    this.repository = GitHubRepository.open(environment, name, this::say);
    this.workflows = new Workflows(repository);
    this.importer = new Importer(ledger, tally);
    this.index = new RunIndex(ledger.path());
  }

  /** Imports the runs that began at or after a moment, of one workflow or of all. */
  Tally run(Instant since, @Nullable String workflow) throws IOException, InterruptedException {
    Stretch window =
        new Stretch(
            since.isBefore(Instant.EPOCH) ? Instant.EPOCH : since, environment.pacer().now());
    GitHubRepository.Facts facts = repository.read();
    repository.rules().of(facts.defaultBranch()).ifPresent(importer::describe);
    try {
      for (String id :
          workflow == null
              ? Collections.<String>singletonList(null)
              : workflows.resolve(workflow)) {
        read(window, id, facts);
      }
    } catch (IOException | InterruptedException | BadInputException e) {
      environment
          .err()
          .println(
              "The "
                  + tally.imported
                  + " jobs imported so far are in the ledger, and can be used; the same command goes on from there.");
      throw e;
    }
    return tally;
  }

  private void read(Stretch window, @Nullable String workflow, GitHubRepository.Facts facts)
      throws IOException, InterruptedException {
    RunListing listing = new RunListing(window.from(), workflow, repository.actions(), this::say);
    reached = window.to();
    try (Progress bar = new Progress(environment, "Importing", 1)) {
      progress = bar;
      while (listing.hasNext()) {
        List<Run> page = listing.next();
        bar.total(Math.max(1, (listing.expected() + RUNS_PER_WRITE - 1) / RUNS_PER_WRITE));
        for (Run listed : page) {
          // Before the next run and not after the last, so that the last records can tell of the
          // whole window.
          if (unwrittenRuns == RUNS_PER_WRITE && isWanted(RunFacts.of(listed))) {
            write(window.to(), workflow);
          }
          take(RunFacts.of(listed), facts);
          reached =
              Collections.min(List.of(reached, requireNonNullElse(listed.createdAt(), reached)));
          if (++tally.runs % RUNS_PER_WRITE == 0) {
            bar.step(tally.runs + " runs, back to " + reached, false);
          }
        }
      }
      if (!found.isEmpty()) {
        reached = beginning(window);
      }
    } finally {
      write(window.to(), workflow);
    }
  }

  /**
   * The time before the oldest run was quiet only if there were workflows then, and GitHub still
   * has their runs.
   */
  private Instant beginning(Stretch window) throws IOException, InterruptedException {
    Instant knowable =
        Collections.max(
            List.of(
                window.from(),
                window.to().minus(RETENTION),
                workflows.firstCreated().orElse(Instant.EPOCH)));
    return knowable.isBefore(reached) ? knowable : reached;
  }

  private boolean isWanted(RunFacts run) {
    return !run.isRace()
        && run.completed()
        && !index.isComplete(run, importer.count(run.run().id()));
  }

  private void take(RunFacts listed, GitHubRepository.Facts facts)
      throws IOException, InterruptedException {
    long id = listed.run().id();
    boolean wanted = isWanted(listed);
    if (listed.isRace() || !listed.completed()) {
      tally.leaveOut(listed.isRace() ? Omission.RACE_RUN : Omission.UNFINISHED_RUN);
    } else if (!wanted) {
      tally.known += importer.count(id);
    }
    if (wanted || importer.lacksRun(id)) {
      RunFacts run =
          listed
              .named(
                  listed.run().repository().isEmpty() ? repository.name() : "",
                  workflows.nameOf(listed.run().workflowPath()))
              .in(facts.defaultBranch(), !facts.isPrivate());
      importer.describe(run.run());
      if (wanted) {
        fetch(run);
      }
    }
  }

  private void fetch(RunFacts run) throws IOException, InterruptedException {
    Optional<List<RunJob>> listing = jobsOf(run);
    if (listing.isEmpty()) {
      tally.leaveOut(Omission.UNREADABLE_RUN);
      say(
          "warning: GitHub fails to list the jobs of run "
              + run.run().id()
              + "; the next import tries it again");
      return;
    }
    List<FoundJob> jobs = listing.get().stream().map(job -> new FoundJob(job, run.run())).toList();
    found.addAll(jobs);
    unwrittenRuns++;
    if (jobs.isEmpty()) {
      tally.leaveOut(Omission.JOBLESS_RUN);
    }
    if (isSettled(run, jobs)) {
      index.put(
          run,
          (int)
              jobs.stream()
                  .filter(job -> job.omission().isEmpty())
                  .map(job -> job.job().id() + "/" + job.job().attempt())
                  .distinct()
                  .count());
    }
  }

  private void write(Instant began, @Nullable String workflow)
      throws IOException, InterruptedException {
    Stretch covered =
        new Stretch(reached.truncatedTo(ChronoUnit.SECONDS), began.truncatedTo(ChronoUnit.SECONDS));
    List<FoundJob> jobs = found.stream().map(job -> job.within(covered, workflow != null)).toList();
    found.clear();
    unwrittenRuns = 0;
    importer.add(jobs);
    index.save();
  }

  private Optional<List<RunJob>> jobsOf(RunFacts run) throws IOException, InterruptedException {
    try {
      return repository.actions().jobs(run.run().id());
    } catch (BadInputException refused) {
      // A long import can outlive a run that somebody deletes.
      if (repository.actions().run(run.run().id()).isPresent()) {
        throw refused;
      }
      repository.read();
      return Optional.of(List.of());
    }
  }

  private boolean isSettled(RunFacts run, List<FoundJob> jobs) {
    Instant updated = run.run().completedAt();
    return (updated != null && updated.plus(SETTLING).isBefore(repository.now()))
        || (jobs.isEmpty()
            ? !run.run().conclusion().equals("success")
            : jobs.stream().allMatch(job -> job.job().isCompleted()));
  }

  private void say(String line) {
    progress.say(line);
  }
}
