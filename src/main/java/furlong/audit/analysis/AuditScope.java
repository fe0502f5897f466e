package furlong.audit.analysis;

import furlong.history.analysis.Billing;
import furlong.history.analysis.History;
import furlong.history.analysis.JobFamily;
import furlong.history.analysis.PastWorkflow;
import furlong.history.analysis.RaceEvidence;
import furlong.history.analysis.Wait;
import furlong.history.analysis.Waits;
import furlong.model.Results;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/**
 * All that an audit knows.
 *
 * @param defaultBranch as the checkout tells it; empty if it does not
 * @param command the one that gives this audit again, for the commands that it suggests
 * @param alias gives the name to show for a user's name of some kind, such as a job's
 */
public record AuditScope(
    History history,
    List<JobFamily> families,
    Waits waits,
    RaceEvidence races,
    String defaultBranch,
    String command,
    BinaryOperator<String> alias) {

  private static final int FEWEST_PUSHES = 5;

  /** The races come as {@link RaceEvidence} takes them. */
  public static AuditScope of(
      History history,
      List<List<Results>> races,
      String defaultBranch,
      String command,
      BinaryOperator<String> alias) {
    return new AuditScope(
        history,
        JobFamily.of(history),
        new Waits(history),
        new RaceEvidence(races, history.billing()),
        defaultBranch,
        command,
        alias);
  }

  Billing billing() {
    return history.billing();
  }

  /** Today's wait, if there were enough pushes to say what decides it. */
  Optional<Wait> usualWait() {
    return waits.today().filter(wait -> wait.pushes() >= FEWEST_PUSHES);
  }

  /** Those that have a file, as GitHub's own do not. */
  Stream<PastWorkflow> workflows() {
    return history.workflows().stream().filter(AuditScope::isUsers);
  }

  Stream<JobFamily> jobs() {
    return families.stream().filter(family -> isUsers(family.workflow()));
  }

  String show(PastWorkflow workflow) {
    return history.show(workflow, alias);
  }

  String show(PastWorkflow workflow, String job) {
    return history.show(workflow, job, alias);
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

  /** Such as {@code 1 run} or {@code 1,200 runs}. */
  static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  /** A time to the precision that a sentence needs. */
  static String about(double seconds) {
    return seconds < 90
        ? count(Math.round(seconds), "second")
        : count(Math.round(seconds / 60), "minute");
  }

  private static boolean isUsers(PastWorkflow workflow) {
    return !workflow.path().startsWith("dynamic/");
  }
}
