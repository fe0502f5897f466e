package furlong.grade;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a selector's job did with one case.
 *
 * @param units its report, if it wrote one that can be read
 * @param unreadable what is wrong with the report, if it wrote one that cannot
 */
record SelectorRun(
    int exitCode,
    @Nullable TestResults units,
    @Nullable String unreadable,
    @Nullable LogExcerpt evidence) {
  private static final int CANNOT_EXECUTE = 126;
  private static final int NOT_FOUND = 127;
  private static final int SIGNALLED = 128;
  private static final int LAST_SIGNAL = 64;

  /** What happened, if a shell's exit code is no verdict on the tests. */
  static Optional<String> crash(int code) {
    if (code == CANNOT_EXECUTE || code == NOT_FOUND) {
      return Optional.of(
          "could not start a program (exit code " + code + "); install it, or add it to PATH");
    }
    return code > SIGNALLED && code <= SIGNALLED + LAST_SIGNAL
        ? Optional.of("crashed with signal " + (code - SIGNALLED))
        : Optional.empty();
  }

  boolean green() {
    return exitCode == 0;
  }
}
