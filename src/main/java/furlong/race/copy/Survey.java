package furlong.race.copy;

import furlong.git.Snapshot;
import furlong.support.input.BadInputException;
import furlong.workflow.WorkflowFile;
import furlong.workflow.yaml.Yaml;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * The state that the settlers of one arm's workflows share: the race's options and event, and what
 * they have found of each job.
 */
final class Survey {
  private static final int MOST_JOBS = 1000;
  private static final int MOST_LEGS = 10_000;

  final CopyOptions options;
  final RacedEvent event;
  final LocalActions actions;
  final CalledWorkflows calls;

  /** The jobs that have been settled so far, by id. */
  final Map<String, SurveyedJob> jobs = new HashMap<>();

  final Map<String, LeftOut> leftOut = new HashMap<>();

  /** What to say of a job if it is raced, by its id. The empty id is the whole workflow's. */
  final Map<String, Set<String>> notes = new HashMap<>();

  /** The ids of the jobs that keep their permissions. */
  final Set<String> trusted = new HashSet<>();

  private int jobCount;
  private int legCount;

  Survey(Snapshot snapshot, WorkflowFile file, CopyOptions options) {
    this.options = options;
    this.event = new RacedEvent(file, options.change(), options.inputs());
    this.actions = new LocalActions(snapshot, event);
    this.calls = new CalledWorkflows(snapshot, options.remote());
  }

  void note(String id, String note) {
    notes.computeIfAbsent(id, unused -> new LinkedHashSet<>()).add(note);
  }

  /** Notes the keys of a workflow or a job that are passed on without being understood. */
  void noteUnknownKeys(String id, WorkflowFile file, Yaml owner, Set<String> known) {
    owner
        .entries()
        .forEach(
            (key, value) -> {
              if (!known.contains(key)) {
                note(
                    id,
                    "The key "
                        + key
                        + " ("
                        + file.where(value)
                        + ") is not known to Furlong, and is passed on as it is.");
              }
            });
  }

  void count(int moreJobs, int moreLegs, String where) {
    jobCount += moreJobs;
    legCount += moreLegs;
    if (jobCount > MOST_JOBS || legCount > MOST_LEGS) {
      throw new BadInputException(
          where
              + ": the workflow is past the limit of 1,000 jobs or 10,000 legs; race a smaller one");
    }
  }
}
