package furlong.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.testing.OutsideData;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalDouble;
import java.util.TreeMap;
import org.apache.commons.statistics.descriptive.Mean;
import org.apache.commons.statistics.descriptive.Variance;

/** How much real jobs shift from day to day, in a history that played no part in the rule. */
final class RealDrift {
  private static final int FEWEST_PAIRS = 50;
  private static final int SHORTEST_SECONDS = 60;

  /** A larger step between two days is taken for a change of the code. */
  private static final double LARGEST_SHIFT = Math.log(1.5);

  private RealDrift() {}

  static void measure(Scorecard card) throws IOException {
    if (OutsideData.find("real-history/ozone", card, "its drift is not estimated").isEmpty()) {
      return;
    }
    Map<String, NavigableMap<LocalDate, List<Double>>> logs = new TreeMap<>();
    for (JsonNode job : new RealHistory(RealHistory.FOLDER).jobs("apache/ozone")) {
      if (job.path("conclusion").asText().equals("success")) {
        Instant start = Instant.parse(job.get("started_at").asText());
        long seconds =
            Duration.between(start, Instant.parse(job.get("completed_at").asText())).toSeconds();
        if (seconds >= SHORTEST_SECONDS) {
          logs.computeIfAbsent(job.get("name").asText(), name -> new TreeMap<>())
              .computeIfAbsent(LocalDate.ofInstant(start, ZoneOffset.UTC), day -> new ArrayList<>())
              .add(Math.log((double) seconds));
        }
      }
    }
    double[] shifts =
        logs.values().stream().flatMapToDouble(days -> shift(days).stream()).sorted().toArray();
    card.note(
        "Ozone's %d jobs shift by a median of %.3f a day, and at most %.3f",
        shifts.length, Stopwatch.median(shifts), shifts[shifts.length - 1]);
  }

  /**
   * The standard deviation of a job's days. The means of two days in a row differ by two days'
   * shifts and by the noise of their runs, which the spread within those days gives.
   */
  private static OptionalDouble shift(NavigableMap<LocalDate, List<Double>> days) {
    List<Double> variances = new ArrayList<>();
    days.forEach(
        (day, runs) -> {
          double[] one = runs.stream().mapToDouble(log -> log).toArray();
          double[] next =
              days.getOrDefault(day.plusDays(1), List.of()).stream()
                  .mapToDouble(log -> log)
                  .toArray();
          if (one.length > 1 && next.length > 1) {
            double step = Mean.of(next).getAsDouble() - Mean.of(one).getAsDouble();
            if (Math.abs(step) < LARGEST_SHIFT) {
              variances.add(
                  (step * step
                          - Variance.of(one).getAsDouble() / one.length
                          - Variance.of(next).getAsDouble() / next.length)
                      / 2);
            }
          }
        });
    return variances.size() < FEWEST_PAIRS
        ? OptionalDouble.empty()
        : OptionalDouble.of(
            Math.sqrt(
                Math.max(0, variances.stream().mapToDouble(each -> each).average().orElseThrow())));
  }
}
