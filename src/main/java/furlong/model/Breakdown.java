package furlong.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where the time of an attempt on a machine went, in the ledger's words.
 *
 * @param runnerPhases such as {@code provider.acquire} and {@code command}; they add up to the
 *     total
 * @param syncPhases the parts of {@code workspace.sync}
 */
public record Breakdown(
    List<Span> runnerPhases, List<Span> syncPhases, boolean syncSkipped, @Nullable String leaseId) {
  public Breakdown {
    runnerPhases = List.copyOf(runnerPhases);
    syncPhases = List.copyOf(syncPhases);
  }
}
