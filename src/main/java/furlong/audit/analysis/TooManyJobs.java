package furlong.audit.analysis;

import static furlong.audit.analysis.AuditScope.about;
import static furlong.output.Units.count;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import furlong.history.analysis.JobFamily;
import furlong.history.analysis.PastJob;
import furlong.replay.Assumption;
import furlong.replay.Loss;
import furlong.workflow.Edit;
import furlong.workflow.JobRole;
import furlong.workflow.yaml.Yaml;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Shards or small jobs pay about as much for their set-up and rounding as for their work. */
final class TooManyJobs implements ActionFinder {
  /** Two small jobs are often apart on purpose. */
  private static final int FEWEST_JOBS = 3;

  /**
   * Shards are merged until their work is this many times their set-up, but never to fewer than
   * half.
   */
  private static final double WORK_OVER_SET_UP = 2;

  @Override
  public Stream<Proposal> find(AuditScope scope) {
    return Stream.concat(
        scope
            .jobs()
            .flatMap(
                family ->
                    Shards.of(family).flatMap(shards -> ofShards(family, shards, scope)).stream()),
        scope
            .workflows()
            .flatMap(
                workflow ->
                    scope
                        .jobsOf(workflow)
                        .filter(TooManyJobs::isSmall)
                        .collect(groupingBy(TooManyJobs::place, LinkedHashMap::new, toList()))
                        .values()
                        .stream())
            .filter(jobs -> jobs.size() >= FEWEST_JOBS)
            .map(jobs -> ofJobs(jobs, scope)));
  }

  private static Optional<Proposal> ofShards(JobFamily family, Shards shards, AuditScope scope) {
    double overhead = overhead(family);
    double work = work(family);
    int count =
        (int)
            Math.max(
                Math.ceil(shards.count() / 2.0),
                Math.ceil(shards.count() * work / Math.max(1, WORK_OVER_SET_UP * overhead)));
    if (count >= shards.count() || work == 0) {
      return Optional.empty();
    }
    List<Edit> edits = shards.resized(count).toList();
    List<String> merged = shards.values().subList(count, shards.count());
    Assumption fewer =
        (job, end) ->
            job.past()
                    .series()
                    .leg()
                    .filter(leg -> merged.contains(leg.values().path(shards.axis()).asText()))
                    .isPresent()
                ? job.dropped()
                : job.less(job.workSeconds() * (1 - (double) shards.count() / count));
    return Optional.of(
        Proposal.ofJob("too_many_jobs", family.workflow(), family.name(), scope)
            .saying(
                "Run "
                    + scope.show(family)
                    + " in "
                    + count(count, "shard")
                    + ", and not "
                    + shards.count(),
                "Each pays "
                    + about(overhead)
                    + " of set-up and rounding for "
                    + about(work)
                    + " of work.")
            .editing(edits.stream())
            .assuming(edits.isEmpty() ? family.series().stream() : Stream.empty(), fewer)
            .givingUp(Loss.Kind.CHECK_GONE)
            .restingOn(ActionBasis.NEEDS_RACE)
            .settledByItsPatch()
            .detail("parts", count));
  }

  private static Proposal ofJobs(List<JobFamily> jobs, AuditScope scope) {
    JobFamily first = jobs.get(0);
    double added = jobs.stream().skip(1).mapToDouble(TooManyJobs::work).sum();
    return Proposal.ofJob("too_many_jobs", first.workflow(), first.name(), scope)
        .saying(
            "Merge " + scope.show(jobs) + " into one",
            "Together they pay "
                + about(jobs.stream().mapToDouble(TooManyJobs::overhead).sum())
                + " of set-up and rounding for "
                + about(work(first) + added)
                + " of work.")
        .naming(jobs)
        .assuming(
            jobs.stream().skip(1).flatMap(family -> family.series().stream()),
            (job, end) -> job.dropped())
        .assuming(first.series().stream(), (job, end) -> job.less(-added))
        .restingOn(ActionBasis.NEEDS_RACE)
        .settledByItsPatch();
  }

  private static boolean isSmall(JobFamily family) {
    return family.series().size() == 1
        && family.meanSuccessSeconds() > 0
        && overhead(family) >= work(family)
        && family
            .definition()
            .filter(leg -> leg.role() == JobRole.PLUMBING || leg.publishes().isPresent())
            .isEmpty();
  }

  /**
   * Jobs can be one only if they start at the same point, under the same condition, on the same
   * machine.
   */
  private static List<Object> place(JobFamily family) {
    Yaml job = family.entries().get(0).yaml();
    return List.of(
        family.series().get(0).today(),
        Set.copyOf(job.get("needs").texts()),
        job.get("if").text(),
        job.get("container").content());
  }

  private static double work(JobFamily family) {
    return family
        .jobs()
        .filter(PastJob::succeeded)
        .mapToInt(job -> job.seconds() - job.setUpSeconds())
        .average()
        .orElse(0);
  }

  private static double overhead(JobFamily family) {
    return family
        .jobs()
        .filter(PastJob::succeeded)
        .mapToDouble(job -> job.setUpSeconds() + job.series().today().roundingOf(job.seconds()))
        .average()
        .orElse(0);
  }
}
