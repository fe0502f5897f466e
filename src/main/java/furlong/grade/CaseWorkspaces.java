package furlong.grade;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.suite.Fixture;
import furlong.support.process.Disk;
import furlong.support.process.Environment;
import furlong.support.process.Log;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Where cases run: scratch directories, logs, and the threads that work side by side. */
final class CaseWorkspaces implements AutoCloseable {
  static final Duration USUAL_TIMEOUT = Duration.ofMinutes(10);

  private static final Duration LOGS_KEPT = Duration.ofDays(7);
  private static final int LONGEST_NAME = 60;

  private final Environment environment;
  private final Settings settings;
  private final Path scratch;
  private final Path logs;
  private final AtomicInteger names = new AtomicInteger();
  private volatile Duration defaultTimeout = USUAL_TIMEOUT;

  /**
   * How cases are run.
   *
   * @param timeout for each command, if the user gave one
   * @param plain whether toolchains keep their own settings, which are slower for a throwaway copy
   * @param keep whether the copies stay on disk afterwards
   */
  record Settings(int jobs, @Nullable Duration timeout, boolean plain, boolean keep) {}

  /** What is done for one item. */
  interface Task<T, R> {
    R apply(T item) throws IOException, InterruptedException;
  }

  CaseWorkspaces(Environment environment, Settings settings) throws IOException {
    this.environment = environment;
    this.settings = settings;
    Path allLogs = Disk.privateDirectory(environment.cacheDirectory().resolve("corpus-logs"));
    removeOld(allLogs);
    this.logs = Files.createTempDirectory(allLogs, "");
    // The copies are not under ~/.cache, because some selectors' globs miss a checkout below a dot
    // directory.
    Path temporary = environment.resolve(Path.of(environment.variable("TMPDIR").orElse("/tmp")));
    this.scratch = Files.createTempDirectory(temporary, "furlong-corpus-").toRealPath();
  }

  private void removeOld(Path allLogs) throws IOException {
    Instant oldest = environment.pacer().now().minus(LOGS_KEPT);
    for (File run : requireNonNullElse(allLogs.toFile().listFiles(), new File[0])) {
      if (Instant.ofEpochMilli(run.lastModified()).isBefore(oldest)) {
        Disk.remove(run.toPath());
      }
    }
  }

  Environment environment() {
    return environment;
  }

  Settings settings() {
    return settings;
  }

  Duration timeout() {
    return requireNonNullElse(settings.timeout(), defaultTimeout);
  }

  void defaultTimeout(Duration limit) {
    defaultTimeout = limit;
  }

  /** What a fixture's commands get beside the user's variables, which stay as they are. */
  Map<String, String> variables(Fixture fixture) {
    Map<String, String> variables =
        new HashMap<>(settings.plain() ? Map.of() : fixture.toolchain().throwawaySettings());
    variables.keySet().removeAll(environment.variables().keySet());
    return variables;
  }

  /**
   * A new copy of a case's fixture, without its edits. No two copies ever have the same path, since
   * the caches of Go and Jest would take the one for the other.
   */
  Copy copy(String purpose, Case of) throws IOException, InterruptedException {
    List<String> missing = new ArrayList<>(of.fixture().missingPrograms(environment));
    of.fixture().refusalHere(environment).ifPresent(missing::add);
    if (!missing.isEmpty()) {
      throw new CaseException(String.join(". ", missing));
    }
    String name = uniqueName(purpose, of);
    Path directory = scratch.resolve(name).resolve(of.fixture().name());
    return new Copy(this, of, directory, of.writeBase(directory), log(of, name));
  }

  /** A log for a case that runs in another case's copy. */
  Log log(String purpose, Case of) throws IOException {
    return log(of, uniqueName(purpose, of));
  }

  private Log log(Case of, String name) throws IOException {
    return new Log(logs.resolve(of.fixture().name()).resolve(name + ".log"), environment);
  }

  private String uniqueName(String purpose, Case of) {
    String plain = of.name().replaceAll("[^\\w.-]", "_");
    return names.incrementAndGet()
        + "-"
        + purpose
        + "-"
        + plain.substring(Math.max(0, plain.length() - LONGEST_NAME));
  }

  /** Does the task for each item, several at a time, and gives the results in order. */
  <T, R> List<R> map(List<T> items, Task<T, R> task) throws InterruptedException {
    ExecutorService threads = Executors.newFixedThreadPool(settings.jobs());
    try {
      List<Future<R>> futures =
          items.stream().map(item -> threads.submit(() -> task.apply(item))).toList();
      List<R> results = new ArrayList<>();
      for (Future<R> future : futures) {
        results.add(future.get());
      }
      return results;
    } catch (ExecutionException e) {
      throw unwrap(e);
    } finally {
      // An interrupted thread kills its command, which must be over before its directory goes.
      threads.shutdownNow();
      threads.awaitTermination(1, TimeUnit.MINUTES);
    }
  }

  static RuntimeException unwrap(ExecutionException failure) throws InterruptedException {
    Throwable cause = requireNonNull(failure.getCause());
    if (cause instanceof InterruptedException interrupt) {
      throw interrupt;
    } else if (cause instanceof IOException io) {
      return CaseException.of(io);
    }
    return cause instanceof RuntimeException unchecked
        ? unchecked
        : new IllegalStateException(cause);
  }

  @Override
  public void close() throws IOException {
    if (settings.keep()) {
      environment.err().println("The copies are kept in " + scratch);
    } else {
      Disk.remove(scratch);
    }
  }
}
