package furlong.support.command;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.support.input.BadInputException;
import furlong.support.process.Environment;
import furlong.support.process.Secrets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;

/** Turns whatever went wrong into words, with no stack trace. */
public final class Errors {
  private Errors() {}

  public static void print(Throwable error, Environment environment) {
    String message = describe(error);
    environment
        .err()
        .println(
            Secrets.redact(message.contains("\n") ? message : "furlong: " + message, environment));
    if (environment.variable("FURLONG_DEBUG").isPresent()) {
      error.printStackTrace(environment.err());
    }
  }

  public static String describe(Throwable error) {
    if (error instanceof UncheckedIOException unchecked) {
      return describe(requireNonNull(unchecked.getCause()));
    } else if (error instanceof NoSuchFileException e) {
      return e.getFile() + ": no such file or directory; check the path";
    } else if (error instanceof AccessDeniedException e) {
      return e.getFile() + ": permission denied; change its permissions or choose another place";
    } else if (error instanceof FileAlreadyExistsException e) {
      return e.getFile() + " is in the way; move it or choose another place";
    } else if (error instanceof BadInputException
        || error instanceof IOException
        || error instanceof InvalidPathException) {
      return requireNonNullElse(error.getMessage(), error.toString());
    } else if (error instanceof OutOfMemoryError) {
      return "out of memory; give Java more, as in FURLONG_JAVA_OPTS=-Xmx4g";
    }
    return "internal error: " + error + "; FURLONG_DEBUG=1 shows where, for a bug report";
  }
}
