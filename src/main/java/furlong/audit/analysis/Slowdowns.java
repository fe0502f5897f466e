package furlong.audit.analysis;

import static furlong.audit.analysis.AuditScope.about;

import furlong.compare.change.ChangePoints;
import furlong.compare.change.Confirmation;
import furlong.history.analysis.JobFamily;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastRun;
import furlong.history.analysis.PastWorkflow;
import furlong.output.Units;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.statistics.descriptive.Median;

/**
 * A job got slower on the default branch, and has stayed so. It is found as {@code trend} finds it.
 */
final class Slowdowns implements ActionFinder {
  private static final double MARGIN = 0.1;
  private static final double SHORTEST_SECONDS = 30;
  private static final int SHORT_COMMIT = 9;

  /**
   * A job that has not run for this long before its workflow's last run is no longer the same job.
   */
  private static final Duration SILENT = Duration.ofDays(7);

  /** One job's slowdown, which began after one of its runs and by another. */
  private record Slowdown(
      JobSeries series,
      double added,
      String reason,
      Optional<String> step,
      PastJob from,
      PastJob to) {
    double seconds() {
      return added * series.jobs().size();
    }

    boolean coincidesWith(Slowdown other) {
      return from.run().created() < other.to.run().created()
          && other.from.run().created() < to.run().created();
    }
  }

  /** Jobs of a workflow that slowed down at the same commits are taken to have one cause. */
  @Override
  public Stream<Proposal> find(AuditScope scope) {
    List<Proposal> proposals = new ArrayList<>();
    for (PastWorkflow workflow : scope.workflows().toList()) {
      List<Slowdown> left =
          workflow.series().stream()
              .filter(series -> series.leg().isPresent() && series.current() == series)
              .flatMap(series -> find(series, scope).stream())
              .sorted(Comparator.comparingDouble(found -> -found.seconds()))
              .collect(Collectors.toCollection(ArrayList::new));
      while (!left.isEmpty()) {
        List<Slowdown> together = new ArrayList<>(List.of(left.remove(0)));
        left.stream().filter(together.get(0)::coincidesWith).toList().forEach(together::add);
        left.removeAll(together);
        proposals.add(propose(together, scope));
      }
    }
    return proposals.stream();
  }

  private static Optional<Slowdown> find(JobSeries series, AuditScope scope) {
    List<PastJob> jobs = passes(series, scope);
    List<PastRun> runs = series.workflow().runs();
    if (jobs.isEmpty()
        || jobs.get(jobs.size() - 1).created()
            < runs.get(runs.size() - 1).created() - SILENT.toSeconds()) {
      return Optional.empty();
    }
    Confirmation.Point worst = null;
    double most = 1 + MARGIN;
    List<Confirmation.Point> points = changes(jobs);
    double[] lasting = ChangePoints.lasting(points);
    for (int i = points.size() - 1; i >= 0; i--) {
      if (points.get(i).shift().ratio() > 1 && lasting[i] >= most) {
        most = lasting[i];
        worst = points.get(i);
      }
    }
    return worst == null ? Optional.empty() : describe(series, jobs, worst, most);
  }

  /** Whether a job on the default branch is now a fifth shorter than it was at first. */
  static boolean hasSpedUp(JobSeries series, AuditScope scope) {
    return changes(passes(series, scope)).stream()
            .mapToDouble(point -> point.shift().ratio())
            .reduce(1, (one, other) -> one * other)
        <= 1 - 2 * MARGIN;
  }

  private static List<PastJob> passes(JobSeries series, AuditScope scope) {
    return series.jobs().stream()
        .filter(
            job ->
                job.succeeded()
                    && job.seconds() > 0
                    && job.run().isRead()
                    && scope.isOnDefaultBranch(job.run()))
        .sorted(Comparator.comparingLong(job -> job.run().created()))
        .toList();
  }

  private static List<Confirmation.Point> changes(List<PastJob> jobs) {
    return ChangePoints.find(
        jobs.stream().mapToInt(job -> 1000 * Math.min(job.seconds(), 2_000_000)).toArray(),
        jobs.stream().mapToInt(job -> (int) Duration.ofSeconds(job.completed()).toDays()).toArray(),
        MARGIN);
  }

  private static Optional<Slowdown> describe(
      JobSeries series, List<PastJob> jobs, Confirmation.Point point, double ratio) {
    List<PastJob> before = jobs.subList(point.from(), point.at());
    List<PastJob> after = jobs.subList(point.at(), point.to());
    double usual = median(before, PastJob::seconds);
    double added = usual * (ratio - 1);
    ToDoubleFunction<Integer> growth =
        step ->
            median(after, job -> job.secondsIn(new int[] {step}))
                - median(before, job -> job.secondsIn(new int[] {step}));
    Optional<String> step =
        series.workSteps().stream()
            .max(Comparator.comparingDouble(growth))
            .filter(found -> growth.applyAsDouble(found) >= added / 2)
            .map(series::stepName);
    String reason =
        " took "
            + about(usual)
            + " until "
            + LocalDate.ofInstant(Instant.ofEpochSecond(after.get(0).created()), ZoneOffset.UTC)
            + ", and has taken "
            + about(added)
            + " more since"
            + step.map(name -> ", mostly in \"" + name + "\"").orElse("")
            + ". ";
    return Optional.of(
            new Slowdown(
                series,
                added,
                reason,
                step,
                jobs.get(Math.max(0, point.earliest() - 1)),
                jobs.get(Math.min(jobs.size() - 1, point.latest()))))
        .filter(found -> added >= SHORTEST_SECONDS);
  }

  private static Proposal propose(List<Slowdown> together, AuditScope scope) {
    Slowdown first = together.get(0);
    JobSeries series = first.series();
    String from = commit(first.from(), scope);
    String to = commit(first.to(), scope);
    Proposal proposal =
        Proposal.ofJob("slowdown", series.workflow(), series.name(), scope)
            .saying(
                "Undo the slowdown of "
                    + scope.show(series.workflow(), series.name())
                    + (together.size() > 1
                        ? " and " + Units.count(together.size() - 1, "more job")
                        : ""),
                (together.size() > 1 ? "The first" : "It")
                    + first.reason()
                    + (from.equals(to)
                        ? "The commit stayed the same, so suspect the runner or a dependency."
                        : "Look at the commits " + from + ".." + to + ".")
                    + " The bound is for a whole month at the new time.")
            .naming(together.stream().map(each -> JobFamily.of(each.series())).toList())
            .inSteps(together.stream().flatMap(each -> each.step().stream()))
            .restingOn(ActionBasis.NEEDS_RACE)
            .detail("commits", List.of(from, to));
    together.forEach(
        each -> proposal.assuming(Stream.of(each.series()), (job, end) -> job.less(each.added())));
    return proposal;
  }

  private static String commit(PastJob job, AuditScope scope) {
    return scope.show(
        job.run().commit().substring(0, Math.min(SHORT_COMMIT, job.run().commit().length())));
  }

  private static double median(List<PastJob> jobs, ToDoubleFunction<PastJob> figure) {
    return Median.withDefaults().evaluate(jobs.stream().mapToDouble(figure).toArray());
  }
}
