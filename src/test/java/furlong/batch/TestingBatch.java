package furlong.batch;

import static org.assertj.core.api.Assertions.assertThat;

import furlong.batch.plan.Work;
import furlong.batch.plan.Workload;
import furlong.model.Arm;
import furlong.suite.Suite;
import furlong.suite.SuiteLocation;
import furlong.support.process.Environment;
import furlong.testing.Cli;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** What the scheduler gives a driver, with notes that outlive each instance of it. */
public final class TestingBatch implements Notes {
  public static final String ID = "20270101-120000-test";

  private final SortedMap<String, String> notes = new TreeMap<>();
  private final Semaphore wake = new Semaphore(0);
  private final List<String> said = new CopyOnWriteArrayList<>();
  private final BatchContext context;
  private int attempts;

  /** A batch of the suite in the user's working directory. */
  public TestingBatch(Cli user, Work work) {
    Environment environment =
        user.environment(OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
    List<Suite> loaded = new CopyOnWriteArrayList<>();
    Supplier<Suite> suite =
        () -> {
          if (loaded.isEmpty()) {
            loaded.add(suiteOf(user));
          }
          return loaded.get(0);
        };
    context =
        new BatchContext(
            ID,
            work,
            environment,
            work.secrets(environment),
            this,
            user.home().resolve("logs"),
            user.home().resolve("scratch"),
            suite,
            said::add,
            wake::release,
            new Waiting(environment.pacer(), said::add));
  }

  public static Suite suiteOf(Cli user) {
    Environment environment =
        user.environment(OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
    try {
      return Suite.load(SuiteLocation.choose(null, environment), environment);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public BatchContext context() {
    return context;
  }

  public List<String> said() {
    return said;
  }

  /** An attempt under a new key. */
  public Attempt attempt(Arm arm, Workload workload, int round) {
    attempts++;
    return new Attempt(ID + "-" + attempts, arm, workload, round);
  }

  /** Polls as the scheduler does, until the attempt is no longer running. */
  public Status await(Driver driver, Attempt attempt) throws IOException, InterruptedException {
    Status status = driver.poll(attempt);
    while (status instanceof Status.Running running) {
      context.environment().pacer().await(wake, running.askAgainIn());
      status = driver.poll(attempt);
    }
    return status;
  }

  /** Starts an attempt, waits for its end and releases it. */
  public Status.Finished run(Driver driver, Attempt attempt)
      throws IOException, InterruptedException {
    driver.start(attempt);
    Status status = await(driver, attempt);
    driver.release(attempt);
    assertThat(status).isInstanceOf(Status.Finished.class);
    return (Status.Finished) status;
  }

  @Override
  public synchronized void put(String name, String value) {
    notes.put(name, value);
  }

  @Override
  public synchronized void remove(String name) {
    notes.remove(name);
  }

  @Override
  public synchronized SortedMap<String, String> startingWith(String prefix) {
    return new TreeMap<>(notes.subMap(prefix, prefix + Character.MAX_VALUE));
  }

  @Override
  public synchronized Optional<String> get(String name) {
    return Optional.ofNullable(notes.get(name));
  }
}
