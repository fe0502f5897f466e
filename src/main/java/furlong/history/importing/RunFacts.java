package furlong.history.importing;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.github.Run;
import furlong.github.RunJob;
import furlong.model.WorkflowRun;
import furlong.model.WorkflowRunBuilder;
import furlong.support.time.Days;
import furlong.workflow.WorkflowFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the run that a job belongs to. It is small, so that a month of runs fits in
 * memory.
 */
record RunFacts(WorkflowRun run, boolean completed) {
  private static final Pattern JOB_URL =
      Pattern.compile("(.*/([^/]+/[^/]+)/actions/runs/\\d+)(/.*)?");
  private static final Pattern API_URL =
      Pattern.compile(".*/repos/([^/]+/[^/]+)/actions/runs/\\d+");

  static RunFacts of(Run described) {
    JsonNode json = described.json();
    WorkflowRunBuilder run = WorkflowRun.builder();
    run.id(described.id());
    run.attempt(described.attempt());
    run.repository(json.at("/repository/full_name").asText(""));
    run.workflow(requireNonNullElse(described.name(), described.path()));
    run.workflowPath(described.path());
    run.branch(requireNonNullElse(described.branch(), ""));
    run.commit(requireNonNullElse(described.headSha(), ""));
    run.url(requireNonNullElse(described.url(), ""));
    run.conclusion(requireNonNullElse(described.conclusion(), ""));
    run.event(json.path("event").textValue());
    run.createdAt(described.createdAt());
    run.startedAt(Days.timestamp(json.path("run_started_at").asText()).orElse(null));
    run.completedAt(described.isCompleted() ? described.updatedAt() : null);
    String head = json.at("/head_repository/full_name").asText(run.repository());
    run.headRepository(
        run.repository().isEmpty() || head.equalsIgnoreCase(run.repository()) ? null : head);

    run.pullRequest(pullRequest(json));
    return new RunFacts(run.build(), described.isCompleted()).in(json.path("repository"));
  }

  /** A run also lists the pull requests that forks have opened from its branch into their own. */
  private static @Nullable Integer pullRequest(JsonNode run) {
    return run.path("pull_requests")
        .valueStream()
        .filter(request -> request.path("number").isInt())
        .filter(
            request ->
                !request.at("/base/repo/id").isNumber()
                    || !run.at("/repository/id").isNumber()
                    || request.at("/base/repo/id").equals(run.at("/repository/id")))
        .map(request -> request.path("number").intValue())
        .findFirst()
        .orElse(null);
  }

  /** What a job tells of its own run, for one that was saved without it. */
  static RunFacts of(RunJob job) {
    JsonNode json = job.json();
    Matcher api = API_URL.matcher(json.path("run_url").asText(""));
    Matcher page = JOB_URL.matcher(requireNonNullElse(job.url(), ""));
    // Older jobs have an address of the form owner/name/runs/JOB.
    String url =
        page.matches()
            ? page.group(1)
            : requireNonNullElse(job.url(), "")
                .replaceFirst("/runs/\\d+.*", "/actions/runs/" + job.runId());
    WorkflowRunBuilder run = WorkflowRun.builder();
    run.id(job.runId());
    run.attempt(job.attempt());
    run.repository(api.matches() ? api.group(1) : page.matches() ? page.group(2) : "");
    run.workflow(json.path("workflow_name").asText(""));
    run.branch(json.path("head_branch").asText(""));
    run.commit(json.path("head_sha").asText(""));
    run.url(url);
    return new RunFacts(run.build(), false);
  }

  /** With what one of its jobs tells and a run that was cut down does not. */
  RunFacts completedBy(RunJob job) {
    if (!run.repository().isEmpty() && !run.workflow().isEmpty() && !run.url().isEmpty()) {
      return this;
    }
    WorkflowRun told = of(job).run();
    WorkflowRunBuilder whole = run.with();
    whole.repository(run.repository().isEmpty() ? told.repository() : run.repository());
    whole.workflow(run.workflow().isEmpty() ? told.workflow() : run.workflow());
    whole.url(run.url().isEmpty() ? told.url() : run.url());
    return new RunFacts(whole.build(), completed);
  }

  /** With names from a better source, where it has them. */
  RunFacts named(String betterRepository, String betterWorkflow) {
    return new RunFacts(
        run.withRepository(betterRepository.isEmpty() ? run.repository() : betterRepository)
            .withWorkflow(betterWorkflow.isEmpty() ? run.workflow() : betterWorkflow),
        completed);
  }

  /** With what is known of its repository. An empty default branch is unknown. */
  RunFacts in(String defaultBranch, @Nullable Boolean isPublic) {
    WorkflowRunBuilder placed = run.with();
    placed.isPublic(isPublic == null ? run.isPublic() : isPublic);
    if (run.isForPullRequest().orElse(false) || run.headRepository() != null) {
      // Not even from a fork's main.
      placed.defaultBranch(false);
    } else if (!defaultBranch.isEmpty() && !run.branch().isEmpty()) {
      placed.defaultBranch(defaultBranch.equals(run.branch()));
    }
    return new RunFacts(placed.build(), completed);
  }

  /** The same, from the description of a repository that a saved answer may have. */
  RunFacts in(JsonNode repository) {
    JsonNode hidden = repository.path("private");
    return named(repository.path("full_name").asText(""), "")
        .in(
            repository.path("default_branch").asText(""),
            hidden.isBoolean() ? !hidden.booleanValue() : null);
  }

  /** Whether {@code race} made it. Such runs would pass for a workflow of the repository's own. */
  boolean isRace() {
    return run.workflowPath().equals(WorkflowFile.RACE_COPY)
        || run.branch().matches("bench/[\\w-]+-race-\\d+-[\\w-]*");
  }
}
