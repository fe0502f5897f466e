package furlong.model;

import org.jspecify.annotations.Nullable;

/** The median and the 95th percentile of {@code n} times, where there are enough of them. */
public record Spread(int n, @Nullable Long medianMs, @Nullable Long p95Ms) {
  public static final int FEWEST_FOR_P95 = 3;
  public static final Spread NONE = new Spread(0, null, null);
}
