package furlong.audit.analysis;

import static furlong.audit.analysis.AuditScope.about;

import furlong.history.analysis.JobFamily;
import furlong.replay.CriticalJob;
import furlong.workflow.Certainty;
import furlong.workflow.Edit;
import furlong.workflow.Job;
import furlong.workflow.JobRole;
import furlong.workflow.Leg;
import furlong.workflow.WorkflowFile;
import furlong.workflow.yaml.YamlEditor;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A job that decides the wait needs another, which hands it nothing. */
final class NeedlessWaits implements ActionFinder {
  private static final int MOST_TRIED = 6;
  private static final List<Tool> LINTERS = Tool.all("linters");
  private static final Pattern CHECK_WORDS =
      Pattern.compile("(?i)lint|format|fmt|style|type-?check|clippy");

  /** A job that takes less than this holds nothing up. */
  private static final double SHORTEST_SECONDS = 30;

  @Override
  public Stream<Proposal> find(AuditScope scope) {
    return scope.waits().criticalJobs().stream()
        .filter(job -> job.setUpSeconds() + job.workSeconds() >= SHORTEST_SECONDS)
        .map(CriticalJob::job)
        .filter(AuditScope::isCurrent)
        .limit(MOST_TRIED)
        .flatMap(
            family ->
                family.definition().stream()
                    .flatMap(leg -> Stream.of(leg.job(), leg.job().top()).distinct())
                    .flatMap(gate -> find(family, gate, scope).stream()));
  }

  /**
   * All the jobs that wait for a gate go ahead together, since the next of them would decide
   * otherwise.
   */
  private static Optional<Proposal> find(JobFamily family, Job gate, AuditScope scope) {
    List<Job> siblings = gate.caller().map(Leg::called).orElse(gate.graph().top());
    List<Job> freed =
        siblings.stream()
            .filter(job -> job.needs().contains(gate) && !isFinal(job) && !takesFrom(job, gate))
            .toList();
    if (freed.isEmpty() || !isMereGate(gate)) {
      return Optional.empty();
    }
    List<Edit> edits = new ArrayList<>();
    for (Job job : siblings) {
      if (freed.contains(job)) {
        edits.add(
            needing(
                job,
                Stream.concat(
                    job.needs().stream().filter(need -> need != gate), gate.needs().stream())));
      } else if (!job.needs().contains(gate)
          && freed.stream().anyMatch(job::waitsFor)
          && (isFinal(job) || takesFrom(job, gate))) {
        edits.add(needing(job, Stream.concat(job.needs().stream(), Stream.of(gate))));
      }
    }
    List<JobFamily> families =
        scope
            .jobsOf(family.workflow())
            .filter(
                each ->
                    each.definition()
                        .filter(
                            leg ->
                                freed.stream()
                                    .flatMap(Job::withCalled)
                                    .anyMatch(job -> job.path().equals(leg.job().path())))
                        .isPresent())
            .toList();
    return Optional.of(families)
        .filter(found -> !found.isEmpty())
        .map(
            found ->
                Proposal.ofJob("needless_wait", family.workflow(), found.get(0).name(), scope)
                    .saying(
                        "Start " + scope.show(found) + " without waiting for " + family.name(),
                        "No output, artifact or cache passes between them, and "
                            + family.name()
                            + " takes "
                            + about(family.meanSuccessSeconds())
                            + ". The figures allow for the runs that its failures now spare.")
                    .naming(found)
                    .editing(edits.stream())
                    .asATrade()
                    .restingOn(isKnownCheck(gate) ? ActionBasis.REPLAYED : ActionBasis.NEEDS_RACE)
                    .doubting(
                        Optional.of(
                                gate.where()
                                    + ": "
                                    + gate.id()
                                    + " is no known test, build or linter, and may prepare something outside the run")
                            .filter(why -> !isKnownCheck(gate)))
                    .settledByItsPatch()
                    .detail("needs", family.name()));
  }

  static Edit needing(Job job, Stream<Job> needs) {
    List<String> ids = needs.map(Job::id).distinct().toList();
    return Edit.set(job, "needs", ids.isEmpty() ? YamlEditor.NOTHING : Edit.list(ids), "runs-on");
  }

  private static boolean isKnownCheck(Job gate) {
    return gate.runnerLegs()
        .allMatch(
            leg ->
                leg.role() != JobRole.CHECKS
                    || CHECK_WORDS.matcher(leg.name()).find()
                    || leg.steps().stream()
                        .anyMatch(
                            step -> LINTERS.stream().anyMatch(tool -> tool.isWantedBy(step, leg))));
  }

  /**
   * Whether all that it passes on is its success: no skip, no approval, and nothing that it has
   * published.
   */
  private static boolean isMereGate(Job gate) {
    return !gate.yaml().has("if")
        && !gate.yaml().has("environment")
        && gate.runnerLegs()
            .noneMatch(
                leg ->
                    leg.publishes().isPresent()
                        || leg.role() == JobRole.PLUMBING
                        || leg.job().yaml().has("uses")
                        || !leg.runsOn().isHosted());
  }

  /** A job that publishes, or that reports for the others, must still wait for all. */
  private static boolean isFinal(Job job) {
    return job.runsAfter(Job.After.FAILURE) != Certainty.NO
        || JobRole.isNamedForPublishing(job.id(), job.yaml())
        || job.runnerLegs()
            .anyMatch(
                leg ->
                    leg.publishes().isPresent()
                        || leg.role() == JobRole.PLUMBING
                        || leg.job().yaml().has("uses"));
  }

  private static boolean takesFrom(Job job, Job gate) {
    Set<String> read = WorkflowFile.keysRead(job.yaml(), "needs");
    return read.contains("*")
        || read.stream().anyMatch(gate.id()::equalsIgnoreCase)
        || sharesASecret(job, gate)
        || Artifacts.mayPass(gate, job)
        || (Artifacts.mentions(gate, "cached: ") && Artifacts.mentions(job, "cached: "));
  }

  /** Two jobs with the key to one service may hand things over through it. */
  private static boolean sharesASecret(Job job, Job gate) {
    return WorkflowFile.keysRead(job.yaml(), "secrets").stream()
        .filter(name -> !name.matches("(?i)GITHUB_TOKEN|CODECOV_TOKEN"))
        .anyMatch(WorkflowFile.keysRead(gate.yaml(), "secrets")::contains);
  }
}
