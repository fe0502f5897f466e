package furlong.history.analysis;

import java.util.IdentityHashMap;

/** Adds up jobs, each rounded by its own tariff, and prices the sum once. */
final class Usage {
  /** {@link Billing} hands out each tariff once, and comparing whole prices would be slow. */
  private final IdentityHashMap<Tariff, Sum> sums = new IdentityHashMap<>(4);

  private static final class Sum {
    double used;
    long billed;
  }

  void add(Tariff tariff, double seconds) {
    Sum sum = sums.computeIfAbsent(tariff, unseen -> new Sum());
    sum.used += seconds;
    sum.billed += tariff.billedSeconds(seconds);
  }

  Spend spend() {
    return sums.entrySet().stream()
        .map(each -> each.getKey().spend(each.getValue().used, each.getValue().billed))
        .reduce(Spend.NONE, Spend::plus);
  }

  /** The part of the spend that pays for time which was billed but not used. */
  Spend rounding() {
    return sums.entrySet().stream()
        .map(
            each ->
                each.getKey()
                    .spend(
                        0, Math.max(0, each.getValue().billed - Math.round(each.getValue().used))))
        .reduce(Spend.NONE, Spend::plus);
  }
}
