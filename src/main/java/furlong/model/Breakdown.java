package furlong.model;

import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Where the time of an attempt on a machine went, in the ledger's words. The three times are kept
 * beside the phases, because a record may state the times and have no phases. A record states 0 for
 * a time that it did not measure.
 *
 * @param onMachine from when the machine was obtained; for a job, the time that is billed
 * @param runnerPhases such as {@code provider.acquire} and {@code command}; they add up to the time
 *     from end to end
 * @param syncPhases the parts of {@code workspace.sync}
 */
public record Breakdown(
    Duration onMachine,
    Duration sync,
    Duration command,
    List<Span> runnerPhases,
    List<Span> syncPhases,
    boolean syncSkipped,
    @Nullable String leaseId) {
  static final String ACQUIRE = "provider.acquire";
  public static final String COMMAND = "command";

  public Breakdown {
    runnerPhases = List.copyOf(runnerPhases);
    syncPhases = List.copyOf(syncPhases);
  }

  /** Makes a breakdown whose three times are the sums of its phases. */
  public Breakdown(
      List<Span> runnerPhases,
      List<Span> syncPhases,
      boolean syncSkipped,
      @Nullable String leaseId) {
    this(
        sum(runnerPhases, name -> !name.startsWith("provider.") && !name.startsWith("bootstrap.")),
        sum(runnerPhases, name -> name.startsWith("workspace.")),
        sum(runnerPhases, COMMAND::equals),
        runnerPhases,
        syncPhases,
        syncSkipped,
        leaseId);
  }

  /** The breakdown of a command that had the machine for this long, and did nothing else. */
  public static Breakdown ofCommand(Duration time) {
    return new Breakdown(time, Duration.ZERO, time, List.of(), List.of(), false, null);
  }

  private static Duration sum(List<Span> phases, Predicate<String> names) {
    return phases.stream()
        .filter(phase -> names.test(phase.name()))
        .map(Span::time)
        .reduce(Duration.ZERO, Duration::plus);
  }
}
