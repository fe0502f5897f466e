package furlong.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.support.input.BadInputException;
import furlong.support.input.Names;
import furlong.support.process.Environment;
import furlong.support.process.Secrets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever went wrong into words, with no stack trace. */
final class Errors {
  private Errors() {}

  static String usage(ParameterException e) {
    CommandSpec command = e.getCommandLine().getCommandSpec();
    String message = e.getMessage();
    if (e instanceof UnmatchedArgumentException unmatched && !unmatched.getUnmatched().isEmpty()) {
      String word = unmatched.getUnmatched().get(0);
      if (unmatched.isUnknownOption()) {
        message =
            Names.unknown("option", word.replaceFirst("=.*", ""), command.optionsMap().keySet());
      } else if (!command.subcommands().isEmpty()) {
        message = Names.unknown("command", word, command.subcommands().keySet());
      }
    }
    return "furlong: " + message + "\nSee: " + command.qualifiedName() + " --help";
  }

  /** Prints the error and gives the exit code. */
  static int report(Throwable error, Environment environment) {
    String message = describe(error);
    environment
        .err()
        .println(
            Secrets.redact(message.contains("\n") ? message : "furlong: " + message, environment));
    if (environment.variable("FURLONG_DEBUG").isPresent()) {
      error.printStackTrace(environment.err());
    }
    return Action.BAD_INPUT;
  }

  static String describe(Throwable error) {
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
