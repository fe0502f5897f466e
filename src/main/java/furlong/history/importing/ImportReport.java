package furlong.history.importing;

import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.output.Block;
import furlong.output.Document;
import furlong.output.Report;
import furlong.output.Sheet;
import furlong.output.Units;
import furlong.support.input.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What an import added, and what it left out. */
record ImportReport(Tally tally, Path store, boolean fromFiles) implements Report {
  private static final int MOST_NAMED = 5;

  @Override
  public Document document() {
    String headline =
        "Imported "
            + Units.count(tally.imported, "job")
            + " from "
            + Units.count(tally.runs.size(), "run")
            + (tally.known == 0
                ? "."
                : "; the ledger had " + Units.count(tally.known) + " already.");
    List<Block> blocks = new ArrayList<>();
    String leftOut =
        Stream.of(Omission.values())
            .filter(reason -> tally.leftOut(reason) > 0)
            .map(reason -> Units.count(tally.leftOut(reason), reason.noun()))
            .collect(Collectors.joining(", "));
    if (!leftOut.isEmpty()) {
      blocks.add(new Block.Paragraph("Left out: " + leftOut + "."));
    }
    if (tally.described > 0) {
      blocks.add(
          new Block.Paragraph(
              "Added "
                  + Units.count(tally.described, "run")
                  + " to jobs that the ledger had already."));
    }
    blocks.add(new Block.Paragraph("Ledger: " + store));
    if (tally.imported > 0) {
      blocks.add(
          new Block.Paragraph(
              "Next: furlong audit says what to change. See also furlong forecast and furlong trend."));
    }
    List<String> caveats = new ArrayList<>(unlisted(tally));
    if (tally.unread > 0) {
      caveats.add(
          "The jobs of "
              + Units.count(tally.unread, "run")
              + " are not read yet, so audit and forecast estimate them from the others. "
              + (tally.atReserve
                  ? "The rest of this hour's requests is left to other workflows. "
                  : "")
              + "The same command goes on from here.");
    }
    tally.shortLists.stream().limit(MOST_NAMED).map(ImportReport::missing).forEach(caveats::add);
    if (tally.shortLists.size() > MOST_NAMED) {
      caveats.add(
          "More lists are cut short. In all, "
              + Units.count(missing(false), "job")
              + " and "
              + Units.count(missing(true), "run")
              + " are missing.");
    }
    if (tally.withoutRuns > 0) {
      caveats.add(
          "No run was given for "
              + Units.count(tally.withoutRuns, "job")
              + ", so a pull request from a fork's main may pass for the default branch. Import the runs too, now or later.");
    }
    if (fromFiles && tally.leftOut(Omission.JOBLESS_RUN) > 0) {
      caveats.add(
          "A saved run holds no jobs. Give the answer at its jobs_url too, or import from the API.");
    }
    if (!fromFiles
        && tally.runs.size() + tally.known + tally.imported == 0
        && tally.unlisted.isEmpty()) {
      caveats.add("No run began in that time. --since looks further back.");
    }
    return new Document("Import", headline, blocks, caveats);
  }

  @Override
  public Object json() {
    ObjectNode json =
        Json.MAPPER
            .createObjectNode()
            .put("schema", "furlong-import/1")
            .put("store", store.toString());
    json.put("runs", tally.runs.size())
        .put("imported", tally.imported)
        .put("alreadyImported", tally.known);
    json.put("withoutRuns", tally.withoutRuns)
        .put("unreadRuns", tally.unread)
        .put("requests", tally.requests);
    tally.unlisted.forEach(json.putArray("unlisted")::add);
    tally.partlyListed.forEach(json.putArray("partlyListed")::add);
    json.putObject("missing").put("jobs", missing(false)).put("runs", missing(true));
    ObjectNode leftOut = json.putObject("leftOut");
    Stream.of(Omission.values())
        .forEach(reason -> leftOut.put(reason.key(), tally.leftOut(reason)));
    return json;
  }

  @Override
  public Sheet sheet() {
    Map<String, Number> counts = new LinkedHashMap<>();
    counts.put("runs", tally.runs.size());
    counts.put("imported", tally.imported);
    counts.put("alreadyImported", tally.known);
    Stream.of(Omission.values()).forEach(reason -> counts.put(reason.key(), tally.leftOut(reason)));
    counts.put("withoutRuns", tally.withoutRuns);
    counts.put("missingJobs", missing(false));
    counts.put("missingRuns", missing(true));
    counts.put("unreadRuns", tally.unread);
    counts.put("requests", tally.requests);
    return Sheet.of(counts.entrySet().stream())
        .column("what", Map.Entry::getKey)
        .column("count", Map.Entry::getValue)
        .build();
  }

  /** What the listing did not reach, before the requests ran out or because GitHub refused. */
  static List<String> unlisted(Tally tally) {
    List<String> caveats = new ArrayList<>();
    if (!tally.unlisted.isEmpty()) {
      caveats.add(
          "No runs were listed for "
              + Units.firstFew(tally.unlisted, MOST_NAMED)
              + ", as the requests ran out or GitHub refused.");
    }
    if (!tally.partlyListed.isEmpty()) {
      caveats.add(
          "Only the newest runs were listed for "
              + Units.firstFew(tally.partlyListed, MOST_NAMED)
              + ". A further import lists older ones.");
    }
    return caveats;
  }

  private long missing(boolean runs) {
    return tally.shortLists.stream()
        .filter(list -> list.ofRuns() == runs)
        .mapToLong(list -> list.total() - list.given())
        .sum();
  }

  private static String missing(Tally.ShortList list) {
    return list.file()
        + " lists "
        + Units.count(list.given())
        + " of "
        + Units.count(list.total(), list.ofRuns() ? "run" : "job")
        + "; "
        + Units.count(list.total() - list.given())
        + " missing. Save every page, with gh api --paginate.";
  }
}
