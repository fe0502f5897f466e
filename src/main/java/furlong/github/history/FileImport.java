package furlong.github.history;

import furlong.github.api.Run;
import furlong.github.api.RunJob;
import furlong.store.ledger.Ledger;
import furlong.support.input.Problems;
import furlong.support.process.Environment;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Imports saved answers, with no network.
 *
 * @param repository for jobs that do not tell theirs; may be empty
 * @param since absent to import them whole
 */
public record FileImport(String repository, @Nullable Instant since, @Nullable String workflow) {
  /** Reads every file before it adds anything, so that a bad one leaves the ledger as it was. */
  public Tally run(List<Path> files, Ledger ledger, Environment environment)
      throws IOException, InterruptedException {
    SavedAnswers saved = read(files, environment);
    // The latest attempt's description comes last, and stands for the attempts that have none.
    Map<Long, NavigableMap<Integer, RunFacts>> runs = new HashMap<>();
    saved.runs().stream()
        .sorted(Comparator.comparing(Run::isCompleted))
        .forEach(
            run ->
                runs.computeIfAbsent(run.id(), none -> new TreeMap<>())
                    .put(run.attempt(), RunFacts.of(run)));
    Tally tally = new Tally();
    Set<Long> withJobs = new HashSet<>();
    Set<Long> races = new HashSet<>();
    List<FoundJob> found = new ArrayList<>();
    for (SavedAnswers.SavedJob each : saved.jobs()) {
      RunJob job = each.job();
      NavigableMap<Integer, RunFacts> attempts = runs.get(job.runId());
      RunFacts run =
          attempts == null
              ? RunFacts.of(job)
              : attempts.getOrDefault(job.attempt(), attempts.lastEntry().getValue());
      run =
          run.named(
              each.repository()
                  .path("full_name")
                  .asText(run.run().repository().isEmpty() ? repository : ""),
              run.run().workflow().isEmpty() ? RunFacts.of(job).run().workflow() : "");
      withJobs.add(job.runId());
      if (run.isRace()) {
        races.add(run.run().id());
      } else if (isWanted(job, run)) {
        found.add(new FoundJob(job, run, each.repository().path("default_branch").asText("")));
      } else {
        tally.leaveOut(Omission.FILTERED);
      }
    }
    races.forEach(race -> tally.leaveOut(Omission.RACE_RUN));
    runs.forEach(
        (id, attempts) -> {
          if (withJobs.add(id)) {
            tally.leaveOut(
                attempts.lastEntry().getValue().completed()
                    ? Omission.JOBLESS_RUN
                    : Omission.UNFINISHED_RUN);
          }
        });
    tally.runs = withJobs.size();
    // GitHub drops the steps of old runs, so of two descriptions of a job the one with steps goes
    // first.
    found.sort(Comparator.comparing(job -> job.job().json().path("steps").isEmpty()));
    new Importer(ledger, tally).add(found);
    return tally;
  }

  private boolean isWanted(RunJob job, RunFacts run) {
    Instant completed = job.completedAt();
    return (since == null || completed == null || !completed.isBefore(since))
        && (workflow == null
            || Workflows.isMeant(workflow, run.run().workflow(), run.run().workflowPath()));
  }

  private static SavedAnswers read(List<Path> files, Environment environment) throws IOException {
    SavedAnswers saved = new SavedAnswers();
    Problems problems = new Problems();
    for (Path file : files) {
      if (file.toString().equals("-")) {
        saved.read("standard input", environment.streams().in(), problems);
      } else if (Files.isDirectory(environment.resolve(file))) {
        problems.add(
            file.toString(), "a directory; name its files, as in " + file.resolve("*.json"));
      } else {
        try (InputStream in = Files.newInputStream(environment.resolve(file))) {
          saved.read(file.toString(), in, problems);
        }
      }
    }
    problems.throwIfAny();
    return saved;
  }
}
