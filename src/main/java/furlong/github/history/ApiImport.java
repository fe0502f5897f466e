package furlong.github.history;

import furlong.github.api.GitHubRepository;
import furlong.github.api.RunJob;
import furlong.store.ledger.Ledger;
import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.support.process.Progress;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Imports from the API: one request for each 100 runs, and one for each run that the ledger lacks.
 */
public final class ApiImport {
  /** A kill loses no more requests than this. */
  private static final int RUNS_PER_WRITE = 50;

  /** A run can be listed as over before its jobs are; after this long, they stay as they are. */
  private static final Duration SETTLING = Duration.ofHours(1);

  private final Tally tally = new Tally();
  private final Environment environment;
  private final GitHubRepository repository;
  private final Workflows workflows;
  private final Importer importer;
  private final RunIndex index;
  private Progress progress;

  /** Finds the token and reads the ledger; it sends nothing yet. */
  public ApiImport(String name, Ledger ledger, Environment environment)
      throws IOException, InterruptedException {
    this.environment = environment;
    this.progress = new Progress(environment, "", 0, 0, false);
    this.repository = GitHubRepository.open(environment, name, this::say);
    this.workflows = new Workflows(repository);
    this.importer = new Importer(ledger, tally);
    this.index = new RunIndex(ledger.path());
  }

  /** Imports the runs that began at or after a moment, of one workflow or of all. */
  public Tally run(Instant since, @Nullable String workflow)
      throws IOException, InterruptedException {
    String defaultBranch = repository.read().defaultBranch();
    List<RunFacts> wanted = new ArrayList<>();
    for (String id :
        workflow == null ? Collections.<String>singletonList(null) : workflows.resolve(workflow)) {
      RunListing.since(since, id, repository.actions(), this::say).stream()
          .filter(this::isWanted)
          .forEach(wanted::add);
    }
    try (Progress bar =
        new Progress(
            environment, "Importing", (wanted.size() + RUNS_PER_WRITE - 1) / RUNS_PER_WRITE)) {
      progress = bar;
      for (int from = 0; from < wanted.size(); from += RUNS_PER_WRITE) {
        int to = Math.min(wanted.size(), from + RUNS_PER_WRITE);
        fetch(wanted.subList(from, to), defaultBranch);
        bar.step(to + " of " + wanted.size() + " new runs read", false);
      }
    } catch (IOException | InterruptedException | BadInputException e) {
      environment
          .err()
          .println(
              "The "
                  + tally.imported
                  + " jobs imported so far are in the ledger; the same command goes on from there.");
      throw e;
    }
    return tally;
  }

  private boolean isWanted(RunFacts run) {
    tally.runs++;
    int records = importer.count(run.run().id());
    if (run.isRace() || !run.completed()) {
      tally.leaveOut(run.isRace() ? Omission.RACE_RUN : Omission.UNFINISHED_RUN);
      return false;
    }
    if (index.isComplete(run, records)) {
      tally.known += records;
      return false;
    }
    return true;
  }

  private void fetch(List<RunFacts> runs, String defaultBranch)
      throws IOException, InterruptedException {
    List<FoundJob> found = new ArrayList<>();
    try {
      for (RunFacts listed : runs) {
        RunFacts run =
            listed.named(
                listed.run().repository().isEmpty() ? repository.name() : "",
                workflows.nameOf(listed.run().workflowPath()));
        Optional<List<RunJob>> listing = jobsOf(run);
        if (listing.isEmpty()) {
          tally.leaveOut(Omission.UNREADABLE_RUN);
          say(
              "warning: GitHub fails to list the jobs of run "
                  + run.run().id()
                  + "; the next import tries it again");
          continue;
        }
        List<FoundJob> jobs =
            listing.get().stream().map(job -> new FoundJob(job, run, defaultBranch)).toList();
        found.addAll(jobs);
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
    } finally {
      importer.add(found);
      index.save();
    }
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
