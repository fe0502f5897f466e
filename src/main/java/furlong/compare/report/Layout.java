package furlong.compare.report;

import furlong.compare.analysis.Analysis;
import furlong.compare.analysis.CellResult;
import furlong.compare.analysis.Comparison;
import furlong.compare.analysis.Overview;
import furlong.output.Block;
import furlong.output.Chart;
import furlong.output.Document;
import furlong.output.Table;
import furlong.output.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Puts a comparison's parts in order. Plain text goes cell by cell, a folded body leads with the
 * findings, and an illustrated one with the charts.
 */
final class Layout implements Document.Body {
  /** Nobody reads more cells than this on a page; the JSON and the CSV have them all. */
  private static final int MOST_CELLS = 200;

  private static final int MOST_REPOSITORIES = 10;
  private static final int MOST_ATTEMPTS = 500;
  private static final int MOST_FAILURES = 10;
  private static final int MOST_UNFOLDED = 24;

  private final Analysis analysis;
  private final Wording words;
  private final List<Block> opening;

  /** Every arrangement begins with the {@code opening}. */
  Layout(Analysis analysis, List<Block> opening) {
    this.analysis = analysis;
    this.words = new Wording(analysis);
    this.opening = opening;
  }

  @Override
  public List<Block> plain() {
    return arranged(this::addCellByCell);
  }

  @Override
  public List<Block> folded() {
    return arranged(this::addFolded);
  }

  @Override
  public List<Block> illustrated() {
    return arranged(this::addIllustrated);
  }

  private List<Block> arranged(Consumer<List<Block>> addParts) {
    List<Block> blocks = new ArrayList<>(opening);
    if (!analysis.cells().isEmpty()) {
      if (analysis.replayed()) {
        blocks.add(new Block.Paragraph(Method.replay(analysis.setting())));
      }
      addParts.accept(blocks);
      blocks.add(new Block.Paragraph(Method.source(analysis)));
    }
    return blocks;
  }

  private void addCellByCell(List<Block> blocks) {
    CellResult first = analysis.cells().get(0);
    if (analysis.cells().size() == 1 && first.arms().size() <= 2 && first.name().isCommand()) {
      // The answer above has the ratio and its interval already.
      Tables tables = new Tables(List.of(first), words);
      blocks.add(tables.brief(analysis.onCost()));
      return;
    }
    blocks.addAll(overall());
    blocks.addAll(findings(analysis.cells().stream().filter(CellResult::isFigure).toList()));
    for (CellResult cell :
        analysis.cells().stream().filter(cell -> !cell.part() && !cell.isFigure()).toList()) {
      Tables tables = new Tables(List.of(cell), words);
      blocks.addAll(findings(List.of(cell)));
      blocks.addAll(reasons(tables));
      tables.phases().ifPresent(blocks::add);
      tables.steps().ifPresent(blocks::add);
    }
    List<CellResult> jobs = analysis.cells().stream().filter(CellResult::part).toList();
    if (!jobs.isEmpty()) {
      blocks.add(JobsTable.of(jobs, analysis.onCost()));
      new Tables(jobs.stream().filter(this::notable).toList(), words)
          .steps()
          .ifPresent(blocks::add);
    }
  }

  private void addFolded(List<Block> blocks) {
    List<CellResult> cells = shownCells(blocks);
    Tables tables = new Tables(cells, words);
    blocks.addAll(overall());
    if (cells.stream()
            .mapToInt(cell -> cell.isFigure() ? cell.times().size() : cell.arms().size())
            .sum()
        <= MOST_UNFOLDED) {
      blocks.addAll(findings(cells));
    } else {
      fold(blocks, "Every cell", findings(cells));
    }
    fold(blocks, "What is undecided, and why", reasons(tables));
    fold(
        blocks,
        "Where the time goes",
        Stream.concat(tables.steps().stream(), tables.phases().stream()).toList());
    fold(
        blocks,
        "Failures",
        tables
            .attempts("Attempts that did not pass", run -> !run.succeeded(), MOST_FAILURES)
            .stream()
            .toList());
    fold(blocks, "Method", Method.of(analysis));
  }

