package furlong.trend;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.model.Breakdown;
import furlong.output.Block;
import furlong.output.Document;
import furlong.output.Format;
import furlong.output.Report;
import furlong.output.Sheet;
import furlong.output.Table;
import furlong.output.Table.Column;
import furlong.output.TableEntry;
import furlong.output.Units;
import furlong.trend.analysis.Trends;
import furlong.trend.analysis.Trends.Change;
import furlong.trend.analysis.Trends.Series;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The trends as a report; {@code gated} says whether {@code --fail-if} was given. */
record TrendReport(Trends trends, boolean gated) implements Report {
  private static final int MOST_ROWS = 200;

  @Override
  public Object json() {
    TrendAnswer answer = new TrendAnswer(trends, gated);
    ObjectNode json = TrendData.json(trends, gated);
    json.put("summary", answer.decision())
        .put("certainty", answer.certainty())
        .put("next", answer.next());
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
    TrendAnswer answer = new TrendAnswer(trends, gated);
    if (!answer.support().isEmpty()) {
      blocks.add(new Block.Paragraph(answer.support()));
    }
    List<List<TableEntry>> stopped =
        shown.stream()
            .filter(series -> series.stopped() != null)
            .map(series -> row(names.of(series), requireNonNull(series.stopped())))
            .toList();
    if (!stopped.isEmpty()) {
      blocks.add(
          new Table(
                  "Not passing",
                  List.of(
                      Column.text("Series"),
                      Column.number("Failed in a row"),
                      Column.text("Since"),
                      Column.text("Between commits")),
                  stopped)
              .withoutEmptyColumns());
    }
    List<List<TableEntry>> changes =
        trends.series().stream()
            .flatMap(series -> series.changes().stream().map(change -> Map.entry(series, change)))
            .sorted(
                Comparator.comparingDouble(
                    each ->
                        each.getValue().slower() && each.getValue().stands()
                            ? -each.getValue().now()
                            : 0))
            .map(each -> row(names.of(each.getKey()), each.getValue()))
            .toList();
    if (!changes.isEmpty()) {
      blocks.add(
          new Table(
                  "Changes" + part(changes.size()),
                  List.of(
                      Column.text("Series"),
                      Column.text("Change (95% interval)"),
                      Column.number("Before"),
                      Column.number("After"),
                      Column.text("When"),
                      Column.text("Between commits"),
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
    return new Document("Trends", answer.decision(), blocks, caveats());
  }

  private static String part(int count) {
    return count > MOST_ROWS
        ? " (" + MOST_ROWS + " of " + Units.count(count) + "; JSON and CSV have all)"
        : "";
  }

  private List<String> caveats() {
    List<String> caveats = new ArrayList<>();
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
    if (trends.futureDated() > 0) {
      caveats.add(
          "Dated in the future, and so left out of what counts as recent: "
              + Units.count(trends.futureDated(), "record")
              + ". Check the clock that wrote them.");
    }
    return caveats;
  }

  private static List<TableEntry> row(String name, Trends.Stopped stopped) {
    return List.of(
        TableEntry.text(name),
        TableEntry.count(stopped.runs()).toned(TableEntry.Tone.BAD),
        TableEntry.number(Units.moment(stopped.since()), (double) stopped.since().getEpochSecond()),
        TableEntry.optional(commits(stopped.commitBefore(), stopped.commitAfter())));
  }

  private static List<TableEntry> row(String name, Change change) {
    String moved =
        change.moved().stream()
            .filter(part -> change.moved().size() > 1 || !part.name().equals(Breakdown.COMMAND))
            .map(
                part ->
                    part.name()
                        + " "
                        + (part.afterMs() > part.beforeMs() ? "+" : "")
                        + Units.seconds((part.afterMs() - part.beforeMs()) / 1000.0))
            .collect(Collectors.joining(", "));
    String best = commits(change.before().commit(), change.after().commit());
    String range = commits(change.notBefore().commit(), change.notAfter().commit());
    return List.of(
        TableEntry.text(name),
        TableEntry.number(size(change) + (change.stands() ? "" : ", since undone"), change.ratio())
            .toned(
                !change.stands()
                    ? TableEntry.Tone.MUTED
                    : change.slower() ? TableEntry.Tone.BAD : TableEntry.Tone.GOOD),
        TableEntry.millis(change.beforeMs()),
        TableEntry.millis(change.afterMs()),
        TableEntry.number(
            Units.moment(change.after().at()), (double) change.after().at().getEpochSecond()),
        TableEntry.optional(
            range.equals(best) || best.isEmpty() ? best : best + " (within " + range + ")"),
        TableEntry.optional(moved));
  }

  private static List<TableEntry> row(String name, Series series) {
    List<Trends.Level> levels = series.levels();
    String changes =
        series.stopped() != null
            ? "not passing"
            : !series.longEnough()
                ? "too few runs"
                : series.changes().isEmpty() ? "none found" : Units.count(series.changes().size());
    return List.of(
        TableEntry.text(name),
        TableEntry.count(series.runs()),
        TableEntry.count(series.failures()),
        TableEntry.millis(levels.isEmpty() ? null : levels.get(levels.size() - 1).medianMs()),
        TableEntry.optional(TrendPictures.sparkline(series.outline())),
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

  static String commits(String before, String after) {
    if (before.isEmpty() || after.isEmpty()) {
      return "";
    }
    return before.equals(after)
        ? "both " + abbreviated(after)
        : abbreviated(before) + ".." + abbreviated(after);
  }

  static String abbreviated(String commit) {
    return commit.substring(0, Math.min(7, commit.length()));
  }
}
