package furlong.engine.journal;

import furlong.model.Arm;
import furlong.model.Price;
import furlong.model.Variant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One arm of the plan. */
public record StoredArm(
    String name,
    StoredMachine kind,
    Map<String, String> env,
    @Nullable List<String> command,
    @Nullable String commit,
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
        price == null ? null : StoredPrice.of(price));
  }

  public Arm toArm() {
    return new Arm(
        name,
        kind.toMachine(),
        new Variant(env, command, commit),
        price == null ? null : price.toPrice());
  }
}