  private void addIllustrated(List<Block> blocks) {
    List<CellResult> cells = shownCells(blocks);
    Tables tables = new Tables(cells, words);
    Charts charts = new Charts(words);
    List<Overview> overviews = analysis.overviews().stream().limit(MOST_REPOSITORIES).toList();
    // The time of a command that sizes its own loop says nothing, so it is not drawn.
    List<Overview> timed =
        overviews.stream().filter(each -> FigureAnswer.of(analysis, each).isEmpty()).toList();
    section(
        blocks,
        "Time against cost",
        timed.stream().flatMap(each -> new TimeAgainstCost(analysis, words).of(each).stream()));
    section(
        blocks,
        "Against the baseline",
        Stream.of(analysis.onCost(), !analysis.onCost())
            .flatMap(cost -> charts.ratios(overviews, cells, cost).stream()));
    section(
        blocks,
        "Where the time goes",
        Stream.concat(
            timed.stream().flatMap(each -> charts.phases(each).stream()),
            tables.steps().stream().map(Layout::foldedIfLong)));
    section(blocks, "Every attempt", Stream.of(charts.attempts(cells)));
    fold(
        blocks,
        "Failures",
        tables
            .attempts("Attempts that did not pass", run -> !run.succeeded(), MOST_ATTEMPTS)
            .stream()
            .toList());
    fold(
        blocks,
        "The attempts as a table",
        tables.attempts("Attempts", run -> true, MOST_ATTEMPTS).stream().toList());
    section(blocks, "Figures", Stream.concat(overall().stream(), findings(cells).stream()));
    fold(blocks, "What is undecided, and why", reasons(tables));
    fold(blocks, "Phases of each cell", tables.phases().stream().toList());
    section(blocks, "Method", Method.of(analysis).stream());
  }

  /**
   * The cells to show. If not all fit, those with a difference or a failure come first, and a
   * paragraph that says so is added to the blocks.
   */
  private List<CellResult> shownCells(List<Block> blocks) {
    List<CellResult> all = analysis.cells();
    if (all.size() <= MOST_CELLS) {
      return all;
    }
    blocks.add(
        new Block.Paragraph(
            "Summarised: the answer and the means cover all "
                + Units.count(all.size())
                + " cells, and "
                + MOST_CELLS
                + " are shown, first those with a difference or a failure. The JSON and the CSV have them all."));
    return Chart.thinned(all.size(), MOST_CELLS, index -> notable(all.get(index))).stream()
        .map(all::get)
        .toList();
  }

  private boolean notable(CellResult cell) {
    return cell.arms().stream().anyMatch(arm -> !arm.failures().isEmpty())
        || cell.comparisons(analysis.onCost()).stream().anyMatch(Comparison::matters);
  }

  private List<Block> findings(List<CellResult> cells) {
    List<CellResult> timed = cells.stream().filter(cell -> !cell.isFigure()).toList();
    List<CellResult> figures = cells.stream().filter(CellResult::isFigure).toList();
    List<Block> found = new ArrayList<>();
    if (!timed.isEmpty()) {
      Tables tables = new Tables(timed, words);
      found.add(tables.times());
      tables
          .costs(analysis.onCost())
          .ifPresent(costs -> found.add(analysis.onCost() ? 0 : 1, costs));
    }
    if (!figures.isEmpty()) {
      found.add(FiguresTable.of(figures, words));
    }
    return found;
  }

  private List<Block> reasons(Tables tables) {
    List<String> reasons = tables.reasons(analysis.onCost());
    return reasons.isEmpty() ? List.of() : List.of(new Block.Bullets(reasons));
  }

  private List<Block> overall() {
    return analysis.overviews().stream()
        .filter(overview -> overview.cells().size() > 1 && !overview.times().isEmpty())
        .<Block>map(overview -> Tables.overall(overview, words))
        .toList();
  }

  private static Block foldedIfLong(Table table) {
    return table.rows().size() <= MOST_UNFOLDED / 2
        ? table
        : new Block.Details(table.caption(), List.of(table.withoutCaption()));
  }

  private static void section(List<Block> blocks, String heading, Stream<? extends Block> content) {
    List<? extends Block> parts = content.toList();
    if (!parts.isEmpty()) {
      blocks.add(new Block.Heading(heading));
      blocks.addAll(parts);
    }
  }

  private static void fold(List<Block> blocks, String summary, List<? extends Block> content) {
    if (!content.isEmpty()) {
      blocks.add(new Block.Details(summary, List.copyOf(content)));
    }
  }
}
