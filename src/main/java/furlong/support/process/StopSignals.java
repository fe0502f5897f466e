package furlong.support.process;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * The signals that have asked this process to stop, and the time that they leave a command to tidy
 * up.
 */
final class StopSignals {
  private static final Duration GRACE = Duration.ofSeconds(5);

  /** What a shell started in the background ignores Ctrl-C, and is not worth the whole wait. */
  private static final Duration GRACE_FOR_ORPHANS = Duration.ofSeconds(2);

  /** Wrappers such as timeout and npm pass on a signal that we have already had. */
  private static final Duration ECHO = Duration.ofMillis(100);

  private StopSignals() {}

  /** The name of the one to pass on to a command. */
  static String toForward() {
    return received().contains("SIGINT handler") ? "INT" : "TERM";
  }

  /**
   * Waits for signalled processes to end, unless a further signal says not to, and kills the rest.
   */
  static void awaitThenKill(List<ProcessHandle> command, List<ProcessHandle> descendants) {
    long start = System.nanoTime();
    long deadline = start + GRACE.toNanos();
    int signals = 0;
    try {
      while (System.nanoTime() - deadline < 0 && (anyAlive(command) || anyAlive(descendants))) {
        if (System.nanoTime() - start < ECHO.toNanos() || signals == 0) {
          signals = received().size();
        } else if (received().size() > signals) {
          return;
        }
        if (!anyAlive(command)) {
          deadline = Math.min(deadline, System.nanoTime() + GRACE_FOR_ORPHANS.toNanos());
        }
        Thread.sleep(20);
      }
    } catch (InterruptedException again) {
      // The caller is on its way out already.
    }
    // Parents go first, or a shell would go on to its next command.
    Stream.of(command, command.stream().flatMap(ProcessHandle::descendants).toList(), descendants)
        .flatMap(List::stream)
        .forEach(ProcessHandle::destroyForcibly);
  }

  /** An orphan that has ended may wait long to be reaped, but has no program any more. */
  private static boolean anyAlive(List<ProcessHandle> processes) {
    return processes.stream().anyMatch(one -> one.isAlive() && one.info().command().isPresent());
  }

  /**
   * Java has no public way to tell signals apart. It gives each a thread named after it, which
   * lives until the process ends.
   */
  private static List<String> received() {
    return Thread.getAllStackTraces().keySet().stream()
        .map(Thread::getName)
        .filter(name -> name.matches("SIG(INT|TERM|HUP) handler"))
        .toList();
  }
}
