package furlong.report.history;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.analysis.trend.Trends;
import furlong.analysis.trend.Trends.Change;
import furlong.analysis.trend.Trends.Run;
import furlong.analysis.trend.Trends.Series;
import furlong.report.Block;
import furlong.report.Document;
import furlong.report.Format;
import furlong.report.Report;
import furlong.report.Sheet;
import furlong.report.Table;
import furlong.report.Table.Column;
import furlong.report.TableEntry;
import furlong.report.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The trends as a report; {@code gated} says whether {@code --fail-if} was given. */
public record TrendReport(Trends trends, boolean gated) implements Report {
  private static final int MOST_ROWS = 200;
  private static final int MOST_NAMED = 24;

  @Override
  public Object json() {
    ObjectNode json = TrendData.json(trends, gated);
    caveats().forEach(json.putArray("caveats")::add);
    return json;
  }

  @Override
  public Sheet sheet() {
    return TrendData.sheet(trends);
  }

  @Override
  public Document document(Format format) {
    List<Series> shown = trends.series().stream().limit(MOST_ROWS).toList();
    SeriesNames names = new SeriesNames(trends.series());
    List<Block> blocks = new ArrayList<>();
    if (gated) {
      blocks.add(new Block.Paragraph(verdict(names)));
    }
    List<List<TableEntry>> changes =
        trends.series().stream()
            .flatMap(
                series -> series.changes().stream().map(change -> row(names.of(series), change)))
            .toList();
    if (!changes.isEmpty()) {
      blocks.add(
          new Table(
                  "Changes" + part(changes.size()),
                  List.of(
                      Column.text("Series"),
                      Column.text("When"),
                      Column.text("Between commits"),
                      Column.number("Before"),
                      Column.number("After"),
                      Column.text("Change (95% interval)"),
                      Column.text("What moved")),
                  changes.stream().limit(MOST_ROWS).toList())
              .withoutEmptyColumns());
    }
    if (format == Format.HTML) {
      TrendPictures.chart(trends, names).ifPresent(blocks::add);
    }
    if (!shown.isEmpty()) {
      Table all =
          new Table(
              "",
              List.of(
                  Column.text("Series"),
                  Column.number("Runs"),
                  Column.number("Failed"),
                  Column.number("Now"),
                  Column.number("History"),
                  Column.text("Changes")),
              shown.stream().map(series -> row(names.of(series), series)).toList());
      blocks.add(new Block.Details("Every series" + part(trends.series().size()), List.of(all)));
    }
    return new Document("Trends", headline(names), blocks, caveats());
  }

  private static String part(int count) {
    return count > MOST_ROWS
        ? " (" + MOST_ROWS + " of " + Units.count(count) + "; JSON and CSV have all)"
        : "";
  }

  private String headline(SeriesNames names) {
    if (trends.series().isEmpty()) {
      return "There are no records to follow. Add some with `furlong import` or `furlong bench run`.";
    } else if (trends.judged() == 0) {
      return "No series has the "
          + Trends.FEWEST_RUNS
          + " successful runs that it takes to find a change.";
    }
    Series first = trends.series().get(0);
    if (first.changes().isEmpty()) {
      return "No lasting change of "
          + Units.percent(trends.question().margin())
          + " or more was found in "
          + Units.count(trends.judged())
          + " series.";
    }
    Change last = first.changes().get(first.changes().size() - 1);
    long changed = trends.series().stream().filter(series -> !series.changes().isEmpty()).count();
    return names.of(first)
        + " got "
        + size(last)
        + " on "
        + Units.moment(last.after().at())
        + " UTC"
        + (last.moved().isEmpty() ? "" : ", most of all in " + last.moved().get(0).name())
        + ". "
        + Units.count(changed)
        + " of "
        + Units.count(trends.judged())
        + " series changed.";
  }

  private String verdict(SeriesNames names) {
    if (trends.passesGate()) {
      return "Gate passed: no recent slowdown stands that is clear enough, with the 5% error rate shared by "
          + Units.count(trends.judged())
          + " series.";
    }
    return "Gate failed: "
        + (trends.judged() == 0
            ? "there is nothing to judge."
            : "recently slower: "
                + trends.breaches().stream()
                    .limit(MOST_NAMED)
                    .map(names::of)
                    .collect(Collectors.joining("; "))
                + ".");
  }

