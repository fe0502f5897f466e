package furlong.benchmarks;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * Audits the real history around each commit of the outside data's backtests, with all the other
 * commits of that time in it, and counts those that are credited.
 */
final class ChangeFigures {
  /** The outside data names these as the commits whose effect is beyond doubt. */
  private static final List<String> LARGE = List.of("bccb8c2c8", "4454e6b36", "a43ca1415");

  private ChangeFigures() {}

  static void measure(RealHistory history, Path scratch, Scorecard card) throws IOException {
    Map<String, List<CSVRecord>> byCommit;
    try (CSVParser rows =
        CSVFormat.TDF
            .builder()
            .setHeader()
            .setQuote(null)
            .get()
            .parse(Files.newBufferedReader(RealHistory.FOLDER.resolve("backtests.tsv")))) {
      byCommit =
          rows.stream().collect(groupingBy(row -> row.get("commit"), LinkedHashMap::new, toList()));
    }
    int large = 0;
    int harmless = 0;
    int harmlessCredited = 0;
    Map<String, Boolean> others = new TreeMap<>();
    for (Map.Entry<String, List<CSVRecord>> each : byCommit.entrySet()) {
      String commit = each.getKey();
      CSVRecord row = each.getValue().get(0);
      Cli user = new Cli(scratch.resolve(commit));
      // One commit is no longer on its default branch, which was rewritten; another branch still
      // has it.
      history.cloneInto(
          user,
          row.get("repository"),
          history.git(
              user,
              row.get("repository"),
              "for-each-ref",
              "--contains",
              commit,
              "--sort=-symref",
              "--count=1",
              "--format=%(objectname)",
              "refs/remotes/origin"));
      history.importInto(
          user,
          row.get("repository"),
          times(each.getValue(), "before_from").min(Comparator.naturalOrder()).orElseThrow(),
          times(each.getValue(), "after_to").max(Comparator.naturalOrder()).orElseThrow(),
          (run, jobs) -> true);
      JsonNode changes = user.run("audit", "--format", "json").succeeds().json().path("changes");
      JsonNode change =
          changes
              .valueStream()
              .filter(found -> found.path("commit").asText().equals(commit))
              .findFirst()
              .orElseThrow(() -> new IllegalStateException(commit + " is not among the changes"));
      changes
          .valueStream()
          .filter(found -> !byCommit.containsKey(found.path("commit").asText()))
          .forEach(
              found ->
                  others.merge(
                      found.path("commit").asText().substring(0, 9),
                      isCredited(found),
                      Boolean::logicalOr));
      card.note(
          "%s %s: runner time %s; wait %s",
          commit.substring(0, 9),
          row.get("kind"),
          words(change.path("runnerTime")),
          words(change.path("wait")));
      large += LARGE.contains(commit.substring(0, 9)) && isCredited(change) ? 1 : 0;
      if (row.get("minutes_expect").equals("none")) {
        harmless++;
        harmlessCredited += isCredited(change) ? 1 : 0;
      }
    }
    card.atLeast("changes: large commits credited", large, LARGE.size());
    card.atMost("changes: harmless commits credited, of " + harmless, harmlessCredited, 0);
    card.note(
        "changes: of %d other commits in those times, these are credited: %s",
        others.size(),
        others.entrySet().stream().filter(Map.Entry::getValue).map(Map.Entry::getKey).toList());
  }

  private static Stream<Instant> times(List<CSVRecord> rows, String column) {
    return rows.stream().map(row -> Instant.parse(row.get(column)));
  }

  private static boolean isCredited(JsonNode change) {
    return change.findValuesAsText("finding").stream()
        .anyMatch(finding -> !finding.equals("undecided"));
  }

  private static String words(JsonNode effect) {
    return effect.path("ratio")
        + " ("
        + effect.path("low")
        + " to "
        + effect.path("high")
        + "), predicted "
        + effect.path("predictedLow")
        + " to "
        + effect.path("predictedHigh")
        + ", "
        + effect.path("finding").asText();
  }
}
