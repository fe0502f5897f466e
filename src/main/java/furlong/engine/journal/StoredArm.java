package furlong.engine.journal;

import furlong.model.Arm;
import furlong.model.Price;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One arm of the plan. */
public record StoredArm(
    String name, StoredMachine kind, Map<String, String> env, @Nullable StoredPrice price) {
  public static StoredArm of(Arm arm) {
    Price price = arm.price();
    return new StoredArm(
        arm.name(),
        StoredMachine.of(arm.kind()),
        arm.env(),
        price == null ? null : StoredPrice.of(price));
  }

  public Arm toArm() {
    return new Arm(name, kind.toMachine(), env, price == null ? null : price.toPrice());
  }
}
