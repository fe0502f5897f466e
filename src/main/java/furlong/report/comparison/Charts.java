package furlong.report.comparison;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import furlong.analysis.comparison.ArmSummary;
import furlong.analysis.comparison.CellResult;
import furlong.analysis.comparison.Comparison;
import furlong.analysis.comparison.Finding;
import furlong.analysis.comparison.Overview;
import furlong.analysis.comparison.Standing;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.report.Axis;
import furlong.report.Block;
import furlong.report.Chart;
import furlong.report.Chart.Lane;
import furlong.report.Chart.Mark;
import furlong.report.Units;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The charts of a comparison. */
final class Charts {
  /** With more arms than this, names beside the dots would cover each other. */
  private static final int MOST_NAMED = 6;

  private static final int MOST_DOTS = 4000;

  private final Wording words;

  Charts(Wording words) {
    this.words = words;
  }

  /** One plot for each currency; without any price, the times alone. */
  List<Block> timeAgainstCost(Overview overview) {
    List<Standing> timed = overview.arms().stream().filter(arm -> arm.seconds() != null).toList();
    Map<String, List<Standing>> byCurrency =
        timed.stream()
            .filter(arm -> arm.currency() != null)
            .collect(
                Collectors.groupingBy(
                    arm -> requireNonNull(arm.currency()), TreeMap::new, Collectors.toList()));
    List<Block> blocks = new ArrayList<>();
    byCurrency.forEach((currency, arms) -> blocks.add(scatter(overview, currency, arms)));
    List<Standing> unpriced = timed.stream().filter(arm -> arm.currency() == null).toList();
    if (!unpriced.isEmpty()) {
      List<Lane> lanes = new ArrayList<>();
      for (Standing arm : unpriced) {
        String time = Units.seconds(seconds(arm));
        lanes.add(
            new Lane(
                Wording.name(arm.arm()),
                time + failed(arm),
                null,
                List.of(new Chart.Bar(0, seconds(arm), 0, time))));
      }
      String caption =
          "These arms have no known price, so only their time shows" + words.in(overview) + ".";
      blocks.add(new Chart(caption, timeAxis(unpriced, false), lanes, List.of()));
    }
    List<String> untimed =
        overview.arms().stream().filter(arm -> arm.seconds() == null).map(Standing::arm).toList();
    if (!untimed.isEmpty()) {
      blocks.add(
          new Block.Paragraph("No comparable time to draw for " + Wording.list(untimed) + "."));
    }
    return blocks;
  }

  Optional<Chart> ratios(List<CellResult> cells, boolean onCost, boolean onMemory) {
    List<Lane> lanes = new ArrayList<>();
    double most = 1;
    for (CellResult cell : cells) {
      List<Comparison> comparisons = onCost ? cell.costs() : cell.times();
      if (cells.size() > 1 && !comparisons.isEmpty()) {
        lanes.add(Lane.heading(words.cell(cell.name())));
      }
      for (Comparison each : comparisons) {
        ArmSummary arm =
            cell.arms().stream()
                .filter(it -> it.arm().equals(each.arm()))
                .findFirst()
                .orElseThrow();
        lanes.add(ratio(each, failed(arm.passed(), arm.attempts())));
        for (Double end : Arrays.asList(each.ratio(), each.low(), each.high())) {
          most = end == null ? most : Math.max(most, Math.max(end, 1 / end));
        }
      }
    }
    String baselines = Wording.list(cells.stream().map(CellResult::baseline).distinct().toList());
    String caption =
        (onCost ? "Cost" : onMemory ? "Memory" : "Time")
            + " over that of "
            + baselines
            + ", with the 95% interval. Left of 1 is "
            + Wording.comparative(onCost, onMemory, true)
            + "; an interval that crosses 1 shows no difference.";
    return lanes.stream().allMatch(lane -> lane.marks().size() <= 1)
        ? Optional.empty()
        : Optional.of(new Chart(caption, Axis.ratios("ratio, log scale", most), lanes, List.of()));
  }

  /** Queueing lies left of zero, so that every arm's work starts on one line. */
  Optional<Chart> phases(Overview overview) {
    List<Standing> arms = overview.arms().stream().filter(arm -> !arm.phases().isEmpty()).toList();
    List<Measure> phases =
        arms.stream().flatMap(arm -> arm.phases().keySet().stream()).distinct().sorted().toList();
    List<Lane> lanes = new ArrayList<>();
    double longestQueue = 0;
    double longestWork = 0;
    for (Standing arm : arms) {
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

  Chart attempts(List<CellResult> cells) {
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
          new Lane(words.cell(cell.name()), "", Axis.seconds(cell.metric().key(), slowest), dots));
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

  private Chart scatter(Overview overview, String currency, List<Standing> arms) {
    boolean crowded = arms.size() > MOST_NAMED;
    List<Mark> marks = new ArrayList<>();
    List<String> legend = new ArrayList<>();
    for (Standing arm : arms) {
      BigDecimal cost = requireNonNull(arm.cost());
      int series = legend.size();
      String star = arm.unbeaten() ? "★ " : "";
      String key = (char) ('A' + series % 26) + (series < 26 ? "" : String.valueOf(series / 26));
      String title =
          star
              + Wording.name(arm.arm())
              + ": "
              + Units.seconds(seconds(arm))
              + ", "
              + Units.money(cost, currency)
              + failed(arm);
      marks.add(new Chart.Dot(seconds(arm), cost.doubleValue(), series, false, title, null));
      marks.add(
          new Chart.Label(seconds(arm), cost.doubleValue(), star + (crowded ? key : arm.arm())));
      legend.add((crowded ? key + " " : "") + title);
    }
    DoubleSummaryStatistics costs =
        arms.stream()
            .mapToDouble(arm -> requireNonNull(arm.cost()).doubleValue())
            .summaryStatistics();
    Axis money =
        Axis.around(
            "cost of an attempt",
            crowded ? costs.getMin() * 0.95 : 0,
            costs.getMax() * 1.05,
            at -> Units.money(BigDecimal.valueOf(at), currency));
    String caption =
        "Lower and further left is better"
            + words.in(overview)
            + ". A ★ marks an arm that nothing beats on both time and cost, as measured.";
    return new Chart(
        caption, timeAxis(arms, crowded), List.of(new Lane("", "", money, marks)), legend);
  }

  /** Axes start at 0, which shows how large a difference is, unless the dots need the room. */
  private static Axis timeAxis(List<Standing> arms, boolean crowded) {
    DoubleSummaryStatistics times = arms.stream().mapToDouble(Charts::seconds).summaryStatistics();
    return Axis.seconds(
        "typical time" + averaged(arms), crowded ? times.getMin() * 0.95 : 0, times.getMax());
  }

  private static String averaged(List<Standing> arms) {
    int cells = arms.stream().mapToInt(Standing::cells).max().orElse(0);
    return cells > 1 ? ", averaged over " + Units.count(cells, "cell") : "";
  }

  private static String failed(Standing arm) {
    return failed(arm.passed(), arm.attempts());
  }

  private static String failed(int passed, int attempts) {
    return passed == attempts ? "" : ", " + passed + "/" + attempts + " passed";
  }

  private static double seconds(Standing arm) {
    return requireNonNull(arm.seconds());
  }
}
