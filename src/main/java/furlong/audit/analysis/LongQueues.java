package furlong.audit.analysis;

import static furlong.audit.analysis.AuditScope.about;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import furlong.history.analysis.Billing;
import furlong.history.analysis.JobSeries;
import furlong.replay.CriticalJob;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** One label's queue decides the wait. */
final class LongQueues implements ActionFinder {
  private static final double LARGE_SHARE = 0.1;
  private static final double SHORTEST_SECONDS = 60;

  @Override
  public Stream<Proposal> find(AuditScope scope) {
    List<CriticalJob> critical =
        scope.usualWait().isEmpty() ? List.of() : scope.waits().criticalJobs();
    double wait = critical.stream().mapToDouble(CriticalJob::meanSeconds).sum();
    return critical.stream()
        .filter(job -> !job.series().workflow().isGone())
        .collect(groupingBy(job -> label(job.series()), LinkedHashMap::new, toList()))
        .entrySet()
        .stream()
        .flatMap(each -> find(each.getKey(), each.getValue(), wait, scope).stream());
  }

  private static Optional<Proposal> find(
      String label, List<CriticalJob> critical, double wait, AuditScope scope) {
    double queued = critical.stream().mapToDouble(job -> job.share() * job.queueSeconds()).sum();
    if (queued < Math.max(SHORTEST_SECONDS, LARGE_SHARE * wait)) {
      return Optional.empty();
    }
    JobSeries worst =
        Collections.max(
                critical, Comparator.comparingDouble(job -> job.share() * job.queueSeconds()))
            .series();
    Stream<JobSeries> jobs =
        scope
            .history()
            .series()
            .filter(series -> series.current() == series && label(series).equals(label));
    Billing billing = scope.billing();
    String rival =
        billing.runners().stream()
            .filter(name -> billing.named(name, null).isLike(worst.tariff()))
            .filter(name -> !billing.named(name, null).runner().equals(worst.tariff().runner()))
            .findFirst()
            .orElse("OTHER_RUNNER");
    return Optional.of(
        Proposal.ofRunner("queue", worst.workflow(), label, scope)
            .saying(
                "Shorten the queue for " + scope.history().showRunner(label),
                "It holds up a push for "
                    + about(queued)
                    + " on average, which is "
                    + Math.round(100 * queued / wait)
                    + "% of the wait. Add runners, raise the limit on concurrent jobs, or move jobs elsewhere. The figures take the whole queue away.")
            .assuming(
                jobs,
                (job, end) -> scope.waits().includes(job.past().run()) ? job.queuedFor(0) : job)
            .restingOn(ActionBasis.NEEDS_RACE)
            .forTheWaitAlone()
            .settledBy(List.of("--arms", label + "," + rival)));
  }

  private static String label(JobSeries series) {
    return series.labels().size() == 1
        ? series.labels().get(0).toLowerCase(Locale.ROOT)
        : series.tariff().runner();
  }
}
