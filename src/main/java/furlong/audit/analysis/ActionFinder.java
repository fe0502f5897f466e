package furlong.audit.analysis;

import java.util.List;
import java.util.stream.Stream;

/**
 * One kind of action. It says which past jobs would have gone differently, and how. {@link Auditor}
 * then prices that, replays the wait, picks the evidence and drops what is worth too little.
 */
interface ActionFinder {
  /**
   * The total applies them in this order: changes of speed come before those that cut jobs short.
   */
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
