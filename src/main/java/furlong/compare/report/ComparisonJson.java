package furlong.compare.report;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import furlong.compare.analysis.Analysis;
import furlong.compare.analysis.ArmAverages;
import furlong.compare.analysis.ArmSummary;
import furlong.compare.analysis.CellName;
import furlong.compare.analysis.Comparison;
import furlong.compare.analysis.Gate;
import furlong.compare.analysis.Overview;
import furlong.compare.analysis.Pick;
import furlong.compare.analysis.Setting;
import furlong.compare.analysis.StepDifference;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@code furlong-compare/1} document.
 *
 * @param pick absent with several repositories, which are never pooled
 * @param comparisons on the metric that was asked about
 * @param otherComparisons on cost if that metric is a time, and on time if it is cost
 */
record ComparisonJson(
    String schema,
    String summary,
    String certainty,
    String next,
    @Nullable Pick pick,
    List<Picks> picks,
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

  record Picks(
      String repo,
      @Nullable Pick fastest,
      @Nullable Pick cheapest,
      @Nullable BigDecimal priceOfAMinute) {}

  record Arm(String repo, @JsonUnwrapped ArmAverages averages) {}

  record Cell(
      @JsonUnwrapped CellName name,
      boolean part,
      String baseline,
      String metric,
      @Nullable Integer mostRounds,
      double level,
      @Nullable Pick pick,
      List<ArmSummary> arms,
      List<StepDifference> steps) {}

  static ComparisonJson of(Analysis analysis, Answer answer, boolean gated) {
    List<Overview> overviews = analysis.overviews();
    return new ComparisonJson(
        "furlong-compare/1",
        answer.decision(),
        answer.certainty(),
        answer.next(),
        overviews.size() == 1 ? overviews.get(0).decision().pick() : null,
        overviews.stream()
            .map(
                all ->
                    new Picks(
                        all.repo(),
                        all.time().pick(),
                        all.cost().pick(),
                        analysis.onMemory() ? null : all.priceOfAMinute()))
            .toList(),
        analysis.margin(),
        analysis.replayed(),
        comparisons(analysis, analysis.onCost()),
        comparisons(analysis, !analysis.onCost()),
        overviews.stream()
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
                        (c.isFigure() ? c.judged() : c.metric()).key(),
                        c.mostRounds(),
                        c.level(),
                        c.pick(),
                        c.arms(),
                        c.steps()))
            .toList(),
        overviews.stream()
            .flatMap(all -> all.arms().stream().map(arm -> new Arm(all.repo(), arm)))
            .toList(),
        gated ? analysis.gate() : null,
        analysis.setting(),
        analysis.caveats());
  }

  private static List<InCell> comparisons(Analysis analysis, boolean cost) {
    return analysis.cells().stream()
        .flatMap(cell -> cell.comparisons(cost).stream().map(each -> new InCell(cell.name(), each)))
        .toList();
  }
}
