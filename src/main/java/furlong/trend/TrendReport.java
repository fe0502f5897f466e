package furlong.trend;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.model.Breakdown;
import furlong.output.Block;
import furlong.output.Document;
import furlong.output.Report;
import furlong.output.Sheet;
import furlong.output.Table;
import furlong.output.TableEntry;
import furlong.output.Units;
import furlong.trend.analysis.Trends;
import furlong.trend.analysis.Trends.Change;
import furlong.trend.analysis.Trends.Series;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
  public Document document() {
    TrendAnswer answer = new TrendAnswer(trends, gated);
    // The chart has thousands of labelled dots, so it is made only for a renderer that draws.
    Document.Body body =
        new Document.Body() {
          @Override
          public List<Block> plain() {
            return blocks(answer, false);
          }

          @Override
          public List<Block> illustrated() {
            return blocks(answer, true);
          }
        };
    return new Document("Trends", answer.decision(), body, caveats());
  }

  private List<Block> blocks(TrendAnswer answer, boolean withChart) {
    List<Series> shown = trends.series().stream().limit(MOST_ROWS).toList();
    SeriesNames names = new SeriesNames(trends.series());
    List<Block> blocks = new ArrayList<>();
    if (!answer.support().isEmpty()) {
      blocks.add(new Block.Paragraph(answer.support()));
    }
    source().ifPresent(blocks::add);
    notPassing(shown, names).ifAnyRows().ifPresent(blocks::add);
    changes(names).ifAnyRows().ifPresent(blocks::add);
    if (withChart) {
      TrendPictures.chart(trends, names).ifPresent(blocks::add);
    }
    if (!shown.isEmpty()) {
      blocks.add(
          new Block.Details(
              "Every series" + Table.partOf(trends.series().size(), MOST_ROWS),
              List.of(everySeries(shown, names))));
    }
    return blocks;
  }

  private Optional<Block> source() {
    List<Instant> ends =
        trends.series().stream()
            .flatMap(series -> series.levels().stream())
            .flatMap(level -> Stream.of(level.first().at(), level.last().at()))
            .sorted()
            .toList();
    List<String> repositories =
        trends.series().stream()
            .map(series -> series.subject().repository())
            .filter(name -> !name.isEmpty())
            .distinct()
            .sorted()
            .toList();
    return ends.stream()
        .findFirst()
        .map(
            first ->
                new Block.Paragraph(
                    "This rests on the runs"
                        + (repositories.isEmpty() ? "" : " of " + Units.firstFew(repositories, 3))
                        + " "
                        + Units.period(first, ends.get(ends.size() - 1))
                        + "."));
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

  private static Table notPassing(List<Series> shown, SeriesNames names) {
    record Row(String name, Trends.Stopped stopped) {}
    List<Row> rows =
        shown.stream()
            .filter(series -> series.stopped() != null)
            .map(series -> new Row(names.of(series), requireNonNull(series.stopped())))
            .toList();
    return Table.of(rows)
        .text("Series", Row::name)
        .numberEntry(
            "Failed in a row",
            row -> TableEntry.count(row.stopped().runs()).toned(TableEntry.Tone.BAD))
        .textEntry("Since", row -> moment(row.stopped().since()))
        .text(
            "Between commits",
            row -> commits(row.stopped().commitBefore(), row.stopped().commitAfter()))
        .build("Not passing");
  }

  /** The slowdowns that stand come first, the worst at the top. */
  private Table changes(SeriesNames names) {
    record Row(Series series, Change change) {}
    List<Row> rows =
        trends.series().stream()
            .flatMap(series -> series.changes().stream().map(change -> new Row(series, change)))
            .sorted(
                Comparator.comparingDouble(
                    row ->
                        row.change().slower() && row.change().stands()
                            ? -row.series().monthlyAddedMs()
                            : 0))
            .toList();
    return Table.of(rows.stream().limit(MOST_ROWS).toList())
        .text("Series", row -> names.of(row.series()))
        .textEntry("Change (95% interval)", row -> sizeEntry(row.change()))
        .text("What moved", row -> moved(row.change()))
        .millis("Before", row -> row.change().beforeMs())
        .millis("After", row -> row.change().afterMs())
        .textEntry("When", row -> moment(row.change().after().at()))
        .text("Between commits", row -> commits(row.change()))
        .build("Changes" + Table.partOf(rows.size(), MOST_ROWS));
  }

  private static Table everySeries(List<Series> shown, SeriesNames names) {
    return Table.of(shown)
        .text("Series", names::of)
        .count("Runs", Series::runs)
        .count("Failed", Series::failures)
        .millis("Now", TrendReport::latestMedianMs)
        .numberEntry(
            "History", series -> TableEntry.text(TrendPictures.sparkline(series.outline())))
        .textEntry("Changes", series -> TableEntry.number(state(series), series.changes().size()))
        .build();
  }

  private static @Nullable Long latestMedianMs(Series series) {
    List<Trends.Level> levels = series.levels();
    return levels.isEmpty() ? null : levels.get(levels.size() - 1).medianMs();
  }

  private static String state(Series series) {
    if (series.stopped() != null) {
      return "not passing";
    } else if (!series.longEnough()) {
      return "too few runs";
    }
    return series.changes().isEmpty() ? "none found" : Units.count(series.changes().size());
  }

  private static TableEntry moment(Instant at) {
    return TableEntry.number(Units.moment(at), (double) at.getEpochSecond());
  }

  private static TableEntry sizeEntry(Change change) {
    return change.stands()
        ? TableEntry.number(size(change), change.ratio())
            .toned(change.slower() ? TableEntry.Tone.BAD : TableEntry.Tone.GOOD)
        : TableEntry.number(size(change) + ", since undone", change.ratio())
            .toned(TableEntry.Tone.MUTED);
  }

  private static String moved(Change change) {
    return change.moved().stream()
        .filter(part -> change.moved().size() > 1 || !part.name().equals(Breakdown.COMMAND))
        .map(
            part ->
                part.name()
                    + " "
                    + (part.afterMs() > part.beforeMs() ? "+" : "")
                    + Units.seconds((part.afterMs() - part.beforeMs()) / 1000.0))
        .collect(Collectors.joining(", "));
  }

  /** The likeliest commits, and the range in which the change lies if that is wider. */
  private static String commits(Change change) {
    String best = commits(change.before().commit(), change.after().commit());
    String range = commits(change.notBefore().commit(), change.notAfter().commit());
    return range.equals(best) || best.isEmpty() ? best : best + " (within " + range + ")";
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
