package furlong.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one import learnt of which runs a repository has.
 *
 * @param repositoryId GitHub's number for it, which a rename leaves alone; 0 if unknown
 * @param otherNames what the ledger or the user also called it
 * @param workflow the {@link WorkflowRun#workflowKey} of the only workflow that was listed; empty
 *     for all
 * @param listedAt when the API was asked; absent for saved answers
 * @param covered from the API, the time whose every run is listed; from saved answers, only the
 *     time from their first run to their last
 * @param runs those that the ledger did not have in this state
 */
@RecordBuilder
public record RunListing(
    String repository,
    long repositoryId,
    List<String> otherNames,
    String workflow,
    @Nullable Instant listedAt,
    @Nullable Stretch covered,
    List<WorkflowRun> runs,
    List<Reading> readings)
    implements RunListingBuilder.With {

  /** The API was asked for a run's jobs as of this attempt, and they came to so many records. */
  public record Reading(long run, int attempt, int jobs) {}

  /** A listing that says nothing yet. */
  public static RunListing of(String repository) {
    return new RunListing(repository, 0, List.of(), "", null, null, List.of(), List.of());
  }

  public boolean isOfAllOr(String workflowKey) {
    return workflow.isEmpty() || workflow.equals(workflowKey);
  }
}
