package furlong.batch.journal;

import furlong.model.Arm;
import furlong.model.Price;
import furlong.model.Variant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One arm of the plan. Its patch is stored with its branch, in the workload. */
public record StoredArm(
    String name,
    StoredMachine kind,
    Map<String, String> env,
    @Nullable String command,
    @Nullable String commit,
    @Nullable Integer cpus,
    @Nullable StoredPrice price) {
  public static StoredArm of(Arm arm) {
    Variant variant = arm.variant();
    Price price = arm.price();
    return new StoredArm(
        arm.name(),
        StoredMachine.of(arm.machine()),
        variant.env(),
        variant.command(),
        variant.commit(),
        variant.cpus(),
        price == null ? null : StoredPrice.of(price));
  }

  public Arm toArm() {
    return new Arm(
        name,
        kind.toMachine(),
        new Variant(env, command, commit, cpus, List.of()),
        price == null ? null : price.toPrice());
  }
}
