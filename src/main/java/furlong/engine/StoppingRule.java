package furlong.engine;

import furlong.model.Measurement;
import java.util.List;
import java.util.Set;

/** Decides when an arm, in a cell of a sequential batch, has had enough rounds. */
@FunctionalInterface
public interface StoppingRule {
  /**
   * The names of the arms that run another round, given each attempt's own measurement from the
   * cell's whole rounds so far. With none, the cell stops.
   */
  Set<String> goingOn(List<Measurement> cellSoFar);
}
