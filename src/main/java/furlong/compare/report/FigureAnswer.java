package furlong.compare.report;

import static java.util.Objects.requireNonNull;

import furlong.compare.analysis.Analysis;
import furlong.compare.analysis.CellName;
import furlong.compare.analysis.CellResult;
import furlong.compare.analysis.Comparison;
import furlong.compare.analysis.Finding;
import furlong.compare.analysis.Overview;
import furlong.output.Units;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The answer where every cell is a figure that a command printed. It names the figures that differ,
 * since a mean over many benchmarks would hide the one that changed.
 */
record FigureAnswer(List<Row> rows, Wording words) {
  private static final int MOST_NAMED = 3;

  record Row(CellName cell, Comparison comparison) {
    double size() {
      return Math.abs(Math.log(requireNonNull(comparison.ratio())));
    }
  }

  static Optional<FigureAnswer> of(Analysis analysis, Overview overview) {
    List<CellResult> cells =
        analysis.cells().stream()
            .filter(cell -> cell.name().repo().equals(overview.repo()))
            .toList();
    return cells.stream().allMatch(CellResult::isFigure)
        ? Optional.of(
            new FigureAnswer(
                cells.stream()
                    .flatMap(cell -> cell.times().stream().map(each -> new Row(cell.name(), each)))
                    .toList(),
                new Wording(analysis)))
        : Optional.empty();
  }

  String decision() {
    List<Row> differing =
        rows.stream()
            .filter(row -> row.comparison.matters())
            .sorted(
                Comparator.comparing((Row row) -> row.comparison.finding() != Finding.SLOWER)
                    .thenComparingDouble(row -> -row.size()))
            .toList();
    if (differing.isEmpty()) {
      return rows.size() == 1 && undecided() == 1
          ? "No winner yet in "
              + words.cell(rows.get(0).cell)
              + ": "
              + Wording.cause(rows.get(0).comparison)
          : (undecided() == 0 ? "No difference that matters" : "No difference is shown yet")
              + (rows.size() == 1 ? " in " + words.cell(rows.get(0).cell) : " in any figure");
    }
    return differing.stream()
            .limit(MOST_NAMED)
            .map(this::sentence)
            .collect(Collectors.joining(". "))
        + (differing.size() > MOST_NAMED
            ? ". The table has " + (differing.size() - MOST_NAMED) + " more"
            : "");
  }

  String certainty() {
    long differing = rows.stream().filter(row -> row.comparison.matters()).count();
    int rounds = rows.stream().mapToInt(row -> row.comparison.rounds()).max().orElse(0);
    return rounds == 0
        ? ""
        : "From "
            + Units.count(rounds, "round")
            + (rows.size() == 1
                ? ""
                : ", with intervals that allow for all %d comparisons: %d with a difference, %d with none that matters, and %d undecided"
                    .formatted(
                        rows.size(),
                        differing,
                        rows.size() - differing - undecided(),
                        undecided()));
  }

  /** Whether the arm is shown to be worse than another in any figure. */
  boolean losesAnywhere(String arm) {
    return rows.stream()
        .map(Row::comparison)
        .filter(Comparison::matters)
        .anyMatch(
            each -> arm.equals(each.finding() == Finding.SLOWER ? each.arm() : each.baseline()));
  }

  private long undecided() {
    return rows.stream().filter(row -> row.comparison.finding() == Finding.UNDECIDED).count();
  }

  private String sentence(Row row) {
    Comparison found = row.comparison;
    return "%s is %s than %s in %s: it %s"
        .formatted(
            Wording.quoted(found.arm()),
            Wording.finding(found),
            Wording.quoted(found.baseline()),
            words.cell(row.cell),
            Wording.size(found));
  }
}
