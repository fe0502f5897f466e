package furlong.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import org.jspecify.annotations.Nullable;

/**
 * One side of a comparison: a machine, and a variant of the work. Arms on one machine take turns.
 *
 * @param price its list price on the day of the run; without one its cost is unknown
 */
@RecordBuilder
public record Arm(String name, Machine machine, Variant variant, @Nullable Price price)
    implements ArmBuilder.With {
  public static final String LOCAL = "local";

  /** An arm that runs the workload as it is, at no known price. */
  public static Arm on(String name, Machine machine) {
    return new Arm(name, machine, Variant.NONE, null);
  }

  /** How many CPUs the arm's work may use; absent for all. */
  public @Nullable Integer cpus() {
    return variant.cpus() != null ? variant.cpus() : machine.cpus();
  }

  /** Whether an attempt on this arm may cost money, whether or not its price is known. */
  public boolean paid() {
    return price != null || machine.runsOn().isPresent() || machine.lease().isPresent();
  }

  /** The vendor in the arm's price, or else the kind of its machine. */
  public String provider() {
    return price != null ? price.provider() : machine.key();
  }
}
