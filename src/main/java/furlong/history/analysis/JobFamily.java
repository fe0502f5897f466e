package furlong.history.analysis;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import furlong.workflow.WorkflowOutline;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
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
  public static List<JobFamily> of(History history) {
    return of(history.series());
  }

  public static List<JobFamily> of(Stream<JobSeries> jobs) {
    return jobs.collect(groupingBy(JobFamily::key, LinkedHashMap::new, toList())).values().stream()
        .map(series -> new JobFamily(name(series), series))
        .toList();
  }

  /** The first, if several call it. */
  public PastWorkflow workflow() {
    return series.get(0).workflow();
  }

  public Optional<WorkflowOutline.Job> definition() {
    return series.get(0).definition();
  }

  public Stream<PastJob> jobs() {
    return series.stream().flatMap(each -> each.jobs().stream());
  }

  private static List<Object> key(JobSeries series) {
    return series
        .definition()
        .map(job -> List.<Object>of(job.path(), job.id()))
        .orElseGet(() -> List.of(series.workflow(), withoutNumbers(withoutValues(series.name()))));
  }

  private static String name(List<JobSeries> series) {
    List<String> names = series.stream().map(JobSeries::name).distinct().toList();
    List<String> bare = names.stream().map(JobFamily::withoutValues).distinct().toList();
    if (names.size() == 1) {
      return names.get(0);
    }
    return bare.stream().map(JobFamily::withoutNumbers).distinct().count() == 1
        ? common(bare)
        : series.get(0).definition().orElseThrow().id();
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

  private static String withoutValues(String name) {
    int values = name.indexOf(" (");
    boolean leg = values > 0 && (name.endsWith(")") || name.endsWith("..."));
    return leg && !name.contains(") / ") ? name.substring(0, values) : name;
  }
}
