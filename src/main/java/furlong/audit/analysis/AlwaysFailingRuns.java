package furlong.audit.analysis;

import static furlong.output.Units.count;

import furlong.history.analysis.JobFamily;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastRun;
import furlong.history.analysis.PastWorkflow;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A job of a scheduled workflow has long been red. */
final class AlwaysFailingRuns implements ActionFinder {
  private static final int FEWEST_RUNS = 3;
  private static final Duration SHORTEST = Duration.ofDays(6);

  @Override
  public Stream<Proposal> find(AuditScope scope) {
    return scope
        .workflows()
        .filter(workflow -> workflow.graph().file().events().containsKey("schedule"))
        .flatMap(workflow -> find(workflow, scope).stream());
  }

  private static Optional<Proposal> find(PastWorkflow workflow, AuditScope scope) {
    List<PastJob> red =
        workflow.series().stream()
            .filter(series -> series.leg().isPresent())
            .flatMap(series -> streak(series, scope).stream())
            .toList();
    if (red.isEmpty()) {
      return Optional.empty();
    }
    List<JobFamily> jobs = red.stream().map(PastJob::series).distinct().map(JobFamily::of).toList();
    PastRun first = Collections.min(red, Comparator.comparingLong(PastJob::created)).run();
    LocalDate since = LocalDate.ofInstant(Instant.ofEpochSecond(first.created()), ZoneOffset.UTC);
    return Optional.of(
        Proposal.of("always_failing", workflow, scope)
            .saying(
                "Fix or switch off "
                    + scope.show(jobs)
                    + ", which "
                    + (jobs.size() == 1 ? "fails" : "fail")
                    + " on every schedule",
                (jobs.size() == 1 ? "It has" : "They have")
                    + " failed in the last "
                    + count(red.stream().map(PastJob::run).distinct().count(), "scheduled run")
                    + ", from "
                    + since
                    + (first == workflow.runs().get(0) ? ", where the history begins." : " on."))
            .naming(jobs)
            .inSteps(RedShare.failingStep(red).map(Map.Entry::getKey).stream())
            .sparing(red));
  }

  /**
   * A leg's scheduled jobs since it last passed, if those are many and still go on. GitHub cancels
   * a job at its timeout, so that counts where no other job had failed.
   */
  static List<PastJob> streak(JobSeries series, AuditScope scope) {
    List<PastJob> scheduled =
        series.jobs().stream().filter(job -> job.run().isOn("schedule")).toList();
    long passed =
        scheduled.stream()
            .filter(job -> job.succeeded() || job.run().passed())
            .mapToLong(job -> job.run().created())
            .max()
            .orElse(Long.MIN_VALUE);
    List<PastJob> red =
        scheduled.stream()
            .filter(
                job ->
                    job.run().created() > passed
                        && job.ran()
                        && (job.failedFirst() || job.run().failures().isEmpty()))
            .toList();
    long[] runs =
        red.stream().map(PastJob::run).distinct().mapToLong(PastRun::created).sorted().toArray();
    if (runs.length < FEWEST_RUNS) {
      return List.of();
    }
    long last = runs[runs.length - 1];
    // One that has missed three runs, while its repository went on, has been switched off.
    long pause = Math.max(Duration.ofDays(3).toSeconds(), 3 * (last - runs[0]) / (runs.length - 1));
    return last - runs[0] >= SHORTEST.toSeconds()
            && scope
                .workflows()
                .filter(other -> other.repository().equals(series.workflow().repository()))
                .allMatch(
                    other -> other.runs().get(other.runs().size() - 1).created() <= last + pause)
        ? red
        : List.of();
  }
}
