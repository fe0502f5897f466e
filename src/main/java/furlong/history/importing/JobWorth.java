package furlong.history.importing;

import furlong.model.PriceList;
import furlong.suite.Arms;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How much a job matters to a sample, which has to get both the runner time and the bill right. */
final class JobWorth {
  /** Rounding up to whole minutes adds this much on average. */
  private static final double ROUNDING_SECONDS = 30;

  private final PriceList prices = Arms.bundledPrices();
  private final Map<List<String>, Double> factors = new HashMap<>();

  JobWorth() throws IOException {}

  /** In seconds on the usual runner. */
  double of(List<String> labels, Duration time) {
    return (time.toSeconds() + ROUNDING_SECONDS) * factors.computeIfAbsent(labels, this::factor);
  }

  /** Time and money count half each. A runner with no list price counts as the usual one. */
  private double factor(List<String> labels) {
    double usual = perHour("ubuntu-latest").orElseThrow();
    return (1
            + labels.stream().flatMap(label -> perHour(label).stream()).findFirst().orElse(usual)
                / usual)
        / 2;
  }

  private Optional<Double> perHour(String label) {
    return prices.listedRunner(label, LocalDate.MAX).map(price -> price.perHour().doubleValue());
  }
}
