package furlong.audit.analysis;

import static furlong.output.Units.count;

import furlong.history.analysis.Billing;
import furlong.history.analysis.History;
import furlong.history.analysis.JobFamily;
import furlong.history.analysis.PastWorkflow;
import furlong.history.analysis.RaceEvidence;
import furlong.replay.Replay;
import furlong.replay.Wait;
import furlong.replay.Waits;
import furlong.workflow.Edit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * All that an audit knows.
 *
 * @param command the one that gives this audit again, for the commands that it suggests
 * @param taken the edits of the actions that have been found so far
 */
public record AuditScope(Replay replay, String command, List<Edit> taken) {
  private static final int FEWEST_PUSHES = 5;

  public AuditScope(Replay replay, String command) {
    this(replay, command, new ArrayList<>());
  }

  History history() {
    return replay.history();
  }

  Billing billing() {
    return history().billing();
  }

  RaceEvidence races() {
    return replay.races();
  }

  Waits waits() {
    return replay.waits();
  }

  /** Today's wait, if there were enough pushes to say what decides it. */
  Optional<Wait> usualWait() {
    return waits().today().filter(wait -> wait.pushes() >= FEWEST_PUSHES);
  }

  /**
   * The workflows that can be changed: not GitHub's own, and none that the checkout has removed.
   */
  Stream<PastWorkflow> workflows() {
    return history().workflows().stream().filter(AuditScope::isCurrent);
  }

  /** The jobs of those workflows, less any that their files no longer have. */
  Stream<JobFamily> jobs() {
    return history().families().stream()
        .filter(family -> isCurrent(family.workflow()) && !family.entries().isEmpty());
  }

  /** Whether an action that was found earlier edits the same value. */
  boolean isTaken(Edit edit) {
    return taken.stream().anyMatch(edit::conflictsWith);
  }

  String show(PastWorkflow workflow) {
    return history().show(workflow);
  }

  String show(PastWorkflow workflow, String job) {
    return history().show(workflow, job);
  }

  String show(JobFamily family) {
    return show(family.workflow(), family.name());
  }

  /** Some jobs of one workflow: the only one's name, or else their number. */
  String show(List<JobFamily> jobs) {
    return jobs.size() == 1
        ? show(jobs.get(0))
        : count(jobs.size(), "job") + " of " + show(jobs.get(0).workflow());
  }

  /** A time to the precision that a sentence needs. */
  static String about(double seconds) {
    return seconds < 90
        ? count(Math.round(seconds), "second")
        : count(Math.round(seconds / 60), "minute");
  }

  private static boolean isCurrent(PastWorkflow workflow) {
    return !workflow.isGitHubsOwn() && !workflow.isGone();
  }
}
