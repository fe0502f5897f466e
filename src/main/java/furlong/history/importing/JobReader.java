package furlong.history.importing;

import static java.util.Objects.requireNonNull;

import furlong.github.Allowance;
import furlong.github.GitHubRepository;
import furlong.github.RunJob;
import furlong.model.ListedRun;
import furlong.model.ListedRuns;
import furlong.model.WorkflowRun;
import furlong.support.input.BadInputException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;

/**
 * Asks for the jobs of listed runs in the {@link ReadingOrder}, so that what a stopped import
 * leaves is a sample of its whole time.
 */
final class JobReader {
  /** A kill loses no more requests than this. */
  private static final int RUNS_PER_WRITE = 50;

  /** A run can be listed as over before its jobs are; after this long, they stay as they are. */
  private static final Duration SETTLING = Duration.ofHours(1);

  private final Importer importer;
  private final Tally tally;
  private final ImportProgress progress;
  private final List<FoundJob> found = new ArrayList<>();
  private long asked;

  JobReader(Importer importer, Tally tally, ImportProgress progress) {
    this.importer = importer;
    this.tally = tally;
    this.progress = progress;
  }

  /** Whether the ledger may lack jobs of this run. Those that came from files may be only some. */
  boolean lacks(ListedRun run) {
    return !importer.listed().isWhole(run.run(), importer.count(run.run().id()));
  }

  /** Reads until the allowance is spent. Call {@link #write} afterwards, however it ends. */
  void read(List<ListedRun> runs, Map<String, GitHubRepository> repositories, long requests)
      throws IOException, InterruptedException {
    ListedRuns listed = importer.listed();
    runs.stream()
        .filter(run -> !lacks(run))
        .forEach(run -> tally.known += importer.count(run.run().id()));
    tally.unread = runs.stream().filter(run -> !listed.isRead(run.run())).count();
    Map<Boolean, List<ListedRun>> begun =
        runs.stream()
            .filter(run -> lacks(run) && listed.isRead(run.run()))
            .sorted(Comparator.comparingLong(run -> -run.run().id()))
            .collect(Collectors.partitioningBy(run -> importer.wasRerun(run.run())));
    ReadingOrder order =
        new ReadingOrder(
            runs,
            run ->
                listed.isRead(run.run())
                    ? OptionalDouble.of(importer.worthOf(run.run().id()))
                    : OptionalDouble.empty());
    progress.beginReading(
        Math.max(
            1, Math.min(requests, runs.stream().filter(this::lacks).count()) / RUNS_PER_WRITE));
    try {
      // Nothing stands in for the missing attempt of a run that has jobs, so those come first.
      for (ListedRun run : requireNonNull(begun.get(true))) {
        fetch(run.run(), repositories);
      }
      for (ListedRun run = order.next().orElse(null);
          run != null;
          run = order.next().orElse(null)) {
        List<FoundJob> jobs = fetch(run.run(), repositories).orElse(null);
        if (jobs != null) {
          tally.unread--;
          order.learn(run, jobs.stream().mapToDouble(importer::worthOf).sum());
        }
      }
      for (ListedRun run : requireNonNull(begun.get(false))) {
        fetch(run.run(), repositories);
      }
    } catch (Allowance.SpentException e) {
      // The runs that have been read are a sample of the rest.
    }
  }

  /** Stores what has been found since the last time. */
  void write() throws IOException, InterruptedException {
    List<FoundJob> jobs = List.copyOf(found);
    found.clear();
    importer.add(jobs);
  }

  /** Empty if GitHub fails to list the run's jobs, or no longer has it. */
  private Optional<List<FoundJob>> fetch(
      WorkflowRun run, Map<String, GitHubRepository> repositories)
      throws IOException, InterruptedException {
    GitHubRepository repository = requireNonNull(repositories.get(run.repository()));
    Optional<List<RunJob>> answer;
    try {
      answer = repository.actions().jobs(run.id());
    } catch (BadInputException refused) {
      // A long import can outlive a run that somebody deletes. It cost money all the same, so it
      // stays among those that are estimated.
      if (repository.actions().run(run.id()).isPresent()) {
        throw refused;
      }
      repository.read();
      tally.leaveOut(Omission.JOBLESS_RUN);
      return Optional.empty();
    }
    if (answer.isEmpty()) {
      tally.leaveOut(Omission.UNREADABLE_RUN);
      progress.say(
          "warning: GitHub fails to list the jobs of run "
              + run.id()
              + "; the next import tries it again");
      return Optional.empty();
    }
    List<FoundJob> jobs = answer.get().stream().map(job -> new FoundJob(job, run)).toList();
    found.addAll(jobs);
    tally.runs.add(run.id());
    if (jobs.isEmpty()) {
      tally.leaveOut(Omission.JOBLESS_RUN);
    }
    if (isSettled(run, jobs, repository.now())) {
      importer.confirm(
          run,
          (int)
              jobs.stream()
                  .filter(job -> job.omission().isEmpty())
                  .map(job -> job.job().id() + "/" + job.job().attempt())
                  .distinct()
                  .count());
    }
    if (++asked % RUNS_PER_WRITE == 0) {
      write();
      progress.read(asked);
    }
    return Optional.of(jobs);
  }

  private static boolean isSettled(WorkflowRun run, List<FoundJob> jobs, Instant now) {
    Instant updated = run.completedAt();
    return (updated != null && updated.plus(SETTLING).isBefore(now))
        || (jobs.isEmpty()
            ? !run.conclusion().equals("success")
            : jobs.stream().allMatch(job -> job.job().isCompleted()));
  }
}