  private List<String> caveats() {
    List<String> caveats = new ArrayList<>();
    if (trends.series().stream().anyMatch(series -> !series.changes().isEmpty())) {
      caveats.add(
          "A change may be the runner's and not the code's. Up to one steady series in twenty shows one by chance.");
    }
    long unjudged = trends.series().size() - trends.judged();
    if (unjudged > 0 && trends.judged() > 0) {
      long failing = trends.series().stream().filter(series -> series.runs() == 0).count();
      caveats.add(
          "Not judged, with fewer than "
              + Trends.FEWEST_RUNS
              + " successful runs: "
              + Units.count(unjudged)
              + " series"
              + (failing == 0 ? "." : ", of which " + Units.count(failing) + " never succeeded."));
    }
    if (trends.otherBranches() > 0) {
      caveats.add(
          "Left out: "
              + Units.count(trends.otherBranches(), "imported job")
              + " not on "
              + requireNonNullElse(trends.question().branch(), "the default branch")
              + ". --branch follows another.");
    }
    if (trends.withoutRuns() > 0) {
      caveats.add(
          "No run was imported for "
              + Units.count(trends.withoutRuns(), "job")
              + ", so pull requests from forks may be among them. Import the runs to tell.");
    }
    if (trends.branchGuessed()) {
      caveats.add(
          "Some imported jobs do not say which branch is the default, so main and master are taken for it.");
    }
    if (trends.unusable() > 0) {
      caveats.add(
          "Left out: "
              + Units.count(trends.unusable(), "record")
              + " without a date or a "
              + trends.question().time()
              + " time.");
    }
    return caveats;
  }

  private static List<TableEntry> row(String name, Change change) {
    String moved =
        change.moved().stream()
            .map(
                part ->
                    part.name()
                        + " "
                        + (part.afterMs() > part.beforeMs() ? "+" : "")
                        + Units.seconds((part.afterMs() - part.beforeMs()) / 1000.0))
            .collect(Collectors.joining(", "));
    String best = commits(change.before(), change.after());
    String range = commits(change.notBefore(), change.notAfter());
    return List.of(
        TableEntry.text(name),
        TableEntry.number(
            Units.moment(change.after().at()), (double) change.after().at().getEpochSecond()),
        BenchTables.optional(
            range.equals(best) || best.isEmpty() ? best : best + " (within " + range + ")"),
        BenchTables.time(change.beforeMs()),
        BenchTables.time(change.afterMs()),
        TableEntry.number(size(change) + (change.stands() ? "" : ", since undone"), change.ratio())
            .toned(change.slower() ? TableEntry.Tone.BAD : TableEntry.Tone.GOOD),
        BenchTables.optional(moved));
  }

  private static List<TableEntry> row(String name, Series series) {
    List<Trends.Level> levels = series.levels();
    String changes =
        !series.longEnough()
            ? "too few runs"
            : series.changes().isEmpty() ? "none found" : Units.count(series.changes().size());
    return List.of(
        TableEntry.text(name),
        TableEntry.count(series.runs()),
        TableEntry.count(series.failures()),
        BenchTables.time(levels.isEmpty() ? null : levels.get(levels.size() - 1).medianMs()),
        BenchTables.optional(TrendPictures.sparkline(series.outline())),
        TableEntry.number(changes, series.changes().size()));
  }

  static String size(Change change) {
    return change.slower()
        ? Units.percent(change.ratio() - 1)
            + " slower ("
            + Units.percent(change.low() - 1)
            + " to "
            + Units.percent(change.high() - 1)
            + ")"
        : Units.percent(1 - change.ratio())
            + " faster ("
            + Units.percent(1 - change.high())
            + " to "
            + Units.percent(1 - change.low())
            + ")";
  }

  private static String commits(Run before, Run after) {
    if (before.commit().isEmpty() || after.commit().isEmpty()) {
      return "";
    }
    return before.commit().equals(after.commit())
        ? "both " + abbreviated(after)
        : abbreviated(before) + ".." + abbreviated(after);
  }

  static String abbreviated(Run run) {
    return run.commit().substring(0, Math.min(7, run.commit().length()));
  }
}
