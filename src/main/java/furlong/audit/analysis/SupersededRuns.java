package furlong.audit.analysis;

import static furlong.audit.analysis.AuditScope.count;
import static java.util.Objects.requireNonNull;

import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastRun;
import furlong.history.analysis.PastWorkflow;
import furlong.history.analysis.WhatIf;
import furlong.model.Outcome;
import furlong.workflow.WorkflowOutline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A pull request's run went on after a newer push to it. */
final class SupersededRuns implements ActionFinder {
  /** A run that was cancelled this soon after the newer push was cancelled by it. */
  private static final long CANCELLING_SECONDS = 180;

  /** If this many of the latest were cancelled, the workflow has been changed since. */
  private static final int ENOUGH_CANCELLED = 3;

  private static final Pattern DEPLOYS = Pattern.compile("(?i)\\bdeploy");

  @Override
  public Stream<Proposal> find(AuditScope scope) {
    return scope
        .workflows()
        .filter(workflow -> workflow.outline().map(SupersededRuns::lacksIt).orElse(true))
        .filter(
            workflow -> workflow.series().stream().noneMatch(SupersededRuns::deploysPullRequests))
        .flatMap(workflow -> find(workflow, scope).stream());
  }

  private static Optional<Proposal> find(PastWorkflow workflow, AuditScope scope) {
    List<PastRun> runs = workflow.runs().stream().filter(run -> run.isOn("pull_request")).toList();
    Map<PastRun, Long> replacedAt = replacedAt(runs);
    List<PastJob> wasted = new ArrayList<>();
    int wentOn = 0;
    int cancelledSince = 0;
    for (PastRun run : runs) {
      long at = replacedAt.getOrDefault(run, Long.MAX_VALUE);
      List<PastJob> unfinished = run.unfinishedAt(at);
      if (unfinished.stream().anyMatch(job -> wasCancelled(job, at))) {
        cancelledSince++;
      } else if (!unfinished.isEmpty()) {
        wasted.addAll(unfinished);
        wentOn++;
        // A run that was about to end may have escaped a cancellation.
        cancelledSince =
            unfinished.stream().anyMatch(job -> job.completed() > at + CANCELLING_SECONDS)
                ? 0
                : cancelledSince;
      }
    }
    wasted.removeIf(
        job ->
            job.series().definition().filter(WorkflowOutline.Job::cancelsInProgress).isPresent());
    if (wasted.isEmpty() || (cancelledSince >= ENOUGH_CANCELLED && workflow.outline().isEmpty())) {
      return Optional.empty();
    }
    WhatIf cancelled =
        job -> {
          long left = requireNonNull(replacedAt.get(job.past().run())) - job.past().started();
          return left > 0 ? job.cutAt((double) left) : job.dropped();
        };
    return Optional.of(
        Proposal.of("superseded", workflow, scope)
            .saying(
                "Cancel a pull request's run of "
                    + scope.show(workflow)
                    + " when a newer push replaces it",
                count(wentOn, "run")
                    + " of "
                    + String.format(Locale.ROOT, "%,d", runs.size())
                    + " went on after a newer push. A concurrency group stops them, and leaves every other event's runs alone.")
            .replaying(wasted, cancelled)
            .fixedBy(Stream.of(new Fix.CancelSuperseded(workflow.path()))));
  }

  /** When each run that was followed by one for a newer push was. The runs come oldest first. */
  private static Map<PastRun, Long> replacedAt(List<PastRun> runs) {
    Map<PastRun, Long> replacedAt = new HashMap<>();
    Map<String, PastRun> nextOnHead = new HashMap<>();
    for (int i = runs.size() - 1; i >= 0; i--) {
      PastRun run = runs.get(i);
      PastRun next = nextOnHead.put(run.head(), run);
      if (next != null && run.isReplacedBy(next)) {
        replacedAt.put(run, next.created());
      } else if (next != null
          && run.commit().equals(next.commit())
          && replacedAt.containsKey(next)) {
        replacedAt.put(run, replacedAt.get(next));
      }
    }
    return replacedAt;
  }

  private static boolean wasCancelled(PastJob job, long at) {
    return job.outcome() == Outcome.CANCELLED && job.completed() <= at + CANCELLING_SECONDS;
  }

  private static boolean lacksIt(WorkflowOutline file) {
    return !file.cancelsInProgress() && file.events().contains("pull_request");
  }

  /** A deployment that is stopped half-way costs more than its minutes. */
  private static boolean deploysPullRequests(JobSeries series) {
    boolean deploys =
        series
            .definition()
            .map(WorkflowOutline.Job::deploys)
            .orElseGet(() -> DEPLOYS.matcher(series.name()).find());
    return deploys && series.jobs().stream().anyMatch(job -> job.run().isOn("pull_request"));
  }
}
