package furlong.cli;

import furlong.process.Environment;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One command on one arm. */
final class CommandRun {
  private CommandRun() {}

  @SuppressWarnings("DoNotCallSuggester")
  static int run(
      List<String> words,
      @Nullable String provider,
      @Nullable String timingRecord,
      SuiteOption suite,
      BatchOptions options,
      Environment environment)
      throws IOException, InterruptedException {
    throw new UnsupportedOperationException();
  }
}
