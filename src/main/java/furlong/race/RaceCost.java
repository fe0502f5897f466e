package furlong.race;

import furlong.model.Price;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a race is likely to cost, at list prices and by currency.
 *
 * @param history absent where none is imported
 * @param round the cost of one run on every arm: from the history, or else the billing minimums;
 *     none if an arm has no price
 * @param whole the cost of every round that may run
 */
record RaceCost(
    RaceEstimator.@Nullable Estimate history,
    Map<String, BigDecimal> round,
    Map<String, BigDecimal> whole) {
  static RaceCost of(
      RaceEstimator.@Nullable Estimate history, List<Optional<Price>> legs, long rounds) {
    Map<String, BigDecimal> round = new TreeMap<>();
    if (history != null) {
      round.putAll(history.roundCost());
    } else if (legs.stream().allMatch(Optional::isPresent)) {
      legs.stream()
          .flatMap(Optional::stream)
          .forEach(
              price ->
                  round.merge(
                      price.currency(), price.bill(Duration.ZERO).amount(), BigDecimal::add));
    }
    Map<String, BigDecimal> whole = new TreeMap<>(round);
    whole.replaceAll((currency, amount) -> amount.multiply(BigDecimal.valueOf(rounds)));
    return new RaceCost(history, round, whole);
  }
}
