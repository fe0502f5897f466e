package furlong.analysis.trend;

import furlong.store.ledger.CommandId;
import furlong.store.ledger.Extension;
import furlong.store.ledger.Filter;
import furlong.store.ledger.ProviderClass;
import furlong.store.ledger.RepositoryId;
import furlong.store.ledger.Subject;
import furlong.store.ledger.Timing;
import furlong.store.ledger.TimingRecord;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;

/** Seeded series put through the product's own trend finder, with its default settings. */
public final class Simulations {
  private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
  private static final Subject WORKLOAD =
      new Subject(CommandId.ofText("test"), RepositoryId.NONE, ProviderClass.NONE, null, 0);

  private Simulations() {}

  /** The changes in a series whose run {@code i} takes {@code ms(i)}. */
  public static List<Trends.Change> changes(int runs, IntUnaryOperator ms) {
    TrendFinder finder =
        new TrendFinder(
            new TrendQuestion(
                Filter.of("", START, List.of(), ""),
                TrendQuestion.Time.TOTAL,
                null,
                0.05,
                60,
                null));
    for (int run = 0; run < runs; run++) {
      Timing.Builder timing = Timing.builder("runner");
      timing.totalMs = ms.applyAsInt(run);
      finder.accept(
          new TimingRecord(
              START.plusSeconds(run), "run", WORKLOAD, timing.build(), Extension.NONE));
    }
    return finder.finish().series().get(0).changes();
  }

  /** About 100 s times {@code level}, with a standard deviation of 10%. */
  public static int noisy(Random random, double level) {
    return (int) (100_000 * level * (1 + 0.1 * random.nextGaussian()));
  }
}
