package furlong.grade;

import org.jspecify.annotations.Nullable;

/**
 * A selector's result on one change to the user's repository.
 *
 * @param caught whether the selector itself was red, and not the install before it
 * @param diff of a wrong green
 */
record FileMark(
    FileChange change,
    Result result,
    boolean caught,
    String detail,
    @Nullable String diff,
    @Nullable LogExcerpt evidence) {
  static FileMark of(FileChange change, Result result, String detail) {
    return new FileMark(change, result, false, detail, null, null);
  }

  public static FileMark caught(FileChange change, String detail) {
    return new FileMark(change, Result.OK, true, detail, null, null);
  }

  static FileMark error(FileChange change, Exception cause) {
    CaseException error = CaseException.of(cause);
    return new FileMark(change, Result.ERROR, false, error.reason(), null, error.evidence());
  }
}
