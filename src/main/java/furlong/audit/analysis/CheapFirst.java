package furlong.audit.analysis;

import static furlong.audit.analysis.AuditScope.about;
import static furlong.output.Units.count;

import furlong.history.analysis.JobFamily;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastWorkflow;
import furlong.output.Units;
import furlong.replay.Loss;
import furlong.workflow.Job;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Dear jobs ran on commits that a quick check had already shown to be bad. */
final class CheapFirst implements ActionFinder {
  private static final int FEWEST_FAILURES = 5;

  /** A check is quick if the jobs that would wait for it take this many times as long. */
  private static final double DEAR = 4;

  /**
   * A job of pull requests, with the commits on which it failed and never passed.
   *
   * @param seconds from its run's creation to its end, on average
   */
  private record Check(JobFamily job, Set<String> failed, long commits, double seconds) {}

  /** The jobs of one workflow that could wait for a check, and what they ran in vain. */
  private record Gate(Check check, List<JobFamily> dear, List<PastJob> inVain) {}

  @Override
  public Stream<Proposal> find(AuditScope scope) {
    List<Check> checks =
        scope
            .workflows()
            .flatMap(scope::jobsOf)
            .map(CheapFirst::check)
            .filter(check -> check.failed().size() >= FEWEST_FAILURES)
            .toList();
    return scope
        .workflows()
        .flatMap(
            workflow ->
                checks.stream()
                    .filter(
                        check -> check.job().workflow().repository().equals(workflow.repository()))
                    .map(check -> gate(check, workflow, scope))
                    .filter(
                        gate ->
                            gate.inVain().stream().map(PastJob::run).distinct().count()
                                >= FEWEST_FAILURES)
                    .max(
                        Comparator.comparingLong(
                            gate -> gate.inVain().stream().mapToLong(PastJob::seconds).sum()))
                    .map(gate -> propose(gate, workflow, scope))
                    .stream());
  }

  private static Check check(JobFamily family) {
    List<PastJob> jobs =
        family
            .jobs()
            .filter(job -> job.run().isOn("pull_request") && !job.run().commit().isEmpty())
            .toList();
    Set<String> failed = new HashSet<>();
    // A check that passes when it is run again, as one of a title does, says nothing of the commit.
    for (JobSeries leg : family.series()) {
      Set<String> own =
          leg.jobs().stream()
              .filter(job -> job.run().isOn("pull_request") && job.failed() && job.run().failed())
              .map(job -> job.run().commit())
              .collect(Collectors.toCollection(HashSet::new));
      leg.jobs().stream().filter(PastJob::succeeded).forEach(job -> own.remove(job.run().commit()));
      failed.addAll(own);
    }
    failed.remove("");
    return new Check(
        family,
        failed,
        jobs.stream().map(job -> job.run().commit()).distinct().count(),
        jobs.stream()
            .filter(job -> job.succeeded() && job.attempt() == 1)
            .mapToLong(job -> job.completed() - job.run().created())
            .average()
            .orElse(Double.MAX_VALUE));
  }

  private static Gate gate(Check check, PastWorkflow workflow, AuditScope scope) {
    Job quick = check.job().entries().get(0).top();
    List<JobFamily> dear =
        scope
            .jobsOf(workflow)
            .filter(
                family -> {
                  Job job = family.entries().get(0).top();
                  return job != quick
                      && !job.waitsFor(quick)
                      && !quick.waitsFor(job)
                      && !quick.yaml().has("if")
                      && !scope.isTaken(NeedlessWaits.needing(job, Stream.empty()))
                      && family.meanSuccessSeconds() >= DEAR * check.seconds()
                      && job.runnerLegs().allMatch(leg -> leg.publishes().isEmpty());
                })
            .toList();
    return new Gate(
        check,
        dear,
        dear.stream()
            .flatMap(JobFamily::jobs)
            .filter(
                job ->
                    job.run().isOn("pull_request") && check.failed().contains(job.run().commit()))
            .toList());
  }

  private static Proposal propose(Gate gate, PastWorkflow workflow, AuditScope scope) {
    Check check = gate.check();
    Proposal proposal =
        Proposal.of("cheap_first", workflow, scope).asATrade().detail("check", check.job().name());
    String advice =
        "Start "
            + scope.show(gate.dear())
            + " only once "
            + scope.show(check.job())
            + " has passed";
    String reason =
        "That check takes "
            + about(check.seconds())
            + ", and failed on "
            + Units.count(check.failed().size())
            + " of "
            + count(check.commits(), "commit")
            + ".";
    if (check.job().workflow() != workflow) {
      Set<PastJob> inVain = Set.copyOf(gate.inVain());
      return proposal
          .saying(
              advice,
              reason
                  + " It is in another workflow, which needs cannot reach, so call it again in this one. The bound leaves out the cost of that.")
          .naming(gate.dear())
          .assuming(
              gate.dear().stream().flatMap(family -> family.series().stream()),
              (job, end) ->
                  inVain.contains(job.past())
                      ? job.dropped()
                      : job.queuedFor(job.queueSeconds() + check.seconds()))
          .restingOn(ActionBasis.NEEDS_RACE);
    }
    Job quick = check.job().entries().get(0).top();
    List<Job> jobs =
        gate.dear().stream()
            .flatMap(family -> family.entries().stream())
            .map(Job::top)
            .distinct()
            .toList();
    return proposal
        .saying(advice, reason)
        .naming(gate.dear())
        .editing(
            jobs.stream()
                .filter(job -> jobs.stream().noneMatch(job::waitsFor))
                .map(
                    job ->
                        NeedlessWaits.needing(
                            job,
                            Stream.concat(
                                job.needs().stream(),
                                check.job().entries().stream().map(Job::top)))))
        .givingUp(Loss.Kind.UNTESTED)
        .doubting(
            Optional.ofNullable(scope.history().rules())
                .filter(
                    rules ->
                        !rules.requiredChecks().isEmpty()
                            && check.job().series().stream()
                                .noneMatch(series -> series.isAmong(rules.requiredChecks())))
                .map(
                    rules ->
                        quick.where()
                            + ": merges do not require this check, and the jobs that its failure skips would count as passed"));
  }
}
