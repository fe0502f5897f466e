package furlong.compare.analysis;

import furlong.model.Cost;
import furlong.model.Hardware;
import furlong.model.Measurement;
import furlong.model.Results;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * When and on what the attempts ran.
 *
 * @param attempts how many were used
 * @param recorded how many there are; more, if a replay stopped early
 */
public record Setting(
    int batches,
    int attempts,
    int recorded,
    LocalDate firstDay,
    LocalDate lastDay,
    List<MachineSeen> machines,
    List<PriceUsed> prices) {

  /** A kind of machine that an arm really had. */
  public record MachineSeen(String arm, Hardware machine, int attempts) {}

  /** A price behind an arm's costs. */
  public record PriceUsed(
      String arm,
      String currency,
      @Nullable BigDecimal perMinute,
      @Nullable LocalDate asOf,
      @Nullable String rule,
      @Nullable String source,
      @Nullable String note) {}

  static Setting of(List<Results> batches, List<JudgedCell> cells) {
    Map<MachineSeen, Integer> machines = new LinkedHashMap<>();
    Set<PriceUsed> prices = new LinkedHashSet<>();
    TreeSet<LocalDate> days = new TreeSet<>();
    batches.forEach(batch -> days.add(batch.date()));
    for (JudgedCell cell : cells) {
      for (BatchMeasurement measurement : cell.all()) {
        Measurement run = measurement.run();
        Cost cost = run.cost();
        if (run.hardware() != null) {
          machines.merge(new MachineSeen(run.arm(), run.hardware(), 0), 1, Integer::sum);
        }
        if (cost != null) {
          prices.add(
              new PriceUsed(
                  run.arm(),
                  cost.currency(),
                  cost.perMinute(),
                  cost.asOf(),
                  cost.rule(),
                  cost.source(),
                  cost.note()));
        }
        if (run.startedAt() != null) {
          days.add(LocalDate.ofInstant(run.startedAt(), ZoneOffset.UTC));
        }
      }
    }
    return new Setting(
        batches.size(),
        cells.stream().mapToInt(cell -> cell.all().size()).sum(),
        cells.stream().mapToInt(JudgedCell::recorded).sum(),
        days.first(),
        days.last(),
        machines.entrySet().stream()
            .map(
                seen ->
                    new MachineSeen(seen.getKey().arm(), seen.getKey().machine(), seen.getValue()))
            .sorted(Comparator.comparing(MachineSeen::arm))
            .toList(),
        prices.stream().sorted(Comparator.comparing(PriceUsed::arm)).toList());
  }
}
