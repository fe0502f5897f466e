package furlong.github.history;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.engine.UserWorkflow;
import furlong.github.api.Run;
import furlong.github.api.RunJob;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What is known of the run that a job belongs to. It is small, so that a month of runs fits in
 * memory. A text that is unknown is empty.
 *
 * @param workflow its name
 * @param ownBranch whether the branch is the repository's and the code is the branch's: not so for
 *     a pull request, even from a fork's {@code main}
 */
record RunFacts(
    long id,
    int attempt,
    boolean completed,
    String conclusion,
    @Nullable Instant updatedAt,
    String repository,
    String workflow,
    String path,
    String branch,
    boolean ownBranch,
    String commit,
    String url) {
  private static final Pattern JOB_URL =
      Pattern.compile("(.*/([^/]+/[^/]+)/actions/runs/\\d+)(/.*)?");
  private static final Pattern API_URL =
      Pattern.compile(".*/repos/([^/]+/[^/]+)/actions/runs/\\d+");

  static RunFacts of(Run run) {
    JsonNode json = run.json();
    String repository = json.at("/repository/full_name").asText("");
    return new RunFacts(
        run.id(),
        run.attempt(),
        run.isCompleted(),
        requireNonNullElse(run.conclusion(), ""),
        run.updatedAt(),
        repository,
        requireNonNullElse(run.name(), run.path()),
        run.path(),
        requireNonNullElse(run.branch(), ""),
        !json.path("event").asText().startsWith("pull_request")
            && json.at("/head_repository/full_name")
                .asText(repository)
                .equalsIgnoreCase(repository),
        requireNonNullElse(run.headSha(), ""),
        requireNonNullElse(run.url(), ""));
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
    return new RunFacts(
        job.runId(),
        job.attempt(),
        false,
        "",
        null,
        api.matches() ? api.group(1) : page.matches() ? page.group(2) : "",
        json.path("workflow_name").asText(""),
        "",
        json.path("head_branch").asText(""),
        true,
        json.path("head_sha").asText(""),
        url);
  }

  /** With names from a better source, where it has them. */
  RunFacts named(String betterRepository, String betterWorkflow) {
    return new RunFacts(
        id,
        attempt,
        completed,
        conclusion,
        updatedAt,
        betterRepository.isEmpty() ? repository : betterRepository,
        betterWorkflow.isEmpty() ? workflow : betterWorkflow,
        path,
        branch,
        ownBranch,
        commit,
        url);
  }

  /** Whether {@code race} made it. Such runs would pass for a workflow of the repository's own. */
  boolean isRace() {
    return path.equals(UserWorkflow.COPY) || branch.matches("bench/[\\w-]+-race-\\d+-[\\w-]*");
  }
}
