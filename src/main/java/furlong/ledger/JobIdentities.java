package furlong.ledger;

import furlong.model.CommandId;
import furlong.model.ImportedJob;
import furlong.model.ListedRuns;
import furlong.model.Measurement;
import furlong.model.RepositoryId;
import furlong.model.Subject;
import furlong.model.WorkflowRun;
import furlong.model.WorkflowRunBuilder;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gives each run of one job the same repository, workflow and runner, so that the runs make one
 * series. This is done as the ledger is read, so it also applies to jobs that were imported long
 * ago.
 */
final class JobIdentities {
  /**
   * On-demand runners such as RunsOn's put the id of the job's run into a label. This text replaces
   * that id.
   */
  private static final String ANY_RUN = "{run}";

  /**
   * A number in a label must be this large to be taken for a run's id. A smaller one is more likely
   * the runner's size.
   */
  private static final long LEAST_RUN_ID = 1000;

  private final Supplier<ListedRuns> listings;
  private @Nullable ListedRuns listed;
  private final Map<List<String>, String> namesOfFiles = new HashMap<>();
  private final Set<List<String>> takenNames = new HashSet<>();
  private final Map<List<String>, CommandId> commands = new HashMap<>();
  private @Nullable WorkflowRun lastStored;
  private @Nullable WorkflowRun lastSettled;
  private String lastId = "";
  private @Nullable Pattern lastIdPattern;

  JobIdentities(Supplier<ListedRuns> listings) {
    this.listings = listings;
  }

  /** The listings are read at the first need, since a store without imported jobs has none. */
  ListedRuns listed() {
    if (listed == null) {
      listed = listings.get();
    }
    return listed;
  }

  Measurement settle(Measurement record) {
    ImportedJob stored = record.job();
    if (stored == null) {
      return record;
    }
    if (lastSettled == null || !stored.run().equals(lastStored)) {
      lastStored = stored.run();
      listed().noteJobOf(stored.run().id());
      lastSettled = named(described(stored.run()));
      lastId = Long.toString(stored.run().id());
      lastIdPattern = null;
    }
    WorkflowRun run = lastSettled;
    List<String> labels = withoutRunId(stored.labels(), run);
    if (run.equals(stored.run()) && labels.equals(stored.labels())) {
      return record;
    }
    ImportedJob job = stored.withLabels(labels).withRun(run);
    CommandId command =
        commands.computeIfAbsent(List.of(run.workflow(), job.name()), unseen -> job.command());
    RepositoryId code =
        run.repository().equals(stored.run().repository())
            ? record.subject().repository()
            : RepositoryId.of(run.repository(), "", run.commit());
    Subject subject = Subject.of(record.subject().source(), job.provider(), command, code);
    return record
        .with()
        .job(job)
        .subject(subject)
        .arm(job.provider())
        .fixture(command.display())
        .build();
  }

  /**
   * Adds what a listing knows of a run and its job's record does not. A job may be imported before
   * its run.
   */
  private WorkflowRun described(WorkflowRun stored) {
    WorkflowRun known = listed().find(stored).orElse(null);
    if (known == null) {
      return stored.withRepository(listed().currentName(stored.repository()));
    }
    WorkflowRunBuilder run = stored.with();
    if (stored.event() == null && known.event() != null) {
      run = known.forAttempt(stored.attempt()).with();
      run.workflow(known.workflow().isEmpty() ? stored.workflow() : known.workflow());
      run.commit(stored.commit());
      run.url(stored.url().isEmpty() ? known.url() : stored.url());
      run.conclusion(stored.conclusion().isEmpty() ? run.conclusion() : stored.conclusion());
    }
    run.repository(
        known.repository().isEmpty()
            ? listed().currentName(stored.repository())
            : known.repository());
    run.defaultBranch(
        known.defaultBranch() == null ? stored.defaultBranch() : known.defaultBranch());
    run.isPublic(known.isPublic() == null ? stored.isPublic() : known.isPublic());
    // What 0.2.0 took an import to cover was a guess, which a listing replaces.
    run.covered(listed().isFromApi(stored.id()) ? null : run.covered());
    return run.build();
  }

  /**
   * Gives the run the name that its workflow was first seen with. A workflow is identified by its
   * file, because {@code run-name} gives each run a name of its own, and two files may share a
   * name.
   */
  private WorkflowRun named(WorkflowRun run) {
    if (run.workflowPath().isEmpty()) {
      return run;
    }
    String name =
        namesOfFiles.computeIfAbsent(
            List.of(run.repository(), run.workflowPath()),
            unseen ->
                takenNames.add(List.of(run.repository(), run.workflow()))
                    ? run.workflow()
                    : run.workflow() + " (" + run.workflowFile() + ")");
    return name.equals(run.workflow()) ? run : run.withWorkflow(name);
  }

  /**
   * Matches the run's id in a label, with the attempt's number that often follows it. A system's
   * version, as in windows-2022, does not match.
   */
  private static Pattern idPattern(WorkflowRun run) {
    return Pattern.compile(
        "(?<!\\d)(?!(?<=ubuntu-|windows-)\\d{4}\\b)"
            + run.id()
            + "([-_.]"
            + run.attempt()
            + "(?![a-zA-Z\\d]))?(?!\\d)");
  }

  private List<String> withoutRunId(List<String> labels, WorkflowRun run) {
    for (String label : labels) {
      if (run.id() >= LEAST_RUN_ID && label.contains(lastId)) {
        Pattern id = lastIdPattern == null ? idPattern(run) : lastIdPattern;
        lastIdPattern = id;
        return labels.stream().map(each -> id.matcher(each).replaceAll(ANY_RUN)).toList();
      }
    }
    return labels;
  }
}
