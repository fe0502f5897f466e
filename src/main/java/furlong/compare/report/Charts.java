package furlong.compare.report;

import static java.util.Objects.requireNonNullElse;

import furlong.compare.analysis.ArmAverages;
import furlong.compare.analysis.ArmSummary;
import furlong.compare.analysis.CellResult;
import furlong.compare.analysis.Comparison;
import furlong.compare.analysis.Finding;
import furlong.compare.analysis.Overview;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.output.Axis;
import furlong.output.Chart;
import furlong.output.Chart.Lane;
import furlong.output.Chart.Mark;
import furlong.output.Units;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The charts of a comparison. */
final class Charts {
  private static final int MOST_DOTS = 4000;

  private final Wording words;

  Charts(Wording words) {
    this.words = words;
  }

  Optional<Chart> ratios(List<Overview> overviews, List<CellResult> cells, boolean onCost) {
    List<Lane> lanes = new ArrayList<>();
    List<Comparison> drawn = new ArrayList<>();
    for (Overview overview : overviews) {
      List<Comparison> comparisons = onCost ? overview.costs() : overview.times();
      if (overview.cells().size() > 1 && !comparisons.isEmpty()) {
        lanes.add(Lane.heading("All cells" + words.in(overview)));
        comparisons.forEach(each -> lanes.add(ratio(each, failed(overview.arm(each.arm())))));
        drawn.addAll(comparisons);
      }
    }
    for (CellResult cell : cells) {
      List<Comparison> comparisons = cell.comparisons(onCost);
      if (cells.size() > 1 && !comparisons.isEmpty()) {
        lanes.add(Lane.heading(words.cell(cell.name())));
      }
      for (Comparison each : comparisons) {
        ArmSummary arm = cell.arm(each.arm()).orElseThrow();
        lanes.add(ratio(each, failed(arm.passed(), arm.attempts())));
      }
      drawn.addAll(comparisons);
    }
    double most = 1;
    for (Comparison each : drawn) {
      for (Double end : Arrays.asList(each.ratio(), each.low(), each.high())) {
        most = end == null ? most : Math.max(most, Math.max(end, 1 / end));
      }
    }
    String baselines = Wording.list(cells.stream().map(CellResult::baseline).distinct().toList());
    String metric = onCost ? "cost" : cells.get(0).judged().key();
    boolean moreIsBetter = !onCost && cells.get(0).judged().moreIsBetter();
    String caption =
        Wording.subject(metric)
            + " over that of "
            + baselines
            + ", with the 95% interval. Left of 1 is "
            + Wording.comparative(metric, !moreIsBetter)
            + "; an interval that crosses 1 shows no difference.";
    return lanes.stream().allMatch(lane -> lane.marks().size() <= 1)
        ? Optional.empty()
        : Optional.of(new Chart(caption, Axis.ratios("ratio, log scale", most), lanes, List.of()));
  }

  /**
   * Each arm's phases as a stacked bar. Queueing lies left of zero, so that every arm's work starts
   * on one line.
   */
  Optional<Chart> phases(Overview overview) {
    List<ArmAverages> arms =
        overview.arms().stream().filter(arm -> !arm.phases().isEmpty()).toList();
    List<Measure> phases =
        arms.stream().flatMap(arm -> arm.phases().keySet().stream()).distinct().sorted().toList();
    List<Lane> lanes = new ArrayList<>();
    double longestQueue = 0;
    double longestWork = 0;
    for (ArmAverages arm : arms) {
      Double queue = arm.phases().get(Measure.QUEUE);
      double end = queue == null ? 0 : -queue;
      longestQueue = Math.max(longestQueue, -end);
      List<Mark> marks = new ArrayList<>();
      for (Map.Entry<Measure, Double> phase : arm.phases().entrySet()) {
        String title = phase.getKey().key() + ": " + Units.seconds(phase.getValue());
        marks.add(
            new Chart.Bar(end, end + phase.getValue(), phases.indexOf(phase.getKey()), title));
        end += phase.getValue();
      }
      longestWork = Math.max(longestWork, end);
      if (queue != null) {
        marks.add(new Chart.Rule(0, "work begins"));
      }
      String figure =
          (queue == null ? "" : Units.seconds(queue) + " queued, ")
              + Units.seconds(end)
              + " of work";
      lanes.add(new Lane(Wording.name(arm.arm()), figure + failed(arm), null, marks));
    }
    Axis both = Axis.seconds("time", longestQueue + longestWork);
    Axis axis =
        new Axis(
            "time",
            -longestQueue,
            Math.max(longestWork, both.ticks().get(1).value()),
            false,
            both.ticks());
    String caption =
        "Median phases"
            + averaged(arms)
            + words.in(overview)
            + "."
            + (phases.contains(Measure.QUEUE)
                ? " Queueing is left of the dashed line, and work right of it."
                : "");
    return lanes.isEmpty()
        ? Optional.empty()
        : Optional.of(new Chart(caption, axis, lanes, phases.stream().map(Measure::key).toList()));
  }

