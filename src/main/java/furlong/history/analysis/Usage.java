package furlong.history.analysis;

import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Adds up jobs, each rounded by its own tariff, and prices the sum once. */
final class Usage {
  /** {@link Billing} hands out each tariff once, and comparing whole prices would be slow. */
  private final IdentityHashMap<Tariff, Sum> sums = new IdentityHashMap<>(4);

  private static final class Sum {
    double used;
    long billed;
    double @Nullable [] usedDifferences;
    double @Nullable [] billedDifferences;
  }

  /** The draw is that of the job's run, where the sum is to have a sample's error. */
  void add(Tariff tariff, double seconds, PastRun.@Nullable Draw draw) {
    Sum sum = sums.computeIfAbsent(tariff, unseen -> new Sum());
    long billed = tariff.billedSeconds(seconds);
    sum.used += seconds;
    sum.billed += billed;
    if (draw != null) {
      if (sum.usedDifferences == null || sum.billedDifferences == null) {
        sum.usedDifferences = new double[SampleError.PLACES];
        sum.billedDifferences = new double[SampleError.PLACES];
      }
      sum.usedDifferences[draw.place()] += draw.contrast() * seconds;
      sum.billedDifferences[draw.place()] += draw.contrast() * billed;
    }
  }

  Spend spend() {
    return sums.entrySet().stream()
        .map(
            each -> {
              Sum sum = each.getValue();
              return each.getKey()
                  .spend(
                      sum.used,
                      sum.billed,
                      error(sum.usedDifferences),
                      error(sum.billedDifferences));
            })
        .reduce(Spend.NONE, Spend::plus);
  }

  private static SampleError error(double @Nullable [] differences) {
    return differences == null ? SampleError.NONE : new SampleError(differences.clone());
  }

  /** The part of the spend that pays for time which was billed but not used. */
  Spend rounding() {
    return sums.entrySet().stream()
        .map(
            each ->
                each.getKey()
                    .spend(
                        0,
                        Math.max(0, each.getValue().billed - Math.round(each.getValue().used)),
                        SampleError.NONE,
                        SampleError.NONE))
        .reduce(Spend.NONE, Spend::plus);
  }
}
