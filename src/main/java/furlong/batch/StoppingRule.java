package furlong.batch;

import static java.util.Objects.requireNonNull;

import furlong.compare.analysis.Analysis;
import furlong.model.Measurement;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides when an arm, in a cell of a sequential batch, has had enough rounds. */
@FunctionalInterface
interface StoppingRule {
  /**
   * The names of the arms that run another round, given each attempt's own measurement from the
   * cell's whole rounds so far. If no arm is named, the cell stops.
   */
  Set<String> goingOn(List<Measurement> cellSoFar);

  /**
   * This rule, with a time limit: the cell also stops once the clock has passed the limit and it
   * has run the usual number of rounds. Both count afresh for a batch that is taken up again.
   *
   * @param done the rounds that the cell had run before this process
   */
  default StoppingRule within(Duration limit, int done, Supplier<Duration> clock) {
    int fewest = (done / Analysis.USUAL_MOST_ROUNDS + 1) * Analysis.USUAL_MOST_ROUNDS;
    AtomicReference<@Nullable Duration> began = new AtomicReference<>();
    return cell -> {
      int rounds = cell.get(cell.size() - 1).repeat();
      if (rounds <= done) {
        return goingOn(cell);
      }
      // The clock starts after a first round, so that setting the arms up uses none of the time.
      began.compareAndSet(null, clock.get());
      boolean late = clock.get().minus(requireNonNull(began.get())).compareTo(limit) > 0;
      return late && rounds >= fewest ? Set.of() : goingOn(cell);
    };
  }
}
