package furlong.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A finished GitHub Actions job. Its commit is the record's {@code repoHead}. A text that is
 * unknown is empty.
 *
 * @param repository as {@code owner/name}
 * @param workflow the workflow's name
 * @param workflowPath such as {@code .github/workflows/ci.yml}
 * @param defaultBranch whether it ran on the repository's default branch; absent if unknown
 * @param runConclusion how the whole run's attempt ended, in GitHub's word
 * @param neverStarted whether it ended before it got a runner, and so cost nothing
 */
public record ImportedJob(
    long id,
    long runId,
    int attempt,
    String repository,
    String workflow,
    String workflowPath,
    String name,
    String branch,
    @Nullable Boolean defaultBranch,
    List<String> labels,
    String runConclusion,
    boolean neverStarted) {}
