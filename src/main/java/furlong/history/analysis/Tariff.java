package furlong.history.analysis;

import furlong.model.OperatingSystem;
import furlong.model.Price;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a job on one runner is billed. Two labels for the same machines have equal tariffs.
 *
 * @param runner the name of its row in the price table or of its arm, else its labels
 * @param price absent if unknown, which is never taken for 0
 * @param standard whether it is one of GitHub's standard runners
 * @param waiver why it costs nothing, if it does not
 */
public record Tariff(
    String runner,
    OperatingSystem system,
    @Nullable Price price,
    boolean standard,
    @Nullable Waiver waiver) {

  /**
   * Its number of vCPUs; 0 if unknown. A public repository's standard runners are twice the size.
   */
  public int vcpus() {
    int listed = price == null ? 0 : price.vcpus();
    return listed == 2 && standard && waiver == Waiver.PUBLIC_REPOSITORY ? 2 * listed : listed;
  }

  /** Whether the operating system, architecture, size and GPU are known to be the same. */
  public boolean isLike(Tariff other) {
    return price != null
        && other.price != null
        && vcpus() > 0
        && price.arch().equals(other.price.arch())
        && vcpus() == other.vcpus()
        && system == other.system
        && hasGpu() == other.hasGpu();
  }

  private boolean hasGpu() {
    return runner.toLowerCase(Locale.ROOT).contains("gpu");
  }

  /** The seconds that one job of this length pays for, and does not use. */
  public long roundingOf(int seconds) {
    return price == null || waiver != null ? 0 : billedSeconds(seconds) - seconds;
  }

  /** The time that one job of this length pays for. */
  long billedSeconds(double seconds) {
    return price == null
        ? 0
        : price.billed(Duration.ofMillis(Math.round(seconds * 1000))).toSeconds();
  }

  /**
   * What some seconds cost, given the errors of those that were used and of those that are billed.
   */
  Spend spend(double usedSeconds, long billedSeconds, SampleError used, SampleError billed) {
    BigDecimal none = BigDecimal.ZERO;
    if (price == null) {
      return new Spend(
          none,
          none,
          Map.of(),
          usedSeconds,
          usedSeconds,
          new Spend.Errors(SampleError.NONE, SampleError.NONE, used));
    }
    BigDecimal list = price.amountFor(Duration.ofSeconds(billedSeconds));
    SampleError error = billed.times(price.perHour().doubleValue() / 3600);
    return waiver == null
        ? new Spend(
            list,
            standard ? list : none,
            Map.of(),
            usedSeconds,
            0,
            new Spend.Errors(error, error, used))
        : new Spend(
            none,
            none,
            Map.of(waiver, list),
            usedSeconds,
            0,
            new Spend.Errors(SampleError.NONE, error, used));
  }

  /** Price tables are for Linux, unless a label says otherwise. */
  public static OperatingSystem system(List<String> labels) {
    return OperatingSystem.of(labels).orElse(OperatingSystem.LINUX);
  }
}
