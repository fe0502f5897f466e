package furlong.audit.analysis;

import static furlong.audit.analysis.AuditScope.about;
import static furlong.output.Units.count;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import furlong.history.analysis.Billing;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastJob;
import furlong.replay.CriticalJob;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Jobs wait long before they start: for a runner, for an approval, or for a label that no runner
 * has.
 */
final class LongQueues implements ActionFinder {
  private static final double LARGE_SHARE = 0.1;
  private static final double SHORTEST_SECONDS = 60;

  /**
   * A job that queues this many times as long as the others on its label is not waiting for a
   * runner.
   */
  private static final double FAR_LONGER = 10;

  /** A job that gets no runner for this long will get none. */
  private static final int NEVER_SECONDS = 3600;

  @Override
  public Stream<Proposal> find(AuditScope scope) {
    List<CriticalJob> critical = scope.waits().criticalLegs();
    double wait = critical.stream().mapToDouble(CriticalJob::meanSeconds).sum();
    Map<String, List<JobSeries>> byLabel =
        scope
            .workflows()
            .flatMap(workflow -> workflow.series().stream())
            .filter(series -> series.current() == series)
            .collect(groupingBy(LongQueues::label));
    return critical.stream()
        .filter(job -> AuditScope.isCurrent(job.job()))
        .collect(
            groupingBy(
                job -> isHeld(job.series(), byLabel) ? job.series() : label(job.series()),
                LinkedHashMap::new,
                toList()))
        .entrySet()
        .stream()
        .flatMap(
            each -> {
              // The time before GitHub made a job is no part of its queue.
              ToDoubleFunction<CriticalJob> queue =
                  job ->
                      job.share()
                          * Math.min(
                              job.queueSeconds(), job.series().meanQueueSeconds() / job.share());
              double queued = each.getValue().stream().mapToDouble(queue).sum();
              JobSeries worst =
                  Collections.max(each.getValue(), Comparator.comparingDouble(queue)).series();
              boolean held = each.getKey() instanceof JobSeries;
              List<JobSeries> jobs =
                  held ? List.of(worst) : byLabel.getOrDefault(label(worst), List.of(worst));
              String reason =
                  "It holds up a push for "
                      + about(queued)
                      + " on average, which is "
                      + Math.round(100 * queued / wait)
                      + "% of the wait. ";
              return queued < Math.max(SHORTEST_SECONDS, LARGE_SHARE * wait)
                  ? Stream.empty()
                  : Stream.of(
                      (held ? ofHold(worst, reason, scope) : ofLabel(worst, jobs, reason, scope))
                          .about(each.getValue().stream().map(job -> job.job().name()))
                          .assuming(
                              jobs.stream(),
                              (job, end) ->
                                  scope.waits().includes(job.past().run()) ? job.queuedFor(0) : job)
                          .restingOn(ActionBasis.NEEDS_RACE)
                          .forTheWaitAlone());
            });
  }

  /** Whether something other than a lack of runners holds a job back. */
  private static boolean isHeld(JobSeries job, Map<String, List<JobSeries>> byLabel) {
    return holder(job).isPresent()
        || byLabel.getOrDefault(label(job), List.of()).stream()
            .filter(other -> other != job)
            .flatMap(other -> other.jobs().stream())
            .mapToInt(PastJob::queueSeconds)
            .average()
            .stream()
            .anyMatch(
                others ->
                    job.meanQueueSeconds() > FAR_LONGER * Math.max(others, SHORTEST_SECONDS / 2));
  }

  private static Optional<String> holder(JobSeries series) {
    return series
        .definition()
        .map(leg -> leg.job().yaml())
        .map(
            job ->
                job.has("environment")
                    ? "an approval of its environment"
                    : job.has("concurrency")
                        ? "its concurrency group"
                        : job.get("strategy").has("max-parallel")
                            ? "its turn under max-parallel"
                            : null);
  }

  private static Proposal ofHold(JobSeries job, String reason, AuditScope scope) {
    return Proposal.ofJob("queue", job.workflow(), job.name(), scope)
        .saying(
            "Shorten the wait of "
                + scope.show(job.workflow(), job.name())
                + " for "
                + holder(job).orElse("an approval or a concurrency group"),
            reason
                + (holder(job).isPresent() ? "" : "Other jobs on its label start far sooner. ")
                + "More runners would not help.");
  }

  private static Proposal ofLabel(
      JobSeries worst, List<JobSeries> jobs, String reason, AuditScope scope) {
    String label = label(worst);
    Proposal proposal = Proposal.ofRunner("queue", worst.workflow(), label, scope);
    List<PastJob> untaken =
        jobs.stream()
            .flatMap(series -> series.jobs().stream())
            .filter(job -> !job.ran() && job.queueSeconds() >= NEVER_SECONDS)
            .toList();
    if (!untaken.isEmpty()
        && jobs.stream()
            .flatMap(series -> series.jobs().stream())
            .noneMatch(
                job ->
                    job.ran()
                        && untaken.stream().anyMatch(lost -> job.started() > lost.created()))) {
      return proposal.saying(
          "Correct the label " + scope.history().showRunner(label) + ", which no runner takes",
          reason
              + count(untaken.size(), "job")
              + " waited until GitHub or somebody cancelled them. The label may be misspelt or retired, or its runners may be offline.");
    }
    Billing billing = scope.billing();
    billing.runners().stream()
        .map(name -> Map.entry(name, billing.named(name, null)))
        .filter(
            other ->
                other.getValue().isLike(worst.tariff())
                    && !other.getValue().runner().equals(worst.tariff().runner()))
        .findFirst()
        .ifPresent(rival -> proposal.settledBy(List.of("--arms", label + "," + rival.getKey())));
    return proposal.saying(
        "Shorten the queue for " + scope.history().showRunner(label),
        reason
            + "Add runners, raise the limit on concurrent jobs, or move jobs elsewhere. The figures take the whole queue away.");
  }

  private static String label(JobSeries series) {
    return series.labels().size() == 1
        ? series.labels().get(0).toLowerCase(Locale.ROOT)
        : series.tariff().runner();
  }
}
