package furlong.support.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/**
 * A program in a process group of its own, with no input and its output in a log. What it leaves
 * running in the background lives until the job is closed, as it would between the steps of a CI
 * job.
 */
public final class Job implements AutoCloseable {
  /**
   * The first group runs the program and reports its code on stdout. The second waits for our end
   * of stdin to close, which happens however Furlong ends, and then kills the first. Neither hears
   * the terminal's Ctrl-C.
   */
  private static final String SUPERVISOR =
      """
      set -m
      { "$@" </dev/null >&2; echo $?; } &
      exec >/dev/null 2>&1
      job=$!
      { read -r _; kill -KILL -- "-$job"; } <&0 &
      set +m
      trap '' INT
      wait
      """;

  private static final int KILLED = 137;

  private final Child supervisor;
  private final Pump log;
  private final Duration timeout;
  private final FutureTask<Exit> exit;

  Job(Child supervisor, OutputStream log, Duration timeout) {
    this.supervisor = supervisor;
    this.timeout = timeout;
    this.log = Pump.start(supervisor.stderr(), log);
    this.exit = new FutureTask<>(() -> readExit(supervisor));
    Thread reader = new Thread(exit, "job");
    reader.setDaemon(true);
    reader.start();
  }

  static List<String> wrap(List<String> words) {
    return Stream.concat(
            Stream.of("bash", "--noprofile", "--norc", "-c", SUPERVISOR, "furlong"), words.stream())
        .toList();
  }

  private static Exit readExit(Child supervisor) throws IOException {
    String code = new BufferedReader(new InputStreamReader(supervisor.stdout(), UTF_8)).readLine();
    Duration elapsed = supervisor.elapsed();
    return new Exit(code == null ? KILLED : Integer.parseInt(code), false, elapsed);
  }

  /** Waits for the program's end. Close the job afterwards, whatever happened. */
  public Exit await() throws IOException, InterruptedException {
    try {
      return exit.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
    } catch (TimeoutException e) {
      return new Exit(KILLED, true, supervisor.elapsed());
    } catch (ExecutionException e) {
      throw new IOException("lost track of a command", e);
    }
  }

  /** Kills whatever still runs, and completes the log. */
  @Override
  public void close() throws IOException {
    // Children that moved to a group of their own can be found only while their parents live.
    List<ProcessHandle> tree = exit.isDone() ? List.of() : supervisor.descendants().toList();
    boolean interrupted = Thread.interrupted();
    try {
      supervisor.stdin().close();
      supervisor.await(Duration.ofSeconds(5));
      tree.forEach(ProcessHandle::destroyForcibly);
      log.finish();
    } catch (InterruptedException e) {
      interrupted = true;
      tree.forEach(ProcessHandle::destroyForcibly);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