  Chart attempts(List<CellResult> shown) {
    List<CellResult> cells = shown.stream().filter(cell -> !cell.attempts().isEmpty()).toList();
    List<String> arms =
        cells.stream()
            .flatMap(cell -> cell.arms().stream())
            .map(ArmSummary::arm)
            .distinct()
            .toList();
    int all = cells.stream().mapToInt(cell -> cell.attempts().size()).sum();
    int longest = cells.stream().mapToInt(cell -> cell.attempts().size()).max().orElse(1);
    List<Lane> lanes = new ArrayList<>();
    for (CellResult cell : cells) {
      List<CellResult.Timed> attempts = cell.attempts();
      int share = (int) Math.max(1, (long) MOST_DOTS * attempts.size() / all);
      List<Mark> dots = new ArrayList<>();
      double slowest = 0;
      for (int index :
          Chart.thinned(attempts.size(), share, i -> !attempts.get(i).run().succeeded())) {
        Chart.Dot dot = dot(index + 1, attempts.get(index), arms);
        slowest = Math.max(slowest, dot.y());
        dots.add(dot);
      }
      lanes.add(
          new Lane(words.workload(cell), "", Axis.seconds(cell.metric().key(), slowest), dots));
    }
    int drawn = lanes.stream().mapToInt(lane -> lane.marks().size()).sum();
    String caption =
        "Attempts in the order in which they ran. A cross did not pass, and lies at 0 if it has no time."
            + (drawn < all
                ? " Summarised: "
                    + Units.count(drawn)
                    + " of "
                    + Units.count(all)
                    + " attempts are drawn, evenly spread, failures first."
                : "");
    Axis order = Axis.between("attempt", 1, longest, at -> Units.count((long) at));
    return new Chart(caption, order, lanes, arms.stream().map(Wording::name).toList());
  }

  private static Chart.Dot dot(int position, CellResult.Timed attempt, List<String> arms) {
    Measurement run = attempt.run();
    String title =
        Wording.name(run.arm())
            + (run.repeat() > 0 ? ", round " + run.repeat() : "")
            + ": "
            + Wording.outcome(run.outcome())
            + (attempt.seconds() == null ? ", no time" : " in " + Units.seconds(attempt.seconds()));
    return new Chart.Dot(
        position,
        requireNonNullElse(attempt.seconds(), 0.0),
        arms.indexOf(run.arm()),
        !run.succeeded(),
        title,
        run.url());
  }

  private static Lane ratio(Comparison comparison, String failed) {
    List<Mark> marks = new ArrayList<>(List.of(new Chart.Rule(1, "the baseline")));
    String figure = Wording.verdict(comparison);
    if (comparison.ratio() != null) {
      int series =
          switch (comparison.tooSmall() ? Finding.EQUIVALENT : comparison.finding()) {
            case FASTER -> 0;
            case SLOWER -> 1;
            case EQUIVALENT -> 2;
            case UNDECIDED -> 3;
          };
      String interval = Wording.interval(comparison);
      figure +=
          ", "
              + Units.ratio(comparison.ratio())
              + (interval == null
                  ? ""
                  : " (" + interval + (comparison.paired() ? ")" : ", unpaired)"));
      if (comparison.low() != null && comparison.high() != null) {
        marks.add(new Chart.Line(comparison.low(), 0, comparison.high(), 0, series));
      }
      marks.add(new Chart.Dot(comparison.ratio(), 0, series, false, figure, null));
    }
    return new Lane(Wording.name(comparison.arm()), figure + failed, null, marks);
  }

  static String averaged(List<ArmAverages> arms) {
    int cells = arms.stream().mapToInt(ArmAverages::cells).max().orElse(0);
    return cells > 1 ? ", averaged over " + Units.count(cells, "cell") : "";
  }

  static String failed(ArmAverages arm) {
    return failed(arm.passed(), arm.attempts());
  }

  private static String failed(int passed, int attempts) {
    return passed == attempts ? "" : ", " + passed + "/" + attempts + " passed";
  }
}
