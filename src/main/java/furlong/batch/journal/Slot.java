package furlong.batch.journal;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A place in the plan that needs one finished attempt.
 *
 * @param workload an index into the plan's workloads or, in round 0, into its warm-ups
 * @param arm an index into the plan's arms
 */
public record Slot(int workload, int round, int arm) {
  // The generated methods are linked on first use, which is a twentieth of a command's start-up.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Slot slot
        && workload == slot.workload
        && round == slot.round
        && arm == slot.arm;
  }

  @Override
  public int hashCode() {
    return Objects.hash(workload, round, arm);
  }
}
