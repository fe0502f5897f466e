package furlong.grade;

import static java.util.Objects.requireNonNull;

import furlong.support.input.BadInputException;
import org.jspecify.annotations.Nullable;

/** Something that keeps one case from being judged. The other cases go on. */
final class CaseException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient @Nullable LogExcerpt evidence;

  CaseException(String message) {
    this(message, null);
  }

  CaseException(String message, @Nullable LogExcerpt evidence) {
    super(message);
    this.evidence = evidence;
  }

  /** Any failure within a case, as that case's error. */
  static CaseException of(Exception cause) {
    if (cause instanceof CaseException own) {
      return own;
    }
    return new CaseException(
        cause instanceof BadInputException ? String.valueOf(cause.getMessage()) : cause.toString());
  }

  /** Ctrl-C closes the file that is being read or written, which is no error of the case. */
  static void rethrowInterrupt() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }

  String reason() {
    return requireNonNull(getMessage());
  }

  @Nullable LogExcerpt evidence() {
    return evidence;
  }
}
