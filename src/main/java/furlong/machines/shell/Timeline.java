package furlong.machines.shell;

import furlong.model.Breakdown;
import furlong.model.Span;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An attempt's clock, and where its time went. */
final class Timeline {
  static final String ACQUIRE = "provider.acquire";
  static final String CONNECT = "connect.ssh";
  static final String BOOTSTRAP = "bootstrap.readiness";
  static final String SYNC = "workspace.sync";
  static final String COMMAND = "command";
  static final String CLEANUP = "cleanup";

  private final Map<String, Duration> runnerPhases = new LinkedHashMap<>();
  private final Map<String, Duration> syncPhases = new LinkedHashMap<>();
  private final long origin = System.nanoTime();
  private Duration uncounted = Duration.ZERO;
  private @Nullable Duration total;
  private boolean syncSkipped;
  private @Nullable String leaseId;

  /** Something that takes time. */
  @FunctionalInterface
  interface Activity {
    void run() throws IOException, InterruptedException;
  }

  /** Something that takes time and has a result. */
  @FunctionalInterface
  interface Task<T> {
    T call() throws IOException, InterruptedException;
  }

  /** The counted time since the attempt began. */
  Duration now() {
    return total != null ? total : Duration.ofNanos(System.nanoTime() - origin).minus(uncounted);
  }

  /** Stops the clock for good. */
  void stop() {
    total = now();
  }

  /** Times a runner phase, also when it fails, and gives its result. */
  <T> T measure(String phase, Task<T> task) throws IOException, InterruptedException {
    return timeInto(runnerPhases, phase, task);
  }

  /** Runs an activity as a runner phase, and gives the time that it took. */
  Duration time(String phase, Activity activity) throws IOException, InterruptedException {
    return measure(phase, () -> timeOf(activity));
  }

  <T> T measureSync(String phase, Task<T> task) throws IOException, InterruptedException {
    return timeInto(syncPhases, phase, task);
  }

  void timeSync(String phase, Activity activity) throws IOException, InterruptedException {
    measureSync(phase, () -> timeOf(activity));
  }

  /** Adds a runner phase that something else timed. */
  void add(String phase, Duration time) {
    runnerPhases.merge(phase, time, Duration::plus);
  }

  /** Does something with the clock held, such as waiting for a turn. */
  void untimed(Activity activity) throws IOException, InterruptedException {
    Duration before = now();
    try {
      activity.run();
    } finally {
      uncounted = uncounted.plus(now().minus(before));
    }
  }

  void skipSync() {
    syncSkipped = true;
  }

  void lease(String id) {
    leaseId = id;
  }

  /** The phases, with the time between them as a last one, so that they add up to the total. */
  Breakdown breakdown() {
    Map<String, Duration> all = new LinkedHashMap<>(runnerPhases);
    Duration rest = runnerPhases.values().stream().reduce(now(), Duration::minus);
    if (!rest.isZero()) {
      all.put("unattributed", rest);
    }
    return new Breakdown(phases(all), phases(syncPhases), syncSkipped, leaseId);
  }

  private Duration timeOf(Activity activity) throws IOException, InterruptedException {
    Duration before = now();
    activity.run();
    return now().minus(before);
  }

  private <T> T timeInto(Map<String, Duration> phases, String phase, Task<T> task)
      throws IOException, InterruptedException {
    Duration before = now();
    try {
      return task.call();
    } finally {
      phases.merge(phase, now().minus(before), Duration::plus);
    }
  }

  private static List<Span> phases(Map<String, Duration> times) {
    List<Span> phases = new ArrayList<>();
    times.forEach((name, time) -> phases.add(new Span(name, time)));
    return phases;
  }
}
