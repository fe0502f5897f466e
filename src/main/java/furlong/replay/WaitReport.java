package furlong.replay;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.history.analysis.JobSeries;
import furlong.output.Axis;
import furlong.output.Chart;
import furlong.output.Table;
import furlong.output.TableEntry;
import furlong.output.Units;
import furlong.support.input.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The wait of a history's pushes, as parts of a report. */
public record WaitReport(Waits waits, Wait today) {
  private static final int MOST_ROWS = 5;
  private static final int MOST_IN_JSON = 100;
  private static final int MOST_LANES = 12;
  private static final List<String> LEGEND =
      List.of("Work", "Queue", "Set-up", "Off the critical path");

  /** Empty if the history has no push. */
  public static Optional<WaitReport> of(Waits waits) {
    return waits.today().map(today -> new WaitReport(waits, today));
  }

  public static ObjectNode json(Wait wait) {
    ObjectNode json =
        Json.MAPPER
            .createObjectNode()
            .put("pushes", wait.pushes())
            .put("medianSeconds", Math.round(wait.medianSeconds()))
            .put("p90Seconds", Math.round(wait.p90Seconds()))
            .put("monthlySeconds", Math.round(wait.monthSeconds()));
    Wait.Ends median = wait.medianEnds();
    if (median != null) {
      double margin = wait.monthError().margin();
      json.put("medianSecondsLow", Math.round(median.low()))
          .put("medianSecondsHigh", Math.round(median.high()))
          .put("monthlySecondsLow", Math.round(Math.max(0, wait.monthSeconds() - margin)))
          .put("monthlySecondsHigh", Math.round(wait.monthSeconds() + margin));
    }
    return json;
  }

  /** Today's wait, with its critical path. */
  public ObjectNode json() {
    ObjectNode json =
        json(today)
            .put("of", waits.ofPullRequests() ? "pull_request" : "push")
            .put("requiredOnly", waits.ofRequiredChecks());
    ArrayNode path = json.putArray("criticalPath");
    for (CriticalJob job : waits.criticalJobs().stream().limit(MOST_IN_JSON).toList()) {
      path.addObject()
          .put("workflow", job.series().workflow().name())
          .put("job", job.job().name())
          .put("share", Math.round(job.share() * 10_000) / 10_000.0)
          .put("queueSeconds", Math.round(job.queueSeconds()))
          .put("setupSeconds", Math.round(job.setUpSeconds()))
          .put("workSeconds", Math.round(job.workSeconds()));
    }
    return json;
  }

  public String sentence() {
    String push = waits.ofPullRequests() ? "push to a pull request" : "push";
    String check = waits.ofRequiredChecks() ? "required check" : "check";
    return today.pushes() == 1
        ? "The one "
            + push
            + " waited "
            + time(today.medianSeconds())
            + " for its last "
            + check
            + "."
        : "From a "
            + push
            + " until its last "
            + check
            + " ends, people wait "
            + time(today.medianSeconds())
            + " (median of "
            + Units.count(today.pushes())
            + " pushes"
            + interval(today.medianEnds())
            + "); one in ten waits over "
            + time(today.p90Seconds())
            + ".";
  }

  private static String interval(Wait.@Nullable Ends ends) {
    return ends == null
        ? ""
        : ", which the sample puts from " + time(ends.low()) + " to " + time(ends.high());
  }

  public Table criticalPath() {
    return Table.of(waits.criticalJobs().stream().limit(MOST_ROWS).toList())
        .text("Job", job -> waits.history().show(job.series().workflow(), job.job().name()))
        .percent("Pushes", CriticalJob::share)
        .number("Queue", CriticalJob::queueSeconds, WaitReport::entry)
        .number(
            "Set-up", job -> job.series().hasSteps() ? job.setUpSeconds() : null, WaitReport::entry)
        .number("Rest of the job", CriticalJob::workSeconds, WaitReport::entry)
        .build("The jobs that decide the wait, with their mean times in those pushes");
  }

  /**
   * The push whose wait is nearest to the median: its critical path, and the jobs that end last.
   */
  public Chart timeline() {
    List<Waits.Entry> typical = waits.typical();
    List<Waits.Entry> critical = typical.stream().filter(Waits.Entry::critical).toList();
    List<Waits.Entry> others =
        typical.stream()
            .filter(entry -> !entry.critical())
            .sorted(Comparator.comparingDouble(Waits.Entry::end).reversed())
            .limit(Math.max(2, MOST_LANES - critical.size()))
            .toList();
    int hidden = typical.size() - critical.size() - others.size();
    List<Chart.Lane> lanes = new ArrayList<>(List.of(Chart.Lane.heading("The critical path")));
    critical.forEach(entry -> lanes.add(lane(entry, true)));
    if (!others.isEmpty()) {
      lanes.add(Chart.Lane.heading("Beside it"));
      others.forEach(entry -> lanes.add(lane(entry, false)));
    }
    return new Chart(
        "A typical push. Only the jobs on its critical path can shorten its wait."
            + (hidden > 0
                ? " Not drawn: " + Units.count(hidden, "job") + " that ended sooner."
                : ""),
        Axis.seconds(
            "Time since the push", typical.stream().mapToDouble(Waits.Entry::end).max().orElse(0)),
        lanes,
        LEGEND);
  }

  /** To the second, as GitHub's times are. */
  public static String time(double seconds) {
    return Units.briefSeconds((double) Math.round(seconds));
  }

  private Chart.Lane lane(Waits.Entry entry, boolean critical) {
    double working = entry.start() + entry.setUpSeconds();
    List<Chart.Mark> marks =
        critical
            ? List.of(
                bar(entry.ready(), entry.start(), 1),
                bar(entry.start(), working, 2),
                bar(working, entry.end(), 0))
            : List.of(bar(entry.ready(), entry.end(), 3));
    return new Chart.Lane(
        name(entry.job().series())
            + (entry.job().attempt() > 1 ? ", re-run" : "")
            + ((waits.ofPullRequests() && entry.job().run().isOn("push")) ? ", on push" : ""),
        time(entry.end() - entry.ready()),
        null,
        marks);
  }

  private static Chart.Bar bar(double from, double to, int series) {
    return new Chart.Bar(from, to, series, LEGEND.get(series) + ": " + time(to - from));
  }

  private static TableEntry entry(double seconds) {
    return TableEntry.number(time(seconds), seconds);
  }

  private String name(JobSeries series) {
    return waits.history().show(series.workflow(), series.name());
  }
}
