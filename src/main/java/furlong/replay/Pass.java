package furlong.replay;

import furlong.history.analysis.History;
import furlong.history.analysis.PastJob;
import furlong.history.analysis.RaceEvidence;
import furlong.history.analysis.RaceVerdict.End;

/** What all the events of one replay share: the change, the end of its range, and what is found. */
record Pass(
    History history,
    Graphs graphs,
    RaceEvidence races,
    Change change,
    End end,
    Notes notes,
    PastLosses losses) {
  /** A recorded job under the change's assumptions. */
  Timing timing(PastJob job) {
    Assumption assumption = change.assumptions().get(job.series());
    return assumption == null ? Timing.asItRan(job) : assumption.apply(Timing.asItRan(job), end);
  }
}
