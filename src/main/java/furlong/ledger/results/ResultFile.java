package furlong.ledger.results;

import com.fasterxml.jackson.core.JsonGenerator;
import furlong.model.Breakdown;
import furlong.model.Cost;
import furlong.model.Measure;
import furlong.model.Measurement;
import furlong.model.RaceFacts;
import furlong.model.Results;
import furlong.model.Span;
import furlong.model.WarmUp;
import furlong.support.input.BadInputException;
import furlong.support.input.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads {@code ci-bench/1}. What the format has no field for goes under the key {@code
 * furlong}.
 */
public final class ResultFile {
  static final String SCHEMA = "ci-bench/1";
  static final String OURS = "furlong";

  private ResultFile() {}

  /**
   * Reads a file from any tool. What is wrong with it is a {@code BadInputException} that names
   * {@code shownAs}.
   */
  public static Results read(Path file, String shownAs) throws IOException {
    if (Files.isDirectory(file)) {
      throw new BadInputException(shownAs + " is a directory; name the result files in it");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new ResultReader(shownAs).read(in);
    }
  }

  public static void write(Results results, OutputStream out) throws IOException {
    try (JsonGenerator json = Json.MAPPER.createGenerator(out).useDefaultPrettyPrinter()) {
      json.writeStartObject();
      json.writeStringField("schema", SCHEMA);
      json.writeStringField("date", results.date().toString());
      json.writeStringField("label", results.label());
      json.writeObjectFieldStart("source");
      json.writeStringField("tool", results.source().tool());
      json.writeStringField("version", results.source().version());
      json.writeStringField("repo", results.source().repo());
      json.writeStringField("base_commit", results.source().baseCommit());
      json.writeEndObject();
      json.writeObjectFieldStart(OURS);
      optional(json, "design", results.design());
      json.writeObjectField("notes", results.notes());
      writeWarmUps(json, results.warmUps());
      optional(json, "race", results.race().equals(RaceFacts.NONE) ? null : results.race());
      json.writeEndObject();
      json.writeArrayFieldStart("runs");
      for (Measurement run : results.runs()) {
        writeRun(json, run);
      }
      json.writeEndArray();
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }

  private static void writeRun(JsonGenerator json, Measurement run) throws IOException {
    json.writeStartObject();
    json.writeStringField("arm", run.arm());
    json.writeStringField("provider", run.provider());
    json.writeStringField("arch", run.arch());
    json.writeNumberField("vcpus", run.vcpus());
    json.writeStringField("fixture", run.fixture());
    json.writeStringField("scenario", run.scenario());
    json.writeNumberField("repeat", run.repeat());
    json.writeStringField("outcome", run.outcome().key());
    optional(json, "url", run.url());
    optional(json, "head_sha", run.headSha());
    json.writeObjectFieldStart("times_s");
    for (Map.Entry<Measure, Duration> time : run.times().entrySet()) {
      json.writeNumberField(time.getKey().key(), seconds(time.getValue()));
    }
    json.writeEndObject();
    Cost cost = run.cost();
    if (cost != null) {
      optional(json, "billed_s", cost.billed() == null ? null : seconds(cost.billed()));
      if (cost.currency().equals(Cost.USD)) {
        json.writeNumberField("usd", cost.amount());
        optional(json, "usd_per_minute", cost.perMinute());
      }
      optional(json, "pricing_as_of", cost.asOf());
    }
    optional(json, "note", run.note());
    json.writeObjectFieldStart(OURS);
    writeOurs(json, run);
    json.writeEndObject();
    json.writeEndObject();
  }

  private static void writeOurs(JsonGenerator json, Measurement run) throws IOException {
    optional(json, "clock", run.clock());
    optional(json, "host", run.host());
    optional(json, "started_at", run.startedAt());
    optional(json, "exit_code", run.exitCode());
    Cost cost = run.cost();
    if (cost != null) {
      if (!cost.currency().equals(Cost.USD)) {
        json.writeNumberField("cost", cost.amount());
        json.writeStringField("currency", cost.currency());
        optional(json, "per_minute", cost.perMinute());
      }
      optional(json, "billing_rule", cost.rule());
      optional(json, "price_source", cost.source());
      optional(json, "price_note", cost.note());
    }
    optional(json, "quantities", run.quantitiesByKey());
    optional(json, "figures", run.figures().isEmpty() ? null : run.figures());
    optional(json, "machine", run.hardware());
    writePhases(json, "steps", run.steps());
    Breakdown breakdown = run.breakdown();
    if (breakdown != null) {
      writePhases(json, "runner_phases", breakdown.runnerPhases());
      writePhases(json, "sync_phases", breakdown.syncPhases());
      json.writeBooleanField("sync_skipped", breakdown.syncSkipped());
      optional(json, "lease_id", breakdown.leaseId());
    }
  }

  private static void writeWarmUps(JsonGenerator json, List<WarmUp> warmUps) throws IOException {
    if (!warmUps.isEmpty()) {
      json.writeArrayFieldStart("warm_ups");
      for (WarmUp warmUp : warmUps) {
        json.writeStartObject();
        json.writeStringField("arm", warmUp.arm());
        json.writeStringField("fixture", warmUp.fixture());
        json.writeStringField("scenario", warmUp.scenario());
        json.writeBooleanField("passed", warmUp.passed());
        optional(json, "s", warmUp.time() == null ? null : seconds(warmUp.time()));
        json.writeEndObject();
      }
      json.writeEndArray();
    }
  }

  private static void writePhases(JsonGenerator json, String name, List<Span> phases)
      throws IOException {
    if (!phases.isEmpty()) {
      json.writeArrayFieldStart(name);
      for (Span phase : phases) {
        json.writeStartObject();
        json.writeStringField("name", phase.name());
        json.writeNumberField("s", seconds(phase.time()));
        json.writeEndObject();
      }
      json.writeEndArray();
    }
  }

  private static void optional(JsonGenerator json, String name, @Nullable Object value)
      throws IOException {
    if (value != null) {
      json.writeObjectField(name, value);
    }
  }

  private static BigDecimal seconds(Duration time) {
    return BigDecimal.valueOf(time.toNanos(), 9).stripTrailingZeros();
  }
}
