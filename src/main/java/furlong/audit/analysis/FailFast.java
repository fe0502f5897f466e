package furlong.audit.analysis;

import static furlong.output.Units.count;

import furlong.history.analysis.JobFamily;
import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastWorkflow;
import furlong.replay.Loss;
import furlong.workflow.Edit;
import furlong.workflow.Job;
import furlong.workflow.Leg;
import furlong.workflow.Matrix;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A pull request's other legs ran on after one had failed. */
final class FailFast implements ActionFinder {
  private static final int FEWEST_FAILURES = 3;

  @Override
  public Stream<Proposal> find(AuditScope scope) {
    return scope.workflows().flatMap(workflow -> find(workflow, scope).stream());
  }

  private static Optional<Proposal> find(PastWorkflow workflow, AuditScope scope) {
    List<JobFamily> families =
        scope.jobsOf(workflow).filter(family -> goingOn(family).findAny().isPresent()).toList();
    long failed =
        families.stream()
            .flatMap(JobFamily::jobs)
            .filter(job -> job.failed() && job.run().isOn("pull_request") && job.run().failed())
            .map(PastJob::run)
            .distinct()
            .count();
    return Optional.of(families)
        .filter(found -> failed >= FEWEST_FAILURES)
        .map(
            found ->
                Proposal.of("fail_fast", workflow, scope)
                    .saying(
                        "Stop a pull request's other legs of "
                            + scope.show(found)
                            + " at the first failure",
                        "In "
                            + count(failed, "run")
                            + " a leg failed, and fail-fast is off. Every other event's runs still show all their failures.")
                    .naming(found)
                    .editing(
                        found.stream()
                            .flatMap(FailFast::goingOn)
                            .map(
                                job ->
                                    Edit.set(
                                        job.file(),
                                        List.of("jobs", job.id(), "strategy", "fail-fast"),
                                        AuditScope.ON_PULL_REQUESTS,
                                        ""))
                            .distinct())
                    .givingUp(Loss.Kind.UNTESTED));
  }

  /** The job and its callers, as far as they have several legs that go on after a failure. */
  private static Stream<Job> goingOn(JobFamily family) {
    return family.definition().filter(leg -> leg.publishes().isEmpty()).stream()
        .flatMap(Leg::withCallers)
        .map(Leg::job)
        .filter(
            job ->
                job.yaml().get("strategy").get("fail-fast").text().equalsIgnoreCase("false")
                    && (job.legs().size() > 1 || Matrix.isComputed(job.matrix())));
  }
}
