package furlong.support.process;

import java.time.Duration;

/** How a program ended. The code of one that timed out means nothing. */
public record Exit(int code, boolean timedOut, Duration elapsed) {
  public boolean succeeded() {
    return code == 0 && !timedOut;
  }
}
