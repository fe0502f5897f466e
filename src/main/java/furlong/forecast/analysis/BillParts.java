package furlong.forecast.analysis;

import static java.util.Objects.requireNonNull;

import furlong.history.analysis.Costs;
import furlong.history.analysis.History;
import furlong.history.analysis.JobSeries;
import furlong.history.analysis.PastJob;
import furlong.history.analysis.PastWorkflow;
import furlong.history.analysis.Spend;
import furlong.model.Measurement;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Today's bill, broken down. The parts are before a plan's free minutes, and the dearest is first.
 */
public record BillParts(By by, List<Part> parts) {
  /** What tells the parts apart. */
  public enum By {
    WORKFLOW,
    JOB,
    RUNNER,
    EVENT,
    BRANCH;

    public String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * The jobs that share a name.
   *
   * @param runs how many were imported
   * @param share of the month's list value, unless there is none
   */
  public record Part(String name, long runs, Costs costs, @Nullable Double share) {}

  public static BillParts of(History history, By by) {
    boolean several = history.repositories().size() > 1;
    Map<JobSeries, String> names = new HashMap<>();
    Map<String, List<PastJob>> groups =
        history
            .jobs()
            .collect(
                Collectors.groupingBy(
                    job ->
                        switch (by) {
                          case WORKFLOW ->
                              names.computeIfAbsent(
                                  job.series(), series -> name(series.workflow(), several));
                          case JOB ->
                              names.computeIfAbsent(
                                  job.series(),
                                  series ->
                                      name(series.workflow(), several) + " / " + series.name());
                          case RUNNER ->
                              names.computeIfAbsent(
                                  job.series(), series -> Forecast.runnerOf(series.current()));
                          case EVENT -> orUnknown(job.run().event());
                          case BRANCH -> orUnknown(job.run().head());
                        }));
    Map<String, Costs> costs = new TreeMap<>();
    groups.forEach((name, jobs) -> costs.put(name, Costs.of(jobs.stream())));
    double whole =
        costs.values().stream().mapToDouble(each -> each.month().listValue().doubleValue()).sum();
    return new BillParts(
        by,
        costs.entrySet().stream()
            .map(
                each -> {
                  Spend month = each.getValue().month();
                  Double share =
                      whole == 0 || month.isUnpriced()
                          ? null
                          : Double.valueOf(month.listValue().doubleValue() / whole);
                  return new Part(
                      each.getKey(),
                      requireNonNull(groups.get(each.getKey())).size(),
                      each.getValue(),
                      share);
                })
            .sorted(Comparator.comparing(part -> part.costs().month(), Spend.DEAREST_FIRST))
            .toList());
  }

  public static String name(PastWorkflow workflow, boolean withRepository) {
    return (withRepository ? workflow.repository() + ": " : "") + orUnknown(workflow.name());
  }

  private static String orUnknown(@Nullable String name) {
    return name == null || name.isEmpty() ? Measurement.UNKNOWN : name;
  }
}
