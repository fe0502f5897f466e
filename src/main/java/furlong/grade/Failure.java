package furlong.grade;

import org.jspecify.annotations.Nullable;

/**
 * How the full run failed on a change.
 *
 * @param test the name of a test that failed, if the cause is {@link Cause#NAMED_TEST}
 */
record Failure(Cause cause, @Nullable String test) {
  enum Cause {
    /** The runner named a failing test, and nothing failed to compile. */
    NAMED_TEST,
    /** No test was named, but nothing points to the build either. */
    PERHAPS_A_TEST,
    /** The install or the build failed, or may have. */
    NO_TEST
  }

  static final Failure NO_TEST = new Failure(Cause.NO_TEST, null);

  /** Reads the failure from the lines that the run printed only with this change. */
  static Failure of(FileChange change, TestOutput output) {
    FileKind kind = change.kind();
    boolean parsed = kind.isCode() || kind.isConfiguration();
    if (output.hasBuildError() || (parsed && change.way() == FileChange.Way.BROKEN)) {
      return NO_TEST;
    }
    String test = output.failingTest();
    if (test != null) {
      return new Failure(Cause.NAMED_TEST, test);
    }
    // A compiler names the file that it rejects.
    boolean compiled =
        kind.isCode() && change.way() == FileChange.Way.EDITED && !output.names(change.file());
    return compiled || kind == FileKind.DATA || kind == FileKind.SNAPSHOT
        ? new Failure(Cause.PERHAPS_A_TEST, null)
        : NO_TEST;
  }
}
