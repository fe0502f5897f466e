package furlong.bench.analysis;

import furlong.model.Filter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * The groups of the {@code matched} records that passed the filter, out of the store's {@code
 * observations}.
 */
public record LedgerSummary(
    Filter filter,
    long observations,
    long matched,
    List<GroupSummary> groups,
    List<String> repositories,
    Instant first,
    Instant last) {
  public LedgerSummary withFilter(Filter shown) {
    return new LedgerSummary(shown, observations, matched, groups, repositories, first, last);
  }

  /** crabbox's warnings, word for word. */
  public List<String> warnings(int minSamples) {
    if (matched == 0) {
      return List.of(
          observations == 0
              ? "no benchmark timing records found"
              : "no benchmark timing records matched the filters");
    }
    List<String> warnings = new ArrayList<>();
    for (GroupSummary group : groups) {
      if (group.successes() < minSamples) {
        String command = group.command().fingerprint();
        warnings.add(
            "insufficient evidence for provider="
                + group.provider()
                + " command="
                + (command.isEmpty() ? "-" : command)
                + " n="
                + group.successes());
      }
    }
    return warnings;
  }
}
