package furlong.compare.report;

import static java.util.Objects.requireNonNull;

import furlong.compare.analysis.Analysis;
import furlong.compare.analysis.ArmAverages;
import furlong.compare.analysis.Overview;
import furlong.compare.analysis.Pick;
import furlong.output.Axis;
import furlong.output.Block;
import furlong.output.Chart;
import furlong.output.Chart.Lane;
import furlong.output.Chart.Mark;
import furlong.output.Units;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The chart of each arm's time against its cost, on which the pick can be seen. */
final class TimeAgainstCost {
  /** With more arms than this, names beside the dots would cover each other. */
  private static final int MOST_NAMED = 6;

  private final Analysis analysis;
  private final Wording words;

  TimeAgainstCost(Analysis analysis, Wording words) {
    this.analysis = analysis;
    this.words = words;
  }

  /** One plot for each currency; without any price, the times alone. */
  List<Block> of(Overview overview) {
    List<ArmAverages> timed =
        overview.arms().stream().filter(arm -> arm.seconds() != null).toList();
    Map<String, List<ArmAverages>> byCurrency =
        timed.stream()
            .filter(arm -> arm.currency() != null)
            .collect(
                Collectors.groupingBy(
                    arm -> requireNonNull(arm.currency()), TreeMap::new, Collectors.toList()));
    List<Block> blocks = new ArrayList<>();
    byCurrency.forEach((currency, arms) -> blocks.add(scatter(overview, currency, arms)));
    List<ArmAverages> unpriced = timed.stream().filter(arm -> arm.currency() == null).toList();
    if (!unpriced.isEmpty()) {
      List<Lane> lanes = new ArrayList<>();
      for (ArmAverages arm : unpriced) {
        String time = Units.seconds(seconds(arm));
        lanes.add(
            new Lane(
                Wording.name(arm.arm()) + picked(overview, arm),
                time + Charts.failed(arm),
                null,
                List.of(new Chart.Bar(0, seconds(arm), 0, time))));
      }
      String caption =
          "These arms have no known price, so only their time shows" + words.in(overview) + ".";
      blocks.add(new Chart(caption, timeAxis(unpriced, false), lanes, List.of()));
    }
    List<String> untimed =
        overview.arms().stream()
            .filter(arm -> arm.seconds() == null)
            .map(ArmAverages::arm)
            .toList();
    if (!untimed.isEmpty()) {
      blocks.add(
          new Block.Paragraph("No comparable time to draw for " + Wording.list(untimed) + "."));
    }
    return blocks;
  }

  private Chart scatter(Overview overview, String currency, List<ArmAverages> arms) {
    boolean crowded = arms.size() > MOST_NAMED;
    List<Mark> marks = new ArrayList<>();
    List<String> legend = new ArrayList<>();
    for (ArmAverages arm : arms) {
      BigDecimal cost = requireNonNull(arm.cost());
      int series = legend.size();
      String star = arm.unbeaten() ? "★ " : "";
      String picked = picked(overview, arm);
      String key = (char) ('A' + series % 26) + (series < 26 ? "" : String.valueOf(series / 26));
      String title =
          star
              + Wording.name(arm.arm())
              + picked
              + ": "
              + Units.seconds(seconds(arm))
              + ", "
              + Units.money(cost, currency)
              + Charts.failed(arm);
      marks.add(new Chart.Dot(seconds(arm), cost.doubleValue(), series, false, title, null));
      marks.add(
          new Chart.Label(
              seconds(arm), cost.doubleValue(), star + (crowded ? key : arm.arm()) + picked));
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

  private String picked(Overview overview, ArmAverages arm) {
    Pick pick = overview.decision().pick();
    return pick != null && overview.advisesPick(analysis.onCost()) && pick.arm().equals(arm.arm())
        ? " (the pick)"
        : "";
  }

  /** Axes start at 0, which shows how large a difference is, unless the dots need the room. */
  private static Axis timeAxis(List<ArmAverages> arms, boolean crowded) {
    DoubleSummaryStatistics times =
        arms.stream().mapToDouble(TimeAgainstCost::seconds).summaryStatistics();
    return Axis.seconds(
        "typical time" + Charts.averaged(arms),
        crowded ? times.getMin() * 0.95 : 0,
        times.getMax());
  }

  private static double seconds(ArmAverages arm) {
    return requireNonNull(arm.seconds());
  }
}
