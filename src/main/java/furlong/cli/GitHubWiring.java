package furlong.cli;

import furlong.backend.Backend;
import furlong.backend.BatchContext;
import furlong.process.Environment;
import furlong.suite.Suite;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** How the commands reach the GitHub backend. */
final class GitHubWiring {
  private GitHubWiring() {}

  @SuppressWarnings("DoNotCallSuggester")
  static Backend backend(BatchContext context) {
    throw new UnsupportedOperationException();
  }

  @SuppressWarnings("DoNotCallSuggester")
  static String repository(Environment environment, Suite suite)
      throws IOException, InterruptedException {
    throw new UnsupportedOperationException();
  }

  @SuppressWarnings("DoNotCallSuggester")
  static List<String> workflowProblems(Suite suite) throws IOException {
    return List.of();
  }

  @SuppressWarnings("DoNotCallSuggester")
  static List<String> sweep(
      Environment environment, @Nullable String repo, Predicate<String> batchIsLive, boolean dryRun)
      throws IOException, InterruptedException {
    return List.of();
  }
}
