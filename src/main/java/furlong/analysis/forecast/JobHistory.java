package furlong.analysis.forecast;

import furlong.analysis.forecast.Forecast.Money;
import furlong.analysis.forecast.Forecast.Range;
import furlong.model.ImportedJob;
import furlong.model.Measurement;
import furlong.model.Price;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Every run of one job on one set of labels. GitHub's times are whole seconds, so few differ, and
 * each is priced once.
 */
final class JobHistory {
  private static final Set<String> FRUITLESS =
      Set.of("failure", "cancelled", "timed_out", "startup_failure");
  private static final BigDecimal MS_PER_HOUR = BigDecimal.valueOf(3_600_000);
  private static final BigDecimal MONTH_DAYS = BigDecimal.valueOf(30);

  /** No job runs for a year, and sums of such times cannot overflow. */
  private static final long LONGEST_MS = Duration.ofDays(365).toMillis();

  final ImportedJob job;

  private final Map<Long, Tally> byTime = new HashMap<>();
  private long runs;
  private long waitingMs;

  private static final class Tally {
    long runs;
    long fruitless;
  }

  JobHistory(ImportedJob first) {
    this.job = first;
  }

  void add(ImportedJob job, Measurement run) {
    long ms = millis(run.onMachine());
    runs++;
    waitingMs += Math.max(ms, millis(run.endToEnd()));
    if (!job.neverStarted()) {
      Tally tally = byTime.computeIfAbsent(ms, unseen -> new Tally());
      tally.runs++;
      tally.fruitless += !run.succeeded() || FRUITLESS.contains(job.run().conclusion()) ? 1 : 0;
    }
  }

  private static long millis(@Nullable Duration time) {
    return time == null ? 0 : Math.max(0, Math.min(LONGEST_MS, time.toMillis()));
  }

  long runs() {
    return runs;
  }

  Range waitingSeconds(Range ratio, long days) {
    return ratio.map(factor -> monthly(BigDecimal.valueOf(waitingMs, 3).multiply(factor), days));
  }

  /** Each run is scaled by the ratio, and then rounded by the price's own rule. */
  Money money(Price price, Range ratio, long days) {
    BigDecimal history = cost(price, ratio.value(), false);
    double usedMs =
        byTime.entrySet().stream()
            .mapToDouble(time -> (double) time.getKey() * time.getValue().runs)
            .sum();
    BigDecimal unrounded =
        price
            .perHour()
            .multiply(BigDecimal.valueOf(usedMs))
            .multiply(ratio.value())
            .divide(MS_PER_HOUR, MathContext.DECIMAL64);
    return new Money(
        history,
        ratio.map(factor -> monthly(cost(price, factor, false), days)),
        monthly(history.subtract(unrounded).max(BigDecimal.ZERO), days),
        monthly(cost(price, ratio.value(), true), days));
  }

  private BigDecimal cost(Price price, BigDecimal ratio, boolean onlyFruitless) {
    double factor = ratio.doubleValue();
    long seconds = 0;
    for (Map.Entry<Long, Tally> time : byTime.entrySet()) {
      long billed = price.billed(Duration.ofMillis(Math.round(time.getKey() * factor))).toSeconds();
      seconds += billed * (onlyFruitless ? time.getValue().fruitless : time.getValue().runs);
    }
    return price.amountFor(Duration.ofSeconds(seconds));
  }

  /** An extrapolation has no use for more than millionths. */
  private static BigDecimal monthly(BigDecimal amount, long days) {
    return amount.multiply(MONTH_DAYS).divide(BigDecimal.valueOf(days), 6, RoundingMode.HALF_EVEN);
  }
}
