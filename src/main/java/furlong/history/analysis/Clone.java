package furlong.history.analysis;

import furlong.model.PushedCommit;
import furlong.workflow.Workflows;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * What the user's checkout adds to the history of its repository.
 *
 * @param repository as the ledger calls it; empty if the checkout is of none of the ledger's
 * @param defaultBranch empty if the checkout does not tell
 * @param changedFiles gives the files of each push whose commits the checkout has
 */
@RecordBuilder
public record Clone(
    String repository,
    Workflows workflows,
    String defaultBranch,
    Set<String> tags,
    Function<Set<PushedCommit>, Map<PushedCommit, List<String>>> changedFiles)
    implements CloneBuilder.With {
  public static final Clone NONE = of("", Workflows.NONE);

  /** Workflow files without git's history. */
  public static Clone of(String repository, Workflows workflows) {
    return new Clone(repository, workflows, "", Set.of(), pushes -> Map.of());
  }
}
