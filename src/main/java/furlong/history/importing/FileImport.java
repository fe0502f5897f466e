package furlong.history.importing;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.github.RunJob;
import furlong.ledger.Ledger;
import furlong.model.WorkflowRun;
import furlong.support.input.Problems;
import furlong.support.process.Environment;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Imports saved answers, with no network. It reads them twice and holds few jobs at a time: first
 * to check them, so that a bad one leaves the ledger as it was, and to learn the runs; then to add
 * the jobs.
 */
final class FileImport {
  private static final int JOBS_PER_WRITE = 500;

  private final String repository;
  private final @Nullable Instant since;
  private final @Nullable String workflow;
  private final Tally tally = new Tally();
  private final SavedRuns saved = new SavedRuns();

  private final Set<Long> races = new HashSet<>();
  private final List<FoundJob> found = new ArrayList<>();
  private final List<Path> copies = new ArrayList<>();

  private record Input(String name, Path file) {}

  /**
   * Reads nothing yet.
   *
   * @param repository for jobs that do not tell theirs; may be empty
   * @param since absent to import them whole
   */
  FileImport(String repository, @Nullable Instant since, @Nullable String workflow) {
    this.repository = repository;
    this.since = since;
    this.workflow = workflow;
  }

  Tally run(List<Path> files, Ledger ledger, Environment environment)
      throws IOException, InterruptedException {
    try {
      Problems problems = new Problems();
      List<Input> inputs = inputs(files, problems, environment);
      read(inputs, saved, problems);
      Importer importer = new Importer(ledger, tally);
      importer.list(saved.listings(repository, this::isWanted));
      read(inputs, (job, event) -> take(job, event, importer), problems);
      importer.add(found);
      countRuns(importer);
      return tally;
    } finally {
      for (Path copy : copies) {
        Files.deleteIfExists(copy);
      }
    }
  }

  private static void read(List<Input> inputs, SavedAnswers.Receiver receiver, Problems problems)
      throws IOException, InterruptedException {
    SavedAnswers answers = new SavedAnswers(receiver, problems);
    for (Input input : inputs) {
      answers.read(input.name(), input.file());
    }
    problems.throwIfAny();
  }

  private void take(RunJob job, JsonNode event, Importer importer)
      throws IOException, InterruptedException {
    RunFacts run = saved.runOf(job, importer.listed()).in(event);
    tally.runs.add(job.runId());
    if (run.isRace()) {
      races.add(job.runId());
    } else if (!isWanted(job, run.run())) {
      tally.leaveOut(Omission.FILTERED);
    } else if (job.isCompleted() && saved.hasBetterDescription(job)) {
      tally.known++;
    } else {
      found.add(
          new FoundJob(
              job, run.named(run.run().repository().isEmpty() ? repository : "", "").run()));
    }
    if (found.size() == JOBS_PER_WRITE) {
      importer.add(found);
      found.clear();
    }
  }

  private boolean isWanted(RunJob job, WorkflowRun run) {
    Instant completed = job.completedAt();
    return (since == null || completed == null || !completed.isBefore(since))
        && (isOfWorkflow(run)
            || job.json().path("workflow_name").asText().equalsIgnoreCase(workflow));
  }

  private boolean isWanted(WorkflowRun run) {
    return isOfWorkflow(run)
        && (since == null || run.completedAt() == null || !run.completedAt().isBefore(since));
  }

  private boolean isOfWorkflow(WorkflowRun run) {
    return workflow == null
        || ListedWorkflows.isMeant(workflow, run.workflow(), run.workflowPath());
  }

  private void countRuns(Importer importer) {
    races.forEach(race -> tally.leaveOut(Omission.RACE_RUN));
    saved
        .latest()
        .filter(run -> tally.runs.add(run.run().id()) && importer.count(run.run().id()) == 0)
        .forEach(
            run ->
                tally.leaveOut(
                    !run.completed()
                        ? Omission.UNFINISHED_RUN
                        : run.run().wasSkipped() ? Omission.SKIPPED_RUN : Omission.JOBLESS_RUN));

    tally.shortLists.addAll(saved.shortLists());
  }

  private List<Input> inputs(List<Path> files, Problems problems, Environment environment)
      throws IOException {
    List<Input> inputs = new ArrayList<>();
    for (Path named : files) {
      Path file = environment.resolve(named);
      if (named.toString().equals("-")) {
        inputs.add(new Input("standard input", copyOf(environment.streams().in())));
      } else if (Files.isDirectory(file)) {
        problems.add(
            named.toString(), "a directory; name its files, as in " + named.resolve("*.json"));
      } else if (Files.isRegularFile(file)) {
        inputs.add(new Input(named.toString(), file));
      } else {
        try (InputStream pipe = Files.newInputStream(file)) {
          inputs.add(new Input(named.toString(), copyOf(pipe)));
        }
      }
    }
    return inputs;
  }

  /** A pipe cannot be read twice. */
  private Path copyOf(InputStream pipe) throws IOException {
    Path copy = Files.createTempFile("furlong-import", ".json");
    copies.add(copy);
    return Files.write(copy, pipe.readNBytes(SavedAnswers.MOST_BYTES + 1));
  }
}
