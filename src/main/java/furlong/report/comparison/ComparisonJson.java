package furlong.report.comparison;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import furlong.analysis.comparison.Analysis;
import furlong.analysis.comparison.ArmSummary;
import furlong.analysis.comparison.CellName;
import furlong.analysis.comparison.Comparison;
import furlong.analysis.comparison.Gate;
import furlong.analysis.comparison.Setting;
import furlong.analysis.comparison.Standing;
import furlong.analysis.comparison.StepDifference;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@code furlong-compare/1} document.
 *
 * @param comparisons on the metric that was asked about
 * @param otherComparisons on cost if that metric is a time, and on time if it is cost
 */
record ComparisonJson(
    String schema,
    String summary,
    double margin,
    boolean replayed,
    List<InCell> comparisons,
    List<InCell> otherComparisons,
    List<InRepo> overall,
    List<Cell> cells,
    List<Arm> arms,
    @Nullable Gate gate,
    Setting method,
    List<String> caveats) {

  record InCell(@JsonUnwrapped CellName cell, @JsonUnwrapped Comparison comparison) {}

  record InRepo(String repo, @JsonUnwrapped Comparison comparison) {}

  record Arm(String repo, @JsonUnwrapped Standing standing) {}

  record Cell(
      @JsonUnwrapped CellName name,
      boolean part,
      String baseline,
      String metric,
      @Nullable Integer mostRounds,
      double level,
      List<ArmSummary> arms,
      List<StepDifference> steps) {}

  static ComparisonJson of(Analysis analysis, boolean gated) {
    return new ComparisonJson(
        "furlong-compare/1",
        Headline.of(analysis),
        analysis.margin(),
        analysis.replayed(),
        comparisons(analysis, analysis.onCost()),
        comparisons(analysis, !analysis.onCost()),
        analysis.overviews().stream()
            .flatMap(
                all ->
                    (analysis.onCost()
                            ? Stream.of(all.costs(), all.times())
                            : Stream.of(all.times(), all.costs()))
                        .flatMap(List::stream)
                        .map(each -> new InRepo(all.repo(), each)))
            .toList(),
        analysis.cells().stream()
            .map(
                c ->
                    new Cell(
                        c.name(),
                        c.part(),
                        c.baseline(),
                        c.metric().key(),
                        c.mostRounds(),
                        c.level(),
                        c.arms(),
                        c.steps()))
            .toList(),
        analysis.overviews().stream()
            .flatMap(all -> all.arms().stream().map(arm -> new Arm(all.repo(), arm)))
            .toList(),
        gated ? analysis.gate() : null,
        analysis.setting(),
        analysis.caveats());
  }

  private static List<InCell> comparisons(Analysis analysis, boolean cost) {
    return analysis.cells().stream()
        .flatMap(
            cell ->
                (cost ? cell.costs() : cell.times())
                    .stream().map(each -> new InCell(cell.name(), each)))
        .toList();
  }
}
