package furlong.ledger;

import static java.util.Objects.requireNonNullElse;

import furlong.model.RunListing;
import furlong.model.RunListingBuilder;
import furlong.model.Stretch;
import furlong.model.WorkflowRun;
import furlong.model.WorkflowRunBuilder;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A record's {@code furlong.runListings}. Listings ride on the lines of the jobs that are stored
 * with them, because crabbox counts every line as a timing. Only where there is no such job do they
 * get a line of their own, which has a source of its own and no timing.
 */
final class ListingCodec {
  static final String KEY = "runListings";
  static final String OWN_SOURCE = "github-run-listing";

  /** This many runs keep a line far below the limit of its length. */
  private static final int RUNS_A_LINE = 1000;

  private ListingCodec() {}

  static List<RunListing> read(Cursor in) throws IOException {
    List<RunListing> listings = new ArrayList<>();
    for (boolean given = in.isList(); given && in.nextItem(); ) {
      if (in.isObject()) {
        listings.add(readListing(in));
      }
    }
    return listings;
  }

  private static RunListing readListing(Cursor in) throws IOException {
    RunListingBuilder listing = RunListing.of("").with();
    Instant from = null;
    Instant to = null;
    while (in.nextKey()) {
      switch (in.key()) {
        case "repository" -> listing.repository(in.text());
        case "repositoryId" -> listing.repositoryId(in.integer());
        case "otherNames" -> listing.otherNames(in.texts());
        case "workflow" -> listing.workflow(in.text());
        case "listedAt" -> listing.listedAt(in.time());
        case "from" -> from = in.time();
        case "to" -> to = in.time();
        case "runs" -> listing.runs(readRuns(in));
        case "read" -> listing.readings(readReadings(in));
        default -> in.pass();
      }
    }
    return listing
        .covered(from == null || to == null || to.isBefore(from) ? null : new Stretch(from, to))
        .build();
  }

  private static List<WorkflowRun> readRuns(Cursor in) throws IOException {
    List<WorkflowRun> runs = new ArrayList<>();
    for (boolean given = in.isList(); given && in.nextItem(); ) {
      WorkflowRunBuilder run = WorkflowRun.builder();
      for (boolean object = in.isObject(); object && in.nextKey(); ) {
        switch (in.key()) {
          case "commit" -> run.commit(in.text());
          case "url" -> run.url(in.text());
          default -> JobCodec.readOfRun(in, run);
        }
      }
      runs.add(run.build());
    }
    return runs;
  }

  private static List<RunListing.Reading> readReadings(Cursor in) throws IOException {
    List<RunListing.Reading> readings = new ArrayList<>();
    for (boolean given = in.isList(); given && in.nextItem(); ) {
      long run = 0;
      int attempt = 1;
      int jobs = 0;
      for (boolean object = in.isObject(); object && in.nextKey(); ) {
        switch (in.key()) {
          case "runId" -> run = in.integer();
          case "attempt" -> attempt = in.count();
          case "jobs" -> jobs = in.count();
          default -> in.pass();
        }
      }
      readings.add(new RunListing.Reading(run, attempt, jobs));
    }
    return readings;
  }

  static void write(List<RunListing> listings, LineWriter out) throws IOException {
    out.json.writeArrayFieldStart(KEY);
    for (RunListing listing : listings) {
      out.json.writeStartObject();
      out.text("repository", listing.repository());
      out.number("repositoryId", listing.repositoryId());
      if (!listing.otherNames().isEmpty()) {
        JobCodec.texts("otherNames", listing.otherNames(), out);
      }
      out.text("workflow", listing.workflow());
      out.text("listedAt", listing.listedAt());
      if (listing.covered() != null) {
        out.text("from", listing.covered().from());
        out.text("to", listing.covered().to());
      }
      out.json.writeArrayFieldStart("runs");
      for (WorkflowRun run : listing.runs()) {
        out.json.writeStartObject();
        JobCodec.writeRun(run.withRepository(""), out);
        out.text("commit", run.commit());
        out.text("url", run.url());
        out.json.writeEndObject();
      }
      out.json.writeEndArray();
      out.json.writeArrayFieldStart("read");
      for (RunListing.Reading reading : listing.readings()) {
        out.json.writeStartObject();
        out.json.writeNumberField("runId", reading.run());
        out.json.writeNumberField("attempt", reading.attempt());
        out.json.writeNumberField("jobs", reading.jobs());
        out.json.writeEndObject();
      }
      out.json.writeEndArray();
      out.json.writeEndObject();
    }
    out.json.writeEndArray();
  }

  /** Shares listings out among as few lines as will hold them. */
  static List<List<RunListing>> inLines(List<RunListing> listings) {
    List<List<RunListing>> lines = new ArrayList<>();
    int room = 0;
    for (RunListing part : listings.stream().flatMap(listing -> parts(listing).stream()).toList()) {
      int size = Math.max(1, part.runs().size());
      if (size > room) {
        lines.add(new ArrayList<>());
        room = RUNS_A_LINE;
      }
      lines.get(lines.size() - 1).add(part);
      room -= size;
    }
    return lines;
  }

  /**
   * Each part of a long listing covers only the time of its own runs, so that a line which a crash
   * loses leaves no time covered and empty.
   */
  private static List<RunListing> parts(RunListing listing) {
    if (listing.runs().size() <= RUNS_A_LINE) {
      return List.of(listing);
    }
    List<WorkflowRun> runs =
        listing.runs().stream()
            .sorted(Comparator.comparing(run -> requireNonNullElse(run.createdAt(), Instant.MIN)))
            .toList();
    List<RunListing> parts = new ArrayList<>();
    Stretch rest = listing.covered();
    for (int first = 0; first < runs.size(); first += RUNS_A_LINE) {
      int end = Math.min(runs.size(), first + RUNS_A_LINE);
      Instant next = end == runs.size() ? null : runs.get(end).createdAt();
      Stretch own = rest;
      if (rest != null && next != null && rest.contains(next)) {
        own = new Stretch(rest.from(), next);
        rest = new Stretch(next, rest.to());
      }
      parts.add(listing.withRuns(runs.subList(first, end)).withCovered(own));
    }
    return parts;
  }
}
