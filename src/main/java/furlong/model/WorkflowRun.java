package furlong.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One attempt of a GitHub Actions run, which its jobs share. What is unknown is absent or empty: a
 * job may be saved without its run, and 0.1.0 kept nothing from {@code event} on.
 *
 * @param repository as {@code owner/name}
 * @param workflow the workflow's name
 * @param workflowPath such as {@code .github/workflows/ci.yml}
 * @param defaultBranch whether the run was on the repository's default branch, which a pull
 *     request's never is
 * @param conclusion how this attempt ended, in GitHub's word
 * @param createdAt when the event made the run, and so its first attempt
 * @param startedAt when this attempt began
 * @param pullRequest the pull request's number, which GitHub does not tell for a fork's
 * @param headRepository the fork that the code came from; absent for the repository's own
 * @param isPublic whether the repository is public
 * @param covered the time whose every run the import had read when it found this one, which only
 *     0.2.0 recorded here; a {@link RunListing} has it now
 * @param importedAlone whether that import read no other workflow
 */
@RecordBuilder
public record WorkflowRun(
    long id,
    int attempt,
    String repository,
    String workflow,
    String workflowPath,
    String branch,
    @Nullable Boolean defaultBranch,
    String commit,
    String url,
    String conclusion,
    @Nullable String event,
    @Nullable Instant createdAt,
    @Nullable Instant startedAt,
    @Nullable Instant completedAt,
    @Nullable Integer pullRequest,
    @Nullable String headRepository,
    @Nullable Boolean isPublic,
    @Nullable Stretch covered,
    boolean importedAlone)
    implements WorkflowRunBuilder.With {

  /** A first attempt of which nothing is known yet. */
  public static WorkflowRunBuilder builder() {
    return WorkflowRunBuilder.builder()
        .attempt(1)
        .repository("")
        .workflow("")
        .workflowPath("")
        .branch("")
        .commit("")
        .url("")
        .conclusion("");
  }

  public Optional<Boolean> isForPullRequest() {
    return Optional.ofNullable(event).map(name -> name.startsWith("pull_request"));
  }

  /**
   * Whether the run itself was read. If not, all that is known of it came from a job, and a job
   * does not say whose branch it ran on.
   */
  public boolean isDescribed() {
    return event != null || !workflowPath.isEmpty();
  }

  /** The name of the workflow's file, such as {@code ci.yml}. */
  public String workflowFile() {
    return workflowPath.substring(workflowPath.lastIndexOf('/') + 1);
  }

  /** Another attempt of the same run, with the facts that all attempts share. */
  public WorkflowRun forAttempt(int number) {
    if (number == attempt) {
      return this;
    }
    return with()
        .attempt(number)
        .conclusion("")
        .startedAt(number == 1 ? createdAt : null)
        .completedAt(null)
        .build();
  }

  /**
   * What tells its workflow from the repository's others: its file, or its name where that is
   * unknown.
   */
  public String workflowKey() {
    return workflowPath.isEmpty() ? workflow : workflowPath;
  }

  public boolean isOver() {
    return completedAt != null || !conclusion.isEmpty();
  }

  /** Whether conditions skipped all its jobs, so that it used no runner. */
  public boolean wasSkipped() {
    return conclusion.equals("skipped");
  }
}
