package furlong.batch;

import furlong.batch.plan.CostLimit;
import furlong.model.Cost;
import furlong.support.input.BadInputException;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The limit on what a batch may cost. */
public final class CostOptions {
  @Option(
      names = "--max-cost",
      paramLabel = "AMOUNTS",
      description =
          "Stop before the whole batch, runs in flight included, costs more than this: 5EUR, or 5EUR,10USD for arms in two currencies.")
  private @Nullable String maxCost;

  @Option(names = "--max-usd", paramLabel = "AMOUNT", description = "The same, in dollars.")
  private @Nullable BigDecimal maxUsd;

  public @Nullable CostLimit limit() {
    if (maxUsd == null) {
      return maxCost == null ? null : CostLimit.parse(maxCost);
    }
    if (maxUsd.signum() < 0 || Math.abs((long) maxUsd.scale()) > 12) {
      throw new BadInputException(
          "--max-usd is negative or out of range; give the most that the batch may cost, such as 5");
    }
    return maxCost == null
        ? new CostLimit(Map.of(Cost.USD, maxUsd))
        : CostLimit.parse(maxCost + "," + maxUsd.toPlainString() + Cost.USD);
  }
}
