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

/**
 * A program under a {@link Supervisor}, with its output in a log. What it leaves running in the
 * background lives until the job is closed, as it would between the steps of a CI job.
 */
public final class Job implements AutoCloseable {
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

  private static Exit readExit(Child supervisor) throws IOException {
    String line = new BufferedReader(new InputStreamReader(supervisor.stdout(), UTF_8)).readLine();
    return Supervisor.exit(line, supervisor.elapsed());
  }

  /** Waits for the program's end. Close the job afterwards, whatever happened. */
  public Exit await() throws IOException, InterruptedException {
    try {
      return exit.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
    } catch (TimeoutException e) {
      return new Exit(Supervisor.KILLED, true, supervisor.elapsed());
    } catch (InterruptedException e) {
      Supervisor.stopGently(supervisor);
      throw e;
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
