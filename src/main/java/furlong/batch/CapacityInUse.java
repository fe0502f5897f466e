package furlong.batch;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How much of each shared capacity the attempts in flight have taken. */
final class CapacityInUse {
  private final Map<String, Integer> taken = new HashMap<>();

  /**
   * Whether all these needs fit at once. Needs that exceed a capacity's whole limit, as two arms on
   * one machine do, fit when all of that capacity is free.
   */
  boolean fits(List<Capacity> needs) {
    Map<String, Integer> wanted = new HashMap<>();
    needs.forEach(
        need -> wanted.merge(need.name(), 1, (sum, one) -> Math.min(need.limit(), sum + one)));
    return needs.stream()
        .allMatch(
            need ->
                taken.getOrDefault(need.name(), 0) + wanted.getOrDefault(need.name(), 0)
                    <= need.limit());
  }

  void take(List<Capacity> needs) {
    needs.forEach(need -> taken.merge(need.name(), 1, Integer::sum));
  }

  void giveBack(List<Capacity> needs) {
    needs.forEach(need -> taken.merge(need.name(), -1, Integer::sum));
  }
}
