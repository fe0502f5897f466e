package furlong.audit.analysis;

import static furlong.output.Units.count;
import static java.util.Objects.requireNonNull;

import furlong.history.analysis.JobFamily;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastRun;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A job failed, then passed on the same commit. */
final class FlakyJobs implements ActionFinder {
  /** One failure may be an outage. */
  private static final int FEWEST_FAILURES = 2;

  @Override
  public Stream<Proposal> find(AuditScope scope) {
    return scope.workflows().flatMap(scope::jobsOf).flatMap(family -> find(family, scope).stream());
  }

  private static Optional<Proposal> find(JobFamily family, AuditScope scope) {
    List<PastJob> flakes = family.series().stream().flatMap(FlakyJobs::flakes).toList();
    if (flakes.size() < FEWEST_FAILURES) {
      return Optional.empty();
    }
    Proposal proposal = Proposal.ofJob("flaky", family.workflow(), family.name(), scope);
    String reason =
        "It failed "
            + count(flakes.size(), "time")
            + " in "
            + count(family.jobs().count(), "run")
            + ", and then passed on the same commit.";
    Map.Entry<String, Long> most = RedShare.failingStep(flakes).orElse(null);
    if (most != null) {
      reason += " The step \"" + most.getKey() + "\" failed in " + most.getValue() + " of them.";
      proposal.detail("failingStep", most.getKey()).inSteps(Stream.of(most.getKey()));
    }
    return Optional.of(
        proposal.saying("Fix the flaky job " + scope.show(family), reason).sparing(flakes));
  }

  private static Stream<PastJob> flakes(JobSeries series) {
    Map<Object, Long> lastPass = new HashMap<>();
    series.jobs().stream()
        .filter(PastJob::failed)
        .forEach(job -> lastPass.put(code(job.run()), Long.MIN_VALUE));
    if (lastPass.isEmpty()) {
      return Stream.empty();
    }
    series.jobs().stream()
        .filter(PastJob::succeeded)
        .forEach(
            job ->
                lastPass.computeIfPresent(
                    code(job.run()), (code, last) -> Math.max(last, job.started())));
    return series.jobs().stream()
        .filter(
            job -> job.failed() && requireNonNull(lastPass.get(code(job.run()))) > job.started())
        .filter(PastJob::failedFirst);
  }

  /**
   * What runs of the same code share. Only a push or a schedule has no input but its commit: a pull
   * request's base and labels change, and a dispatch has inputs.
   */
  private static Object code(PastRun run) {
    boolean commitAlone = (run.isOn("push") || run.isOn("schedule")) && !run.commit().isEmpty();
    return commitAlone ? List.of(requireNonNull(run.event()), run.branch(), run.commit()) : run;
  }
}
