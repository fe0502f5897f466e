package furlong.audit.analysis;

import static furlong.output.Units.count;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import furlong.history.analysis.Billing;
import furlong.history.analysis.History;
import furlong.history.analysis.JobFamily;
import furlong.history.analysis.PastRun;
import furlong.history.analysis.PastWorkflow;
import furlong.history.analysis.RaceEvidence;
import furlong.replay.Replay;
import furlong.replay.Wait;
import furlong.replay.Waits;
import furlong.support.process.Words;
import furlong.workflow.Edit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * All that an audit knows.
 *
 * @param options those that give this audit again, for the commands that it suggests
 * @param taken the edits of the actions that have been found so far
 */
public record AuditScope(Replay replay, List<String> options, List<Edit> taken) {
  static final String ON_PULL_REQUESTS = "${{ github.event_name == 'pull_request' }}";

  private static final int FEWEST_PUSHES = 5;

  public AuditScope(Replay replay, List<String> options) {
    this(replay, options, new ArrayList<>());
  }

  String command() {
    return ("furlong audit " + Words.join(options)).strip();
  }

  /** A race needs the same history and prices, for its cost and its control. */
  String raceOptions() {
    return IntStream.range(1, options.size())
        .filter(i -> options.get(i - 1).matches("--store|--price"))
        .mapToObj(i -> " " + Words.join(options.subList(i - 1, i + 1)))
        .collect(Collectors.joining());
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

  /**
   * The jobs of those workflows, less any that their files no longer have. A job with several
   * callers is one, as it is for an edit.
   */
  Stream<JobFamily> jobs() {
    return history().familiesByEntry().stream().filter(AuditScope::isCurrent);
  }

  /** The same for one workflow, with callers kept apart. */
  Stream<JobFamily> jobsOf(PastWorkflow workflow) {
    return history().families().stream()
        .filter(family -> family.workflow() == workflow && isCurrent(family));
  }

  /** For each workflow that has any, its steps that take at least this long. */
  Stream<List<TimedStep>> slowSteps(double seconds) {
    return jobs()
        .flatMap(TimedStep::of)
        .filter(step -> step.seconds() >= seconds)
        .collect(groupingBy(step -> step.family.workflow(), LinkedHashMap::new, toList()))
        .values()
        .stream();
  }

  boolean isOnDefaultBranch(PastRun run) {
    return history().isOnDefaultBranch(run);
  }

  /** The name to show for any other text of the user's, such as a value of a matrix. */
  String show(String text) {
    return history().alias().apply("name", text);
  }

  static boolean isCurrent(JobFamily family) {
    return isCurrent(family.workflow()) && !family.entries().isEmpty();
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
