package furlong.audit.analysis;

import java.math.BigDecimal;

/**
 * What a change saves. Below 0, it adds.
 *
 * @param history at list price, over the history that was read; all else is for a month
 * @param month off the bill, after a plan's free minutes
 * @param listValue what the same minutes would cost if none were free
 * @param waitSeconds summed over the pushes to pull requests
 */
public record Saving(
    BigDecimal history,
    BigDecimal month,
    BigDecimal listValue,
    double runnerSeconds,
    double waitSeconds) {}
