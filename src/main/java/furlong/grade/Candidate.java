package furlong.grade;

import java.io.IOException;
import java.util.Set;

/** What is graded: a selector that we run, or the record of one that ran elsewhere. */
interface Candidate {
  /** The units that there are in this case. */
  Set<String> units(Case each) throws IOException, InterruptedException;

  /** Runs the selector on the case, or looks up what it did elsewhere. */
  SelectorRun runOn(Case each) throws IOException, InterruptedException;
}
