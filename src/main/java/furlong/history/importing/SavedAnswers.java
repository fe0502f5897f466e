package furlong.history.importing;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import furlong.github.Run;
import furlong.github.RunJob;
import furlong.support.input.Json;
import furlong.support.input.JsonFault;
import furlong.support.input.Names;
import furlong.support.input.Problems;
import furlong.support.time.Days;
import java.io.CharConversionException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.input.BoundedInputStream;

/**
 * Reads and checks the runs and jobs in files of the API's answers and of webhook events, and keeps
 * none of them.
 */
final class SavedAnswers {
  static final int MOST_BYTES = 64 << 20;
  private static final String REMEDY =
      "save the API's own answer, as with: gh api --paginate 'repos/OWNER/NAME/actions/runs/ID/jobs?filter=all'";

  private static final List<String> STATUSES =
      List.of("completed", "in_progress", "pending", "queued", "requested", "waiting");

  private static final byte[] GZIP = {0x1f, (byte) 0x8b};

  private final Receiver receiver;
  private final Problems problems;

  /** {@code repository} is that of the event around a run or a job, if there was one. */
  interface Receiver {
    default void run(Run run, JsonNode repository) {}

    void job(RunJob job, JsonNode repository) throws IOException, InterruptedException;

    /** One page of a listing, which says how many there are in all. */
    default void page(String file, boolean ofRuns, JsonNode items, long total) {}
  }

  SavedAnswers(Receiver receiver, Problems problems) {
    this.receiver = receiver;
    this.problems = problems;
  }

  /**
   * A file may hold several answers, one after another or in an array, as {@code gh api} saves
   * pages.
   */
  void read(String name, Path file) throws IOException, InterruptedException {
    if (Files.size(file) > MOST_BYTES) {
      problems.add(name, "larger than the limit of 64 MiB; split it into several files");
      return;
    }
    try (InputStream in = unpacked(file);
        JsonParser parser = Json.MAPPER.createParser(in)) {
      if (parser.nextToken() == null) {
        problems.add(name, "the file is empty; " + REMEDY);
      }
      for (; parser.hasCurrentToken(); parser.nextToken()) {
        if (!parser.hasToken(JsonToken.START_ARRAY) && !parser.hasToken(JsonToken.END_ARRAY)) {
          String where = name + ":" + parser.currentTokenLocation().getLineNr();
          take(Json.MAPPER.readTree(parser), name, where);
        }
      }
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();

      problems.add(
          name + (at == null ? "" : ":" + at.getLineNr()), JsonFault.of(e) + "; " + REMEDY);
    } catch (CharConversionException e) {
      problems.add(name, "not text; " + REMEDY);
    } catch (ZipException | EOFException e) {
      problems.add(name, "its gzip is damaged or cut short; get the file again");
    } catch (TooLargeException e) {
      problems.add(
          name, "larger than the limit of 64 MiB once it is unpacked; split it into several files");
    }
  }

  /** A file is known to be gzipped by its first bytes, since standard input has no name. */
  private static InputStream unpacked(Path file) throws IOException {
    byte[] head;
    try (InputStream in = Files.newInputStream(file)) {
      head = in.readNBytes(2);
    }
    if (!Arrays.equals(head, GZIP)) {
      return Files.newInputStream(file);
    }
    return BoundedInputStream.builder()
        .setInputStream(new GZIPInputStream(Files.newInputStream(file), 1 << 16))
        .setMaxCount(MOST_BYTES + 1L)
        .setOnMaxCount(
            (most, count) -> {
              throw new TooLargeException();
            })
        .get();
  }

  private static final class TooLargeException extends IOException {
    private static final long serialVersionUID = 1L;
  }

