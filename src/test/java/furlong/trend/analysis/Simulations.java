package furlong.trend.analysis;

import furlong.model.Breakdown;
import furlong.model.CommandId;
import furlong.model.Filter;
import furlong.model.Outcome;
import furlong.model.RepositoryId;
import furlong.model.Subject;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;

/** Seeded series put through the product's own trend finder, with its default settings. */
public final class Simulations {
  private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
  private static final Subject WORKLOAD =
      Subject.of(Subject.RUN, "runner", CommandId.ofText("test"), RepositoryId.NONE);

  private Simulations() {}

  /** The changes in a series of one day, whose run {@code i} takes {@code ms(i)}. */
  public static List<Trends.Change> changes(int runs, IntUnaryOperator ms) {
    return changes(runs, run -> 0, ms);
  }

  /** The same, with run {@code i} on the day {@code day(i)}. */
  public static List<Trends.Change> changes(int runs, IntUnaryOperator day, IntUnaryOperator ms) {
    TrendFinder finder =
        new TrendFinder(
            new TrendQuestion(
                Filter.of("", START, List.of(), ""),
                START.plus(Duration.ofDays(runs)),
                TrendQuestion.Time.TOTAL,
                null,
                0.05,
                60,
                null));
    for (int run = 0; run < runs; run++) {
      finder.accept(
          WORKLOAD
              .measurement(0)
              .outcome(Outcome.SUCCESS)
              .endedAt(START.plus(Duration.ofDays(day.applyAsInt(run))).plusSeconds(run))
              .breakdown(Breakdown.ofCommand(Duration.ofMillis(ms.applyAsInt(run))))
              .build());
    }
    return finder.finish().series().get(0).changes();
  }

  /** About 100 s times {@code level}, with a standard deviation of 10%. */
  public static int noisy(Random random, double level) {
    return (int) (100_000 * level * (1 + 0.1 * random.nextGaussian()));
  }
}
