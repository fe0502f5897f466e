package furlong.analysis.forecast;

import furlong.model.OperatingSystem;
import furlong.model.Price;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that a job can run on: what {@code runs-on} says, and its list price today if it has
 * one.
 */
public record PricedRunner(String name, List<String> labels, @Nullable Price price) {
  /**
   * Whether a job may move here unmeasured: the operating system, architecture and size are known
   * to be the same.
   */
  boolean isLike(PricedRunner other) {
    return price != null
        && other.price != null
        && price.arch().equals(other.price.arch())
        && price.vcpus() == other.price.vcpus()
        && system() == other.system();
  }

  /** Price tables are for Linux, unless a label says otherwise. */
  private OperatingSystem system() {
    return OperatingSystem.of(labels).orElse(OperatingSystem.LINUX);
  }
}
