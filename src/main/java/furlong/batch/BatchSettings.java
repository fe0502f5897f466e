package furlong.batch;

import furlong.batch.plan.CostLimit;
import furlong.compare.analysis.Question;
import furlong.model.Arm;
import furlong.model.Design;
import furlong.support.input.BadInputException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user asks of any batch.
 *
 * @param sequential whether each cell stops as soon as its findings are in
 * @param rounds the fixed number of rounds, or else the most
 * @param baseline as typed; absent for the first arm
 * @param timeout of one attempt; absent for no limit
 * @param yes whether to spend without asking
 */
public record BatchSettings(
    boolean sequential,
    int rounds,
    @Nullable String baseline,
    @Nullable String metric,
    double margin,
    long seed,
    @Nullable Duration timeout,
    @Nullable CostLimit maxCost,
    boolean dryRun,
    boolean yes) {

  public Design design(List<Arm> arms) {
    if (sequential && arms.size() < 2) {
      throw new BadInputException(
          "--repeats auto compares arms, so it needs two or more; name another arm, or give a number");
    }
    List<String> names = arms.stream().map(Arm::name).toList();
    return new Design(
        sequential,
        rounds,
        baseline == null ? names.get(0) : Question.baselineAmong(baseline, names),
        metric,
        margin,
        seed);
  }
}
