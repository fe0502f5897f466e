package furlong.history.analysis;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import furlong.workflow.Job;
import furlong.workflow.JobName;
import furlong.workflow.Leg;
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
 * All that one job of a workflow file ran as: each leg of its matrix, on each runner, for each
 * caller. An edit to that job changes them all.
 */
public record JobFamily(String name, List<JobSeries> series) {
  private static final Pattern NUMBER = Pattern.compile("\\d++(?:\\.\\d++)*+|\\*");

  /**
   * Without a checkout, a matrix's legs are known by names that differ only in their numbers, or in
   * the values in brackets after them.
   */
  static List<JobFamily> of(Stream<JobSeries> jobs, BinaryOperator<String> alias) {
    return jobs.collect(groupingBy(JobFamily::key, LinkedHashMap::new, toList())).values().stream()
        .map(series -> new JobFamily(alias.apply("job", name(series)), series))
        .toList();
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
                    leg.job().file().path(),
                    leg.job().id(),
                    leg.job().yaml().has("uses") ? calledName(series) : ""))
        .orElseGet(
            () -> List.of(series.workflow(), withoutNumbers(JobName.withoutValues(series.name()))));
  }

  private static String name(List<JobSeries> series) {
    List<String> names = series.stream().map(JobSeries::name).distinct().toList();
    List<String> bare = names.stream().map(JobName::withoutValues).distinct().toList();
    if (names.size() == 1) {
      return names.get(0);
    }
    return bare.stream().map(JobFamily::withoutNumbers).distinct().count() == 1
        ? common(bare)
        : series.get(0).definition().orElseThrow().job().id();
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
