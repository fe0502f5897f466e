package furlong.audit.analysis;

import java.util.List;
import java.util.stream.Stream;

/**
 * One kind of action. It proposes an edit, and at most an assumption about speed. {@link Auditor}
 * has the replay price that and find its losses, and drops what is worth too little.
 */
interface ActionFinder {
  /** Where two would edit the same value, the earlier one gets it. */
  List<ActionFinder> ALL =
      List.of(
          new RacedRunners(),
          new UncachedInstalls(),
          new RoundedUpJobs(),
          new DuplicateRuns(),
          new SupersededRuns(),
          new HungJobs(),
          new FlakyJobs(),
          new AlwaysFailingRuns(),
          new LongQueues(),
          new LongPoles());

  Stream<Proposal> find(AuditScope scope);
}
