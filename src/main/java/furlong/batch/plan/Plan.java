package furlong.batch.plan;

import furlong.model.Arm;
import furlong.model.Design;
import furlong.model.Results;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a batch was asked to do. The plan is the first line of the journal, so a batch needs
 * nothing else to resume.
 *
 * @param out the result file, as an absolute path
 * @param ledger the store that each measurement is appended to
 * @param notes caveats that go into the results
 */
@RecordBuilder
public record Plan(
    Work work,
    Design design,
    String label,
    Results.Source source,
    @Nullable String out,
    @Nullable Ledger ledger,
    @Nullable CostLimit maxCost,
    List<String> notes)
    implements PlanBuilder.With {
  public Plan {
    // A journal without a limit is read as a limit with no amounts.
    maxCost = maxCost == null || maxCost.amounts().isEmpty() ? null : maxCost;
    notes = List.copyOf(notes);
  }

  /**
   * Where a {@link Recorder} puts measurements.
   *
   * @param store an absolute path
   * @param context what else the records need that only the first process knew, such as their
   *     source and repository
   */
  public record Ledger(String store, Map<String, String> context) {}

  /**
   * Whether this is one command that owns the user's terminal, so that Furlong says nothing of its
   * own.
   */
  public boolean passesThrough() {
    return work.task().withInput();
  }

  /**
   * Whether the batch can do without a journal, because it could leave nothing behind and is not
   * worth resuming.
   */
  public boolean needsNoJournal() {
    return passesThrough() && !work.arms().get(0).machine().isRemote();
  }

  /** The same plan on these arms, such as its own arms at today's prices. */
  public Plan on(List<Arm> arms) {
    return withWork(work.withArms(arms));
  }

  /** The distinct unmeasured workloads that come first. */
  public List<Workload> warmUps() {
    return work.warm()
        ? work.workloads().stream().map(Workload::warmUp).distinct().toList()
        : List.of();
  }

  /** How many attempts each arm makes, warm-ups included, if no cell stops early. */
  public long attemptsPerArm() {
    return (long) work.workloads().size() * design.repeats() + warmUps().size();
  }
}
