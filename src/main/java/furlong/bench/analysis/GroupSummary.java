package furlong.bench.analysis;

import furlong.model.CommandId;
import furlong.model.ProviderClass;
import furlong.model.Spread;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The records that share a source, provider, machine type, command and warmth. Only successes give
 * times.
 *
 * @param provider as the group's first record spells it
 * @param repository empty unless others' records would have shared the group
 * @param newestRunnerTotal of the newest commit alone; only a summary for a check has it
 */
public record GroupSummary(
    String source,
    String provider,
    ProviderClass providerClass,
    String machineType,
    CommandId command,
    @Nullable Boolean coldRun,
    String repository,
    int failures,
    int syncSkipped,
    Spread total,
    Spread runnerTotal,
    Spread newestRunnerTotal,
    Spread sync,
    Spread commandTime,
    List<PhaseSummary> runnerPhases,
    List<PhaseSummary> syncPhases) {

  /** One phase's times, and in how many records it was skipped. */
  public record PhaseSummary(String name, boolean opaque, Spread times, int skipped) {}

  public int successes() {
    return total.n();
  }

  public int observations() {
    return successes() + failures;
  }

  /** crabbox's marker for whether there are enough successes to go by. */
  public String evidence(int minSamples) {
    return successes() >= minSamples
        ? "sufficient_local_samples"
        : "insufficient_successful_samples"
            + (successes() == 0 ? "" : " n=" + successes())
            + " need="
            + minSamples;
  }
}
