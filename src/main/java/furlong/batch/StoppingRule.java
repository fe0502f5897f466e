package furlong.batch;

import furlong.model.Measurement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/** Decides when an arm, in a cell of a sequential batch, has had enough rounds. */
@FunctionalInterface
interface StoppingRule {
  /**
   * The names of the arms that run another round, given each attempt's own measurement from the
   * cell's whole rounds so far. If no arm is named, the cell stops.
   */
  Set<String> goingOn(List<Measurement> cellSoFar);

  /**
   * This rule, with a time limit: the cell also stops once it has run {@code fewestRounds} rounds
   * and for longer than the limit.
   */
  default StoppingRule within(Duration limit, int fewestRounds) {
    return cell -> {
      Measurement last = cell.get(cell.size() - 1);
      Instant from = cell.get(0).startedAt();
      Instant to = last.startedAt();
      boolean late = from != null && to != null && to.isAfter(from.plus(limit));
      return late && last.repeat() >= fewestRounds ? Set.of() : goingOn(cell);
    };
  }
}
