package furlong.ledger;

import furlong.model.ImportedJob;
import furlong.model.RepositoryRules;
import furlong.model.Stretch;
import furlong.model.WorkflowRun;
import furlong.model.WorkflowRunBuilder;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A record's {@code furlong.job}. It holds the job's run too, so that a query needs no join. */
final class JobCodec {

  private final WorkflowRunBuilder run = WorkflowRun.builder();
  private long id;
  private String name = "";
  private List<String> labels = List.of();
  private boolean neverStarted;
  private @Nullable String failedStep;
  private @Nullable List<String> requiredChecks;
  private List<String> protectedBranches = List.of();
  private @Nullable Instant coveredFrom;
  private @Nullable Instant coveredTo;

  private JobCodec() {}

  static JobCodec read(Cursor in) throws IOException {
    JobCodec job = new JobCodec();
    while (in.nextKey()) {
      switch (in.key()) {
        case "id" -> job.id = in.integer();
        case "name" -> job.name = in.text();
        case "labels" -> job.labels = in.texts();
        case "neverStarted" -> job.neverStarted = in.flag();
        case "failedStep" -> job.failedStep = in.optionalText();
        case "coveredFrom" -> job.coveredFrom = in.time();
        case "coveredTo" -> job.coveredTo = in.time();
        case "importedAlone" -> job.run.importedAlone(in.flag());
        case "requiredChecks" -> job.requiredChecks = in.texts();
        case "protectedBranches" -> job.protectedBranches = in.texts();
        default -> readOfRun(in, job.run);
      }
    }
    return job;
  }

  /** Reads the value of a key that a job has in common with a listed run, and passes any other. */
  static void readOfRun(Cursor in, WorkflowRunBuilder run) throws IOException {
    switch (in.key()) {
      case "runId" -> run.id(in.integer());
      case "attempt" -> run.attempt(in.count());
      case "repository" -> run.repository(in.text());
      case "workflow" -> run.workflow(in.text());
      case "workflowPath" -> run.workflowPath(in.text());
      case "branch" -> run.branch(in.text());
      case "defaultBranch" -> run.defaultBranch(in.optionalFlag());
      case "runConclusion" -> run.conclusion(in.text());
      case "event" -> run.event(in.optionalText());
      case "runCreatedAt" -> run.createdAt(in.time());
      case "runStartedAt" -> run.startedAt(in.time());
      case "runCompletedAt" -> run.completedAt(in.time());
      case "pullRequest" -> run.pullRequest(in.isNull() ? null : in.count());
      case "headRepository" -> run.headRepository(in.optionalText());
      case "public" -> run.isPublic(in.optionalFlag());
      default -> in.pass();
    }
  }

  /**
   * Completes the job with the commit and the address, which a record keeps in crabbox's fields.
   */
  ImportedJob job(String commit, String url, Cursor in) {
    run.commit(commit);
    run.url(url);
    if (coveredFrom != null && coveredTo != null && coveredFrom.isBefore(coveredTo)) {
      run.covered(new Stretch(coveredFrom, coveredTo));
    }
    return new ImportedJob(
        id,
        name,
        labels,
        neverStarted,
        failedStep,
        in.shared(run.build()),
        requiredChecks == null ? null : new RepositoryRules(requiredChecks, protectedBranches));
  }

  static void write(ImportedJob job, LineWriter out) throws IOException {
    WorkflowRun run = job.run();
    out.json.writeObjectFieldStart("job");
    out.number("id", job.id());
    out.text("name", job.name());
    texts("labels", job.labels(), out);
    out.flagIfSet("neverStarted", job.neverStarted());
    out.text("failedStep", job.failedStep());
    writeRun(run, out);
    if (run.covered() != null) {
      out.text("coveredFrom", run.covered().from());
      out.text("coveredTo", run.covered().to());
      out.flagIfSet("importedAlone", run.importedAlone());
    }
    if (job.rules() != null) {
      texts("requiredChecks", job.rules().requiredChecks(), out);
      texts("protectedBranches", job.rules().protectedBranches(), out);
    }
    out.json.writeEndObject();
  }

  static void writeRun(WorkflowRun run, LineWriter out) throws IOException {
    out.number("runId", run.id());
    out.number("attempt", run.attempt());
    out.text("repository", run.repository());
    out.text("workflow", run.workflow());
    out.text("workflowPath", run.workflowPath());
    out.text("branch", run.branch());
    out.flag("defaultBranch", run.defaultBranch());
    out.text("runConclusion", run.conclusion());
    out.text("event", run.event());
    out.text("runCreatedAt", run.createdAt());
    out.text("runStartedAt", run.startedAt());
    out.text("runCompletedAt", run.completedAt());
    out.number("pullRequest", run.pullRequest());
    out.text("headRepository", run.headRepository());
    out.flag("public", run.isPublic());
  }

  static void texts(String key, List<String> texts, LineWriter out) throws IOException {
    out.json.writeFieldName(key);
    out.json.writeArray(texts.toArray(String[]::new), 0, texts.size());
  }
}
