package furlong.compare.report;

import furlong.compare.analysis.Analysis;
import furlong.compare.analysis.ArmSummary;
import furlong.compare.analysis.CellResult;
import furlong.compare.analysis.Comparison;
import furlong.compare.analysis.Setting;
import furlong.model.Measurement;
import furlong.output.Block;
import furlong.output.Table;
import furlong.output.TableEntry;
import furlong.output.Units;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How the figures came about, for a reader who wants to check them. */
final class Method {
  private Method() {}

  static List<Block> of(Analysis analysis) {
    Setting setting = analysis.setting();
    List<String> lines = new ArrayList<>();
    lines.add(rounds(analysis));
    analysis.cells().stream()
        .map(CellResult::mostRounds)
        .distinct()
        .map(Method::stoppingRule)
        .forEach(lines::add);
    lines.add(
        "A ratio is arm over baseline: the geometric mean over the rounds in which both passed. A difference is claimed"
            + " when its 95% interval excludes 1, and equivalence when the interval lies within "
            + Units.percent(analysis.margin())
            + " of 1. The 5% error rate covers all arms of a cell together.");
    if (analysis.cells().stream()
        .flatMap(cell -> cell.times().stream())
        .anyMatch(Comparison::drifts)) {
      lines.add(
          "Between different machines or runners, an interval also allows for 7% of drift from one day to the next. Only more days narrow that part.");
    }
    lines.add(
        "A cost ratio is one of totals, as on a bill. So is any other ratio whose interval would leave the totals' out, as when an arm stalls now and then. Each arm's typical time and cost are the baseline's, times its ratio.");
    lines.add(
        "Medians and costs are of passed attempts. An arm that fails more than a tenth of its attempts never wins.");
    List<Block> blocks = new ArrayList<>(List.of(new Block.Bullets(lines)));
    if (!setting.machines().isEmpty()) {
      blocks.add(machines(setting.machines()));
    }
    if (!setting.prices().isEmpty()) {
      blocks.add(prices(setting.prices()));
    }
    return blocks;
  }

  static String source(Analysis analysis) {
    List<String> repositories =
        analysis.cells().stream()
            .map(cell -> cell.name().repo())
            .filter(name -> !name.isEmpty() && !name.equals(Measurement.UNKNOWN))
            .distinct()
            .toList();
    return "Measured "
        + (repositories.isEmpty() ? "" : "in " + Units.firstFew(repositories, 3) + " ")
        + Units.period(analysis.setting().firstDay(), analysis.setting().lastDay())
        + ".";
  }

  /** What a replay would have saved. */
  static String replay(Setting setting) {
    return "Replayed: the stopping rule uses "
        + Units.count(setting.attempts())
        + " of the "
        + Units.count(setting.recorded(), "recorded attempt")
        + ".";
  }

  private static String rounds(Analysis analysis) {
    Setting setting = analysis.setting();
    IntSummaryStatistics rounds =
        analysis.cells().stream()
            .flatMap(cell -> cell.arms().stream())
            .mapToInt(ArmSummary::attempts)
            .summaryStatistics();
    return Units.count(setting.attempts(), "attempt")
        + " of "
        + Units.count(analysis.cells().size(), "cell")
        + (rounds.getCount() == 0
            ? ""
            : ", in "
                + (rounds.getMin() < rounds.getMax() ? rounds.getMin() + " to " : "")
                + Units.count(rounds.getMax(), "round")
                + " each")
        + (setting.batches() == 1 ? "" : ", in " + setting.batches() + " batches")
        + ".";
  }

  private static String stoppingRule(@Nullable Integer mostRounds) {
    return mostRounds == null
        ? "Stopping rule: none; the number of rounds was fixed beforehand."
        : "Stopping rule: a look after each round from "
            + Analysis.FIRST_LOOK
            + " to "
            + mostRounds
            + ", stopping each arm once more rounds could not help. The intervals are widened for those looks.";
  }

  private static Table machines(List<Setting.MachineSeen> machines) {
    return Table.of(machines)
        .text("Arm", seen -> Wording.name(seen.arm()))
        .text("Type", seen -> seen.machine().type())
        .text("CPU", seen -> seen.machine().cpuModel())
        .count("Cores", seen -> seen.machine().cores())
        .number(
            "Memory",
            seen -> seen.machine().memoryBytes(),
            bytes ->
                TableEntry.number(Units.fixed(bytes / 0x1p30, 1) + " GiB", bytes.doubleValue()))
        .text("Reused", seen -> seen.machine().reused() ? "yes" : null)
        .count("Attempts", Setting.MachineSeen::attempts)
        .build("Machines seen");
  }

  private static Table prices(List<Setting.PriceUsed> prices) {
    return Table.of(prices)
        .text("Arm", price -> Wording.name(price.arm()))
        .numberEntry("A minute", price -> TableEntry.money(price.perMinute(), price.currency()))
        .text("Billed by the", Setting.PriceUsed::rule)
        .text("As of", price -> Objects.toString(price.asOf(), "undated"))
        .textEntry("Source", price -> TableEntry.text(price.source()).linked(price.source()))
        .text("Note", Setting.PriceUsed::note)
        .build("Prices");
  }
}
