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

  /** How many CPUs its work may use; absent for all. */
  public @Nullable Integer cpus() {
    return variant.cpus() != null ? variant.cpus() : machine.cpus();
  }

  /** Whether an attempt may cost money, known price or not. */
  public boolean paid() {
    return price != null || machine.runsOn().isPresent() || machine.lease().isPresent();
  }

  /** Who sells it, or else its kind. */
  public String provider() {
    return price != null ? price.provider() : machine.key();
  }
}
