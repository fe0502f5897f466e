package furlong.replay;

import furlong.history.analysis.JobSeries;
import furlong.workflow.Workflows;
import java.util.Map;

/**
 * What is replayed.
 *
 * @param files the workflows as edited
 * @param ranged whether an assumption differs between the ends of its range
 */
public record Change(Workflows files, Map<JobSeries, Assumption> assumptions, boolean ranged) {
  public static Change editing(Workflows files) {
    return new Change(files, Map.of(), false);
  }
}