  private void take(JsonNode answer, String file, String where)
      throws IOException, InterruptedException {
    JsonNode repository = answer.path("repository");
    if (answer.path("workflow_runs").isArray()) {
      answer.path("workflow_runs").forEach(run -> takeRun(run, repository, where));
      receiver.page(file, true, answer.path("workflow_runs"), answer.path("total_count").asLong());
    } else if (answer.path("jobs").isArray()) {
      for (JsonNode job : answer.path("jobs")) {
        takeJob(job, repository, where);
      }
      receiver.page(file, false, answer.path("jobs"), answer.path("total_count").asLong());
      if (answer.has("run") || answer.has("workflow_id")) {
        takeRun(answer.has("run") ? answer.path("run") : answer, repository, where);
      }
    } else if (answer.has("workflow_job")) {
      takeJob(answer.path("workflow_job"), repository, where);
    } else if (answer.has("workflow_run")) {
      takeRun(answer.path("workflow_run"), repository, where);
    } else if (answer.has("run_id")) {
      takeJob(answer, repository, where);
    } else if (answer.has("workflow_id")
        || answer.has("jobs_url")
        || answer.has("run_number")
        || (answer.has("head_sha") && answer.has("event"))) {
      takeRun(answer, repository, where);
    } else if (answer.has("message")) {
      problems.add(
          where,
          "this is an error that GitHub answered, " + answer.path("message") + "; " + REMEDY);
    } else {
      problems.add(
          where, "not a run, a list of runs, a list of jobs or a workflow_job event; " + REMEDY);
    }
  }

  private void takeRun(JsonNode run, JsonNode repository, String where) {
    if (isId(run.path("id"))) {
      receiver.run(new Run(run), repository);
    } else {
      problems.add(where, "a run has no numeric \"id\"; " + REMEDY);
    }
  }

  private void takeJob(JsonNode json, JsonNode repository, String where)
      throws IOException, InterruptedException {
    if (!isId(json.path("id"))
        || !isId(json.path("run_id"))
        || !json.path("name").isTextual()
        || !json.path("status").isTextual()) {
      problems.add(
          where,
          "a job lacks its numeric \"id\" or \"run_id\", its \"name\" or its \"status\"; "
              + REMEDY);
      return;
    }
    String job = where + ": job " + json.path("id");
    // Another spelling would pass for an unfinished job, or for a failed one.
    if (!STATUSES.contains(json.path("status").asText())) {
      problems.add(job, Names.unknown("status", json.path("status").asText(), STATUSES));
    }
    if (json.hasNonNull("conclusion") && !json.path("conclusion").asText().matches("[a-z_]*")) {
      problems.add(
          job,
          "conclusion is "
              + json.path("conclusion")
              + "; spell it as the API does, such as \"success\"");
    }
    for (String list : List.of("labels", "steps")) {
      if (json.hasNonNull(list) && !json.path(list).isArray()) {
        problems.add(job, "\"" + list + "\" is not a list; " + REMEDY);
      }
    }
    Stream.concat(Stream.of(json), json.path("steps").valueStream())
        .forEach(owner -> checkTimes(owner, job));
    receiver.job(new RunJob(json), repository);
  }

  /** A time that cannot be read would otherwise pass for one that is absent. */
  private void checkTimes(JsonNode owner, String where) {
    for (String field : List.of("created_at", "started_at", "completed_at")) {
      if (owner.hasNonNull(field)) {
        Optional<Instant> time = Days.timestamp(owner.path(field).asText());
        if (time.isEmpty()) {
          problems.add(
              where, field + " is " + owner.path(field) + "; write a time as 2026-01-31T09:30:00Z");
        } else if (time.get().atOffset(ZoneOffset.UTC).getYear() / 1000 != 2) {
          problems.add(
              where,
              field
                  + " is "
                  + owner.path(field)
                  + ", which is no time at which a job ran; make it null");
        }
      }
    }
  }

  private static boolean isId(JsonNode value) {
    return value.isIntegralNumber() && value.canConvertToLong() && value.asLong() > 0;
  }
}
