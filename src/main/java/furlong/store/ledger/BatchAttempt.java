package furlong.store.ledger;

import furlong.model.Cost;
import furlong.model.Design;
import furlong.model.Hardware;
import furlong.model.Measure;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An attempt that Furlong's scheduler ran.
 *
 * @param key unique among all attempts, so that none is recorded twice
 * @param round pairs it with the other arms' attempts of the same batch
 * @param origin see {@link CheckoutIdentity}
 * @param times to the microsecond
 * @param cost present only with its basis: the price, its date and its billing rule
 */
public record BatchAttempt(
    String batch,
    String key,
    int round,
    @Nullable Design design,
    String origin,
    String clock,
    String vendor,
    String arch,
    int vcpus,
    Map<Measure, Duration> times,
    @Nullable Hardware machine,
    @Nullable Cost cost) {
  public BatchAttempt {
    if (cost != null && (cost.perMinute() == null || cost.asOf() == null || cost.rule() == null)) {
      cost = null;
    }
  }
}
