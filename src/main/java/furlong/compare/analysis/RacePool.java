package furlong.compare.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.model.Cost;
import furlong.model.Measurement;
import furlong.model.Results;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the earlier batches of a race that may be pooled with its newest. More days narrow the
 * interval, but only days on which the same work ran under the same conditions. Wherever there is a
 * doubt, the newest batch stands alone.
 */
public final class RacePool {
  /** Runners' hardware and images change within months. */
  private static final int MOST_DAYS = 30;

  /** Times or ratios this far apart differ by more than a runner drifts between days. */
  private static final double UNLIKE_FACTOR = 1.5;

  private RacePool() {}

  /** The earlier batches to pool with the newest, in their order and at the newest's prices. */
  public static List<Results> with(Results newest, List<Results> earlier) {
    List<Results> alike =
        earlier.stream()
            .filter(batch -> ChronoUnit.DAYS.between(batch.date(), newest.date()) <= MOST_DAYS)
            .filter(batch -> didSameWork(batch, newest) && failedAlike(batch, newest))
            .map(batch -> repriced(batch, newest))
            .toList();
    return alike.isEmpty() || contradicts(newest, alike) ? List.of() : alike;
  }

  /** A batch whose first run dropped or kept other jobs timed another workflow. */
  private static boolean didSameWork(Results batch, Results newest) {
    Map<CellName, List<Measurement>> then = RaceControl.onBaseline(batch);
    Map<CellName, List<Measurement>> now = RaceControl.onBaseline(newest);
    return batch.source().repo().equalsIgnoreCase(newest.source().repo())
        && jobs(batch).equals(jobs(newest))
        && Set.copyOf(batch.race().kept()).equals(Set.copyOf(newest.race().kept()))
        && RaceControl.doubts(List.of(newest))
            .keySet()
            .containsAll(RaceControl.doubts(List.of(batch)).keySet())
        && now.entrySet().stream()
            .filter(cell -> cell.getKey().equals(cell.getKey().workflow()))
            .allMatch(
                cell -> tookAsLong(then.getOrDefault(cell.getKey(), List.of()), cell.getValue()));
  }

  private static Set<String> jobs(Results batch) {
    return batch.runs().stream().map(Measurement::scenario).collect(Collectors.toSet());
  }

  private static boolean tookAsLong(List<Measurement> some, List<Measurement> others) {
    long one = RaceControl.medianSeconds(some).orElse(0L);
    long other = RaceControl.medianSeconds(others).orElse(0L);
    return !RaceControl.isFarBelow(Math.min(one, other), Math.max(one, other), UNLIKE_FACTOR);
  }

  /**
   * A failure may be its commit's fault, so batches of different commits are pooled only if neither
   * has one. At one commit, a few failures are flakiness and count, but an arm that failed in most
   * rounds of only one batch has been mended or broken in between.
   */
  private static boolean failedAlike(Results batch, Results newest) {
    boolean sameCommit = batch.source().baseCommit().equals(newest.source().baseCommit());
    return Analysis.arms(List.of(batch, newest)).stream()
        .allMatch(
            arm -> {
              double then = failedShare(batch, arm);
              double now = failedShare(newest, arm);
              return sameCommit ? Math.abs(then - now) < 0.5 : then + now == 0;
            });
  }

  /** The share of an arm's rounds in which anything failed. */
  private static double failedShare(Results batch, String arm) {
    Map<Integer, Boolean> failed = new HashMap<>();
    batch.runs().stream()
        .filter(run -> run.arm().equals(arm))
        .forEach(run -> failed.merge(run.repeat(), !run.succeeded(), Boolean::logicalOr));
    return failed.values().stream().mapToInt(round -> round ? 1 : 0).average().orElse(0);
  }

  private static boolean contradicts(Results newest, List<Results> earlier) {
    Map<List<String>, Comparison> before = new HashMap<>();
    for (CellResult cell : Analysis.of(earlier, Question.AS_DESIGNED).cells()) {
      cell.times().forEach(time -> before.put(List.of(cell.name().scenario(), time.arm()), time));
    }
    return Analysis.of(List.of(newest), Question.AS_DESIGNED).cells().stream()
        .anyMatch(
            cell ->
                cell.times().stream()
                    .anyMatch(
                        time ->
                            contradicts(
                                time,
                                before.get(List.of(cell.name().scenario(), time.arm())),
                                cell.part())));
  }

  /**
   * Whether the newest interval rules out the earlier ratio. Among many jobs one would by chance,
   * so a single job's interval must rule out the whole of the earlier interval.
   */
  private static boolean contradicts(Comparison now, @Nullable Comparison then, boolean oneJob) {
    Double ratio = now.ratio();
    Double earlier = then == null ? null : then.ratio();
    if (then == null || ratio == null || earlier == null) {
      return false;
    }
    double least = oneJob ? requireNonNullElse(then.low(), earlier / UNLIKE_FACTOR) : earlier;
    double most = oneJob ? requireNonNullElse(then.high(), earlier * UNLIKE_FACTOR) : earlier;
    return most < requireNonNullElse(now.low(), ratio / UNLIKE_FACTOR)
        || least > requireNonNullElse(now.high(), ratio * UNLIKE_FACTOR);
  }

  /** A batch at the newest's prices. A cost that cannot be worked out at those is left out. */
  private static Results repriced(Results batch, Results newest) {
    Map<List<String>, Cost> today = costs(newest);
    // A sum over several runners states no rate, so it holds only while no job's rate has changed.
    boolean sameRates =
        costs(batch).entrySet().stream()
            .allMatch(cost -> rate(cost.getValue()).equals(rate(today.get(cost.getKey()))));
    return sameRates
        ? batch
        : batch.withRuns(
            batch.runs().stream()
                .map(run -> run.withCost(repriced(run.cost(), today.get(armAndJob(run)))))
                .toList());
  }

  private static @Nullable Cost repriced(@Nullable Cost old, @Nullable Cost today) {
    Duration billed = old == null ? null : old.billed();
    BigDecimal perMinute = today == null ? null : today.perMinute();
    if (old == null
        || today == null
        || billed == null
        || perMinute == null
        || !Objects.equals(old.rule(), today.rule())) {
      return null;
    }
    return today
        .withBilled(billed)
        .withAmount(
            perMinute
                .multiply(BigDecimal.valueOf(billed.toSeconds()))
                .divide(BigDecimal.valueOf(60), MathContext.DECIMAL64));
  }

  private static Map<List<String>, Cost> costs(Results batch) {
    Map<List<String>, Cost> costs = new HashMap<>();
    batch.runs().stream()
        .filter(run -> run.cost() != null)
        .forEach(run -> costs.put(armAndJob(run), requireNonNull(run.cost())));
    return costs;
  }

  private static List<String> armAndJob(Measurement run) {
    return List.of(run.arm(), run.scenario());
  }

  private static List<Object> rate(@Nullable Cost cost) {
    return cost == null
        ? List.of()
        : List.of(
            cost.currency(),
            Optional.ofNullable(cost.rule()),
            Optional.ofNullable(cost.perMinute()).map(BigDecimal::stripTrailingZeros));
  }
}
