package furlong.replay;

import furlong.history.analysis.PastJob;
import furlong.history.analysis.RaceVerdict.End;
import java.util.Collection;
import java.util.Set;

/** What a change is taken to do to a past job, where the files cannot say, as to its speed. */
@FunctionalInterface
public interface Assumption {
  /** The job under this assumption, at one end of its range. */
  Timing apply(Timing job, End end);

  /** Both assumptions. What one has saved, the other cannot save again. */
  default Assumption and(Assumption next) {
    return (job, end) -> next.apply(apply(job, end), end);
  }

  /** The assumption for these jobs, and for no other. */
  default Assumption onlyFor(Collection<PastJob> jobs) {
    Set<PastJob> chosen = Set.copyOf(jobs);
    return (job, end) -> chosen.contains(job.past()) ? apply(job, end) : job;
  }
}
