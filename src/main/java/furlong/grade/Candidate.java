package furlong.grade;

import java.io.IOException;
import java.util.Set;

/** What is graded: a selector that we run, or the record of one that ran elsewhere. */
interface Candidate {
  /** The units that there are in this case. */
  Set<String> units(Case each) throws IOException, InterruptedException;

  /** What its job did with the case. */
  SelectorRun runOn(Case each) throws IOException, InterruptedException;
}
