package furlong.support.process;

import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A running program. Closing it kills it and all its descendants. */
public final class Child implements AutoCloseable {
  private final Process process;
  private final long startedAt = System.nanoTime();

  Child(Process process) {
    this.process = process;
  }

  public OutputStream stdin() {
    return process.getOutputStream();
  }

  public InputStream stdout() {
    return process.getInputStream();
  }

  public InputStream stderr() {
    return process.getErrorStream();
  }

  boolean isAlive() {
    return process.isAlive();
  }

  /**
   * Waits for the program to end. A timeout or an interrupt kills the program and its descendants.
   */
  public Exit await(Duration timeout) throws InterruptedException {
    return await(timeout, () -> {});
  }

  /** Waits for the program to end. After an interrupt, {@code onInterrupt} runs before the kill. */
  Exit await(Duration timeout, Runnable onInterrupt) throws InterruptedException {
    try {
      boolean ended = process.waitFor(timeout.toNanos(), TimeUnit.NANOSECONDS);
      return new Exit(ended ? process.exitValue() : -1, !ended, elapsed());
    } catch (InterruptedException e) {
      onInterrupt.run();
      throw e;
    } finally {
      close();
    }
  }

  ProcessHandle handle() {
    return process.toHandle();
  }

  Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - startedAt);
  }

  Stream<ProcessHandle> descendants() {
    return process.descendants();
  }

  @Override
  public void close() {
    if (process.isAlive()) {
      List<ProcessHandle> tree =
          Stream.concat(Stream.of(process.toHandle()), descendants()).toList();
      tree.forEach(ProcessHandle::destroyForcibly);
      // A signal takes effect later, and until then the program can still write where its caller is
      // tidying up.
      process.onExit().completeOnTimeout(process, 5, TimeUnit.SECONDS).join();
    }
  }
}
