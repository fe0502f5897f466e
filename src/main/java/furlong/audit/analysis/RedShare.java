package furlong.audit.analysis;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastRun;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How many of the default branch's runs failed, and which jobs made them.
 *
 * @param causes the most frequent first
 */
public record RedShare(int runs, int failed, List<Cause> causes) {

  /**
   * A leg that turned runs red.
   *
   * @param likelyFlakes those of its failures that lie between two passes
   * @param step the one that failed most often; absent if steps are unknown
   * @param mended whether its failures were one streak, which has ended
   */
  public record Cause(
      JobSeries job,
      List<PastJob> failures,
      long likelyFlakes,
      @Nullable String step,
      boolean mended) {}

  /** Empty without runs. */
  static Optional<RedShare> of(List<PastRun> runs) {
    Set<PastJob> fatal =
        runs.stream()
            .filter(PastRun::failed)
            .flatMap(run -> run.failures().stream())
            .filter(PastJob::failedFirst)
            .collect(toSet());
    Set<JobSeries> failing = fatal.stream().map(job -> job.series().current()).collect(toSet());
    List<Cause> causes =
        runs.stream()
            .sorted(Comparator.comparingLong(PastRun::created))
            .flatMap(run -> run.jobs().stream())
            .filter(
                job ->
                    failing.contains(job.series().current())
                        && (job.succeeded() || fatal.contains(job)))
            .collect(groupingBy(job -> job.series().current(), LinkedHashMap::new, toList()))
            .entrySet()
            .stream()
            .map(each -> cause(each.getKey(), each.getValue()))
            .sorted(Comparator.comparingInt(cause -> -cause.failures().size()))
            .toList();
    return Optional.of(
            new RedShare(runs.size(), (int) runs.stream().filter(PastRun::failed).count(), causes))
        .filter(share -> share.runs > 0);
  }

  public double share() {
    return (double) failed / runs;
  }

  private static Cause cause(JobSeries job, List<PastJob> inOrder) {
    List<PastJob> failures = inOrder.stream().filter(PastJob::failed).toList();
    return new Cause(
        job,
        failures,
        IntStream.range(1, inOrder.size() - 1)
            .filter(
                i ->
                    inOrder.get(i).failed()
                        && inOrder.get(i - 1).succeeded()
                        && inOrder.get(i + 1).succeeded())
            .count(),
        failingStep(failures).map(Map.Entry::getKey).orElse(null),
        inOrder.get(inOrder.size() - 1).succeeded()
            && inOrder.indexOf(failures.get(failures.size() - 1)) - inOrder.indexOf(failures.get(0))
                < failures.size());
  }

  /** The step in which most of some jobs failed, with their number. */
  static Optional<Map.Entry<String, Long>> failingStep(List<PastJob> jobs) {
    return jobs.stream()
        .flatMap(job -> Stream.ofNullable(job.failedStep()))
        .collect(groupingBy(step -> step, TreeMap::new, counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.comparingByValue());
  }
}
