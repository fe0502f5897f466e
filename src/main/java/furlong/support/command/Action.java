package furlong.support.command;

import furlong.support.process.Environment;
import java.io.IOException;

/** A command whose options picocli has filled in. */
public interface Action {
  /** Exit code: an attempt, a case or a policy failed. */
  int FAILED = 1;

  /** Exit code: bad usage or input. */
  int BAD_INPUT = 2;

  /** Exit code: stopped by Ctrl-C. */
  int INTERRUPTED = 130;

  /** Does the work and gives the exit code. Bad input is a {@code BadInputException}. */
  int run(Environment environment) throws IOException, InterruptedException;
}
