package furlong.audit.analysis;

import furlong.history.analysis.Costs;
import furlong.history.analysis.History;
import furlong.history.analysis.JobFamily;
import furlong.history.analysis.Spend;
import furlong.replay.Wait;
import furlong.replay.Waits;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything that {@code audit} found.
 *
 * @param monthlyCost what is due after a plan's free minutes
 * @param actions in the order in which they are shown
 * @param tooSmall those that save something, but too little to be listed
 * @param checked the kinds that were looked for
 * @param notChecked each other kind, with the reason
 * @param red absent if the history has no run of the default branch
 * @param total of the actions together, with no minute twice and without the upper bounds and those
 *     that have a loss
 * @param waitAfter with those same actions taken
 * @param spending each job's part of the month, the largest first
 * @param runners each runner's part, likewise
 * @param runsWithoutEvent runs whose records do not say what started them
 */
public record Audit(
    History history,
    Costs costs,
    BigDecimal monthlyCost,
    List<AuditAction> actions,
    List<AuditAction> tooSmall,
    List<String> checked,
    Map<String, String> notChecked,
    @Nullable RedShare red,
    Saving total,
    Waits waits,
    @Nullable Wait waitAfter,
    List<Part> spending,
    List<Map.Entry<String, Spend>> runners,
    long runsWithoutEvent) {

  /**
   * A month of one job, with all the legs of its matrix.
   *
   * @param after with the actions of the total taken
   */
  public record Part(JobFamily job, Spend today, Spend after) {}

  /** Whether money can tell the jobs apart. Where it cannot, runner time does. */
  public boolean isBilled() {
    return monthlyCost.signum() > 0;
  }
}
