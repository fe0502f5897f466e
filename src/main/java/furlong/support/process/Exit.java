package furlong.support.process;

import java.time.Duration;

/**
 * How a program ended. The exit code of a program that timed out means nothing.
 *
 * @param groupSignalled whether its process group was asked to stop while it ran
 */
public record Exit(int code, boolean timedOut, Duration elapsed, boolean groupSignalled) {
  /**
   * When a signal ends a program, a shell reports this number plus the signal's as its exit code.
   */
  private static final int SIGNALLED = 128;

  public Exit(int code, boolean timedOut, Duration elapsed) {
    this(code, timedOut, elapsed, false);
  }

  public boolean succeeded() {
    return code == 0 && !timedOut;
  }

  /** Whether SIGHUP, SIGINT or SIGTERM seems to have ended the program. */
  public boolean looksInterrupted() {
    return groupSignalled
        || code == SIGNALLED + 1
        || code == SIGNALLED + 2
        || code == SIGNALLED + 15;
  }

  /** Whether the program ended because it wrote to a pipe that nobody was reading any more. */
  public boolean lostItsReader() {
    return code == SIGNALLED + 13;
  }

  Exit withGroupSignalled(boolean value) {
    return new Exit(code, timedOut, elapsed, value);
  }
}
