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

  /**
   * A process that a shell started in the background ignores Ctrl-C, so it gets only this shorter
   * wait.
   */
  private static final Duration GRACE_FOR_ORPHANS = Duration.ofSeconds(2);

  /**
   * A second signal within this time is an echo of the first: wrappers such as timeout and npm pass
   * on a signal that Furlong has already received.
   */
  private static final Duration ECHO = Duration.ofMillis(100);

  private StopSignals() {}

  /** The name of the signal to pass on to a command. */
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
      // The caller is already stopping, so a further interrupt changes nothing.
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
   * The signals that this process has received. Java has no public way to tell signals apart, but
   * it handles each on a thread that is named after the signal and lives until the process ends.
   */
  private static List<String> received() {
    return Thread.getAllStackTraces().keySet().stream()
        .map(Thread::getName)
        .filter(name -> name.matches("SIG(INT|TERM|HUP) handler"))
        .toList();
  }
}
