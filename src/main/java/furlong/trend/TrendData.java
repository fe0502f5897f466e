package furlong.trend;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.model.Subject;
import furlong.output.Sheet;
import furlong.support.input.Json;
import furlong.trend.analysis.Trends;
import furlong.trend.analysis.Trends.Change;
import furlong.trend.analysis.Trends.Series;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Trends for programs and for spreadsheets. */
final class TrendData {
  private record Row(
      Series series, String finding, @Nullable Onset onset, @Nullable Change change) {
    Trends.Subject subject() {
      return series.subject();
    }
  }

  /** When a change or a streak of failures began. */
  private record Onset(Instant at, String commitBefore, String commitAfter, boolean recent) {}

  private TrendData() {}

  static ObjectNode json(Trends trends, boolean gated) {
    ObjectNode root =
        Json.MAPPER
            .createObjectNode()
            .put("schema", "furlong-trend/1")
            .put("metric", trends.question().time().toString())
            .put("margin", trends.question().margin());
    Set<Series> breaches = Collections.newSetFromMap(new IdentityHashMap<>());
    breaches.addAll(trends.breaches());
    if (gated) {
      root.putObject("gate")
          .put("passed", trends.passesGate())
          .put("seriesJudged", trends.judged())
          .put("level", trends.gateLevel());
    }
    ArrayNode all = root.putArray("series");
    for (Series series : trends.series()) {
      ObjectNode node = series(series, all.addObject());
      if (gated) {
        node.put("failsGate", breaches.contains(series));
      }
    }
    root.putObject("leftOut")
        .put("otherBranches", trends.otherBranches())
        .put("undatedOrUntimed", trends.unusable());
    return root;
  }

  /**
   * One row for each change and each series that stopped passing, and one for each series that has
   * neither.
   */
  static Sheet sheet(Trends trends) {
    return Sheet.of(trends.series().stream().flatMap(TrendData::rows))
        .column("source", row -> row.subject().source())
        .column("repository", row -> row.subject().repository())
        .column("command", row -> row.subject().command().display())
        .column("provider", row -> row.subject().provider())
        .column("machine_type", row -> row.subject().machineType())
        .column("state", row -> Subject.warmth(row.subject().coldRun()))
        .column("runs", row -> row.series().runs())
        .column("failures", row -> row.series().failures())
        .column("finding", Row::finding)
        .column("at", Row::onset, Onset::at)
        .column("commit_before", Row::onset, Onset::commitBefore)
        .column("commit_after", Row::onset, Onset::commitAfter)
        .column("before_ms", Row::change, Change::beforeMs)
        .column("after_ms", Row::change, Change::afterMs)
        .column("ratio", Row::change, Change::ratio)
        .column("low", Row::change, Change::low)
        .column("high", Row::change, Change::high)
        .column("recent", Row::onset, Onset::recent)
        .column(
            "moved",
            Row::change,
            change -> change.moved().isEmpty() ? null : change.moved().get(0).name())
        .build();
  }

  static String finding(Change change) {
    return change.slower() ? "slower" : "faster";
  }

  private static Stream<Row> rows(Series series) {
    List<Row> rows = new ArrayList<>();
    Trends.Stopped stopped = series.stopped();
    if (stopped != null) {
      Onset onset =
          new Onset(
              stopped.since(), stopped.commitBefore(), stopped.commitAfter(), stopped.recent());
      rows.add(new Row(series, "stopped_passing", onset, null));
    }
    for (Change change : series.changes()) {
      Onset onset =
          new Onset(
              change.after().at(),
              change.before().commit(),
              change.after().commit(),
              change.recent());
      rows.add(new Row(series, finding(change), onset, change));
    }
    if (rows.isEmpty()) {
      rows.add(new Row(series, series.longEnough() ? "steady" : "too_few_runs", null, null));
    }
    return rows.stream();
  }

  private static ObjectNode series(Series series, ObjectNode node) {
    Trends.Subject subject = series.subject();
    text(node, "source", subject.source());
    text(node, "repository", subject.repository());
    text(node, "command", subject.command().display());
    text(node, "commandFingerprint", subject.command().fingerprint());
    text(node, "provider", subject.provider());
    text(node, "machineType", subject.machineType());
    if (subject.coldRun() != null) {
      node.put("coldRun", subject.coldRun());
    }
    node.put("runs", series.runs())
        .put("failures", series.failures())
        .put("retired", series.retired())
        .put("monthlyAddedMs", Math.round(series.monthlyAddedMs()))
        .put("enoughRuns", series.longEnough());
    Trends.Stopped stopped = series.stopped();
    if (stopped != null) {
      ObjectNode streak =
          node.putObject("stoppedPassing")
              .put("runs", stopped.runs())
              .put("since", stopped.since().toString())
              .put("recent", stopped.recent());
      text(streak, "commitBefore", stopped.commitBefore());
      text(streak, "commitAfter", stopped.commitAfter());
    }
    ArrayNode levels = node.putArray("levels");
    for (Trends.Level level : series.levels()) {
      levels
          .addObject()
          .put("from", level.first().at().toString())
          .put("to", level.last().at().toString())
          .put("runs", level.last().index() - level.first().index() + 1)
          .put("medianMs", level.medianMs());
    }
    ArrayNode changes = node.putArray("changes");
    series.changes().forEach(change -> change(change, changes.addObject()));
    return node;
  }

  private static void change(Change change, ObjectNode node) {
    node.put("finding", finding(change))
        .put("at", change.after().at().toString())
        .put("index", change.after().index());
    text(node, "commitBefore", change.before().commit());
    text(node, "commitAfter", change.after().commit());
    node.put("ratio", change.ratio())
        .put("low", change.low())
        .put("high", change.high())
        .put("now", change.now())
        .put("p", change.p())
        .put("beforeMs", change.beforeMs())
        .put("afterMs", change.afterMs())
        .put("runsBefore", change.runsBefore())
        .put("runsAfter", change.runsAfter())
        .put("recent", change.recent())
        .put("stands", change.stands());
    ObjectNode range =
        node.putObject("within")
            .put("from", change.notBefore().at().toString())
            .put("to", change.notAfter().at().toString());
    text(range, "fromCommit", change.notBefore().commit());
    text(range, "toCommit", change.notAfter().commit());
    ArrayNode moved = node.putArray("moved");
    change
        .moved()
        .forEach(
            part ->
                moved
                    .addObject()
                    .put("name", part.name())
                    .put("beforeMs", part.beforeMs())
                    .put("afterMs", part.afterMs()));
  }

  private static void text(ObjectNode node, String key, String text) {
    if (!text.isEmpty()) {
      node.put(key, text);
    }
  }
}
