package furlong.engine;

import furlong.model.Measurement;
import java.util.List;

/** Decides when a cell of a sequential batch has had enough rounds. */
@FunctionalInterface
public interface StoppingRule {
  /**
   * Whether the findings are in, given each attempt's own measurement from the cell's whole rounds
   * so far.
   */
  boolean settled(List<Measurement> cellSoFar);
}
