package furlong.trend;

import furlong.output.Axis;
import furlong.output.Chart;
import furlong.output.Units;
import furlong.trend.analysis.Trends;
import furlong.trend.analysis.Trends.Change;
import furlong.trend.analysis.Trends.Run;
import furlong.trend.analysis.Trends.Series;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Series drawn as sparklines and as a chart. */
final class TrendPictures {
  private static final String BARS = "▁▂▃▄▅▆▇█";
  private static final int MOST_LANES = 24;
  private static final int MOST_MARKS = 200;

  /** A sparkline spans at least this share of its top, so that a steady series looks flat. */
  private static final double LEAST_SPAN = 0.25;

  private TrendPictures() {}

  static String sparkline(List<Long> outline) {
    if (outline.isEmpty()) {
      return "";
    }
    double low = Collections.min(outline).doubleValue();
    double high = Collections.max(outline).doubleValue();
    double span = Math.max(high - low, high * LEAST_SPAN);
    StringBuilder line = new StringBuilder();
    outline.forEach(
        ms -> line.append(BARS.charAt((int) Math.round((ms - low) / span * (BARS.length() - 1)))));
    return line.toString();
  }

  static Optional<Chart> chart(Trends trends, SeriesNames names) {
    List<Series> drawn =
        trends.series().stream().filter(series -> series.runs() > 0).limit(MOST_LANES).toList();
    List<Instant> ends =
        drawn.stream()
            .flatMap(series -> series.levels().stream())
            .flatMap(level -> Stream.of(level.first().at(), level.last().at()))
            .sorted()
            .toList();
    if (ends.isEmpty()) {
      return Optional.empty();
    }
    String caption =
        "Each dot is a successful run; a line is the median between two changes, and a dashed rule is a change."
            + (drawn.stream().anyMatch(series -> series.sample().size() < series.runs())
                ? " Long series show evenly spaced runs."
                : "")
            + (trends.series().size() > MOST_LANES
                ? " The first " + MOST_LANES + " series are drawn."
                : "");
    return Optional.of(
        new Chart(
            caption,
            Axis.period(ends.get(0), ends.get(ends.size() - 1)),
            drawn.stream().map(series -> lane(names.of(series), series)).toList(),
            List.of("Run", "Level")));
  }

  /**
   * The axis ends at three times the highest level, so that one stall does not flatten the rest.
   */
  private static Chart.Lane lane(String name, Series series) {
    List<Chart.Mark> marks = new ArrayList<>();
    for (Run run : series.sample()) {
      marks.add(
          new Chart.Dot(
              x(run),
              run.ms() / 1000.0,
              0,
              false,
              Units.moment(run.at())
                  + " "
                  + TrendReport.abbreviated(run.commit())
                  + ": "
                  + Units.seconds(run.ms() / 1000.0),
              null));
    }
    series.levels().stream()
        .limit(MOST_MARKS)
        .forEach(
            level ->
                marks.add(
                    new Chart.Line(
                        x(level.first()),
                        level.medianMs() / 1000.0,
                        x(level.last()),
                        level.medianMs() / 1000.0,
                        1)));
    series.changes().stream()
        .limit(MOST_MARKS)
        .forEach(change -> marks.add(new Chart.Rule(x(change.after()), TrendReport.size(change))));
    long level = series.levels().stream().mapToLong(Trends.Level::medianMs).max().orElseThrow();
    long top =
        Math.max(
            level,
            Math.min(3 * level, series.sample().stream().mapToLong(Run::ms).max().orElseThrow()));
    List<Change> changes = series.changes();
    return new Chart.Lane(
        name,
        changes.isEmpty()
            ? ""
            : series.slowdown().isPresent() || changes.size() == 1
                ? TrendReport.size(series.slowdown().orElse(changes.get(0)))
                : changes.size() + " changes",
        Axis.seconds("Time", top / 1000.0),
        marks);
  }

  private static double x(Run run) {
    return (double) run.at().getEpochSecond();
  }
}
