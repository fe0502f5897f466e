package furlong.history.analysis;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import furlong.workflow.Job;
import furlong.workflow.JobName;
import furlong.workflow.Leg;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * All that one job of a workflow ran as: each leg of its matrix and of its callers', on each
 * runner. A job of a called workflow is a family for each job that calls it.
 */
public record JobFamily(String name, List<JobSeries> series) {
  private static final Pattern NUMBER = Pattern.compile("\\d++(?:\\.\\d++)*+|\\*");

  /**
   * Without a checkout, a matrix's legs are known by names that differ only in the values in
   * brackets, or else in their numbers.
   */
  static List<JobFamily> of(Stream<JobSeries> jobs, BinaryOperator<String> alias) {
    return jobs.collect(groupingBy(JobFamily::key, LinkedHashMap::new, toList())).values().stream()
        .map(series -> new JobFamily(alias.apply("job", name(series)), series))
        .toList();
  }

  /** One leg alone. */
  public static JobFamily of(JobSeries leg) {
    return new JobFamily(leg.name(), List.of(leg));
  }

  /**
   * The same jobs, with one family for all the callers of a job, since an edit to it changes them
   * all.
   */
  static List<JobFamily> byEntry(List<JobFamily> families, BinaryOperator<String> alias) {
    return families.stream()
        .collect(
            groupingBy(
                family ->
                    family
                        .definition()
                        .filter(leg -> !leg.job().yaml().has("uses"))
                        .<Object>map(leg -> List.of(leg.job().file().path(), leg.job().id()))
                        .orElse(family),
                LinkedHashMap::new,
                toList()))
        .values()
        .stream()
        .map(
            same ->
                same.size() == 1
                    ? same.get(0)
                    : new JobFamily(
                        alias.apply("job", same.get(0).definition().orElseThrow().job().id()),
                        same.stream().flatMap(family -> family.series.stream()).toList()))
        .toList();
  }

  /** The mean time of its runs that succeeded; 0 if none did. */
  public double meanSuccessSeconds() {
    return jobs().filter(PastJob::succeeded).mapToInt(PastJob::seconds).average().orElse(0);
  }

  /** The first, if several call it. */
  public PastWorkflow workflow() {
    return series.get(0).workflow();
  }

  /** One of its legs in the checkout's files. */
  public Optional<Leg> definition() {
    return series.get(0).definition();
  }

  /**
   * The entries that an edit must change: its one in the checkout, or one for each inferred leg.
   */
  public List<Job> entries() {
    Set<List<String>> seen = new HashSet<>();
    return series.stream()
        .flatMap(each -> each.leg().stream())
        .map(Leg::job)
        .filter(job -> seen.add(List.of(job.file().path(), job.id())))
        .toList();
  }

  public Stream<PastJob> jobs() {
    return series.stream().flatMap(each -> each.jobs().stream());
  }

  private static List<Object> key(JobSeries series) {
    return series
        .definition()
        .map(
            leg ->
                List.<Object>of(
                    series.workflow(),
                    leg.job().path(),
                    leg.job().yaml().has("uses") ? calledName(series) : ""))
        .orElseGet(
            () ->
                List.of(
                    series.workflow(),
                    parts(series.name()).stream().map(JobFamily::shape).toList()));
  }

  /** The names of a job's callers, and then its own. */
  private static List<String> parts(String name) {
    return List.of(name.split(JobName.CALLS, -1));
  }

  private static String shape(String part) {
    String bare = JobName.withoutValues(part);
    return bare.equals(part) ? withoutNumbers(part) : bare;
  }

  /** What its legs' names have in common, caller by caller. */
  private static String name(List<JobSeries> series) {
    List<List<String>> names =
        series.stream().map(JobSeries::name).distinct().map(JobFamily::parts).toList();
    if (names.size() == 1) {
      return series.get(0).name();
    }
    List<String> shared = new ArrayList<>();
    for (int i = 0; i < names.stream().mapToInt(List::size).min().orElseThrow(); i++) {
      int at = i;
      List<String> bare =
          names.stream().map(name -> JobName.withoutValues(name.get(at))).distinct().toList();
      if (bare.stream().map(JobFamily::withoutNumbers).distinct().count() == 1) {
        shared.add(common(bare));
      }
    }
    return shared.isEmpty()
        ? series.get(0).definition().orElseThrow().job().path()
        : String.join(JobName.CALLS, shared);
  }

  private static String withoutNumbers(String name) {
    return NUMBER.matcher(name).replaceAll("*");
  }

  /** Names that differ only in their numbers, with a star for each number that does. */
  private static String common(List<String> names) {
    List<List<String>> numbers =
        names.stream()
            .map(name -> NUMBER.matcher(name).results().map(MatchResult::group).toList())
            .toList();
    int[] place = {0};
    return NUMBER
        .matcher(names.get(0))
        .replaceAll(
            number -> {
              int at = place[0]++;
              return numbers.stream().allMatch(each -> each.get(at).equals(number.group()))
                  ? number.group()
                  : "*";
            });
  }

  /** A workflow that is not at hand has its jobs told apart by their names alone. */
  private static String calledName(JobSeries series) {
    String name = series.name();
    return withoutNumbers(
        JobName.withoutValues(name.substring(name.lastIndexOf(JobName.CALLS) + 1)));
  }
}
