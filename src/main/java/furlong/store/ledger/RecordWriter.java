package furlong.store.ledger;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonGenerator;
import furlong.model.Cost;
import furlong.model.Design;
import furlong.model.Hardware;
import furlong.model.ImportedJob;
import furlong.model.Measure;
import furlong.support.input.BadInputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes records as compact lines, with crabbox's order of fields and its rules for leaving them
 * out.
 */
final class RecordWriter {
  private final JsonGenerator json;

  private RecordWriter(JsonGenerator json) {
    this.json = json;
  }

  /**
   * The record's line, with its line feed.
   *
   * @param verbatim JSON to stand for the record's timing, where that has more than {@link Timing}
   *     holds
   */
  static byte[] line(TimingRecord record, @Nullable String verbatim) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream(1024);
    try (JsonGenerator json = Cursor.FACTORY.createGenerator(line)) {
      new RecordWriter(json).record(record, verbatim);
    }
    if (line.size() > Blocks.LONGEST_LINE) {
      throw new BadInputException(
          "the record would be over 10 MiB, which no reader of a ledger accepts; make it smaller");
    }
    line.write('\n');
    return line.toByteArray();
  }

  private void record(TimingRecord record, @Nullable String verbatim) throws IOException {
    json.writeStartObject();
    json.writeNumberField("schemaVersion", TimingRecord.SCHEMA_VERSION);
    text("recordedAt", record.recordedAt());
    json.writeStringField("source", record.source());
    benchmark(record.benchmark());
    json.writeFieldName("timing");
    if (verbatim == null) {
      timing(record.timing());
    } else {
      json.writeRawValue(verbatim);
    }
    BatchAttempt attempt = record.furlong().attempt();
    ImportedJob job = record.furlong().job();
    if (attempt != null || job != null) {
      json.writeObjectFieldStart("furlong");
      if (attempt != null) {
        attempt(attempt);
      }
      if (job != null) {
        job(job);
      }
      json.writeEndObject();
    }
    json.writeEndObject();
  }

  private void benchmark(Subject benchmark) throws IOException {
    json.writeObjectFieldStart("benchmark");
    text("commandFingerprint", benchmark.command().fingerprint());
    text("commandDisplay", benchmark.command().display());
    text("repoFingerprint", benchmark.repository().fingerprint());
    text("repoName", benchmark.repository().name());
    text("repoHead", benchmark.repository().head());
    text("providerFamily", benchmark.providerClass().family());
    text("providerKind", benchmark.providerClass().kind());
    text("providerCategory", benchmark.providerClass().category());
    flag("coldRun", benchmark.coldRun());
    number("repeatIndex", benchmark.repeatIndex());
    json.writeEndObject();
  }

  private void timing(Timing timing) throws IOException {
    json.writeStartObject();
    json.writeStringField("provider", timing.provider());
    text("leaseId", timing.leaseId());
    number("runnerTotalMs", timing.runnerTotalMs());
    spans("runnerPhases", timing.runnerPhases());
    json.writeNumberField("syncMs", timing.syncMs());
    spans("syncPhases", timing.syncPhases());
    json.writeBooleanField("syncSkipped", timing.syncSkipped());
    json.writeNumberField("commandMs", timing.commandMs());
    spans("commandPhases", timing.commandPhases());
    json.writeNumberField("totalMs", timing.totalMs());
    json.writeNumberField("endToEndMs", timing.endToEndMs());
    json.writeNumberField("exitCode", timing.exitCode());
    text("runStatus", timing.runStatus());
    text("errorKind", timing.errorKind());
    text("actionsRunUrl", timing.actionsRunUrl());
    text("runId", timing.runId());
    text("machineType", timing.machineType());
    json.writeEndObject();
  }

  private void spans(String key, List<StoredPhase> spans) throws IOException {
    if (spans.isEmpty()) {
      return;
    }
    json.writeArrayFieldStart(key);
    for (StoredPhase span : spans) {
      json.writeStartObject();
      json.writeStringField("name", span.name());
      if (!span.skipped() || span.ms() != 0) {
        json.writeNumberField("ms", span.ms());
      }
      flag("opaque", span.opaque() ? true : null);
      flag("skipped", span.skipped() ? true : null);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void attempt(BatchAttempt attempt) throws IOException {
    json.writeObjectFieldStart("attempt");
    text("batch", attempt.batch());
    text("key", attempt.key());
    number("round", attempt.round());
    text("origin", attempt.origin());
    text("clock", attempt.clock());
    text("vendor", attempt.vendor());
    text("arch", attempt.arch());
    number("vcpus", attempt.vcpus());
    json.writeObjectFieldStart("timesUs");
    for (Map.Entry<Measure, Duration> time : attempt.times().entrySet()) {
      json.writeNumberField(time.getKey().key(), time.getValue().toNanos() / 1000);
    }
    json.writeEndObject();
    if (attempt.design() != null) {
      design(attempt.design());
    }
    if (attempt.machine() != null) {
      machine(attempt.machine());
    }
    if (attempt.cost() != null) {
      cost(attempt.cost());
    }
    json.writeEndObject();
  }

  private void design(Design design) throws IOException {
    json.writeObjectFieldStart("design");
    json.writeBooleanField("sequential", design.sequential());
    number("repeats", design.repeats());
    text("baseline", design.baseline());
    text("metric", design.metric());
    json.writeNumberField("margin", design.margin());
    json.writeNumberField("seed", design.seed());
    json.writeEndObject();
  }

  private void machine(Hardware machine) throws IOException {
    json.writeObjectFieldStart("machine");
    text("cpuModel", machine.cpuModel());
    number("cores", requireNonNullElse(machine.cores(), 0));
    number("memoryBytes", requireNonNullElse(machine.memoryBytes(), 0L));
    text("type", machine.type());
    json.writeBooleanField("reused", machine.reused());
    json.writeEndObject();
  }

  private void cost(Cost cost) throws IOException {
    json.writeObjectFieldStart("cost");
    json.writeNumberField("amount", cost.amount());
    text("currency", cost.currency());
    number("billedS", requireNonNullElse(cost.billed(), Duration.ZERO).toSeconds());
    json.writeNumberField("perMinute", cost.perMinute());
    text("asOf", cost.asOf());
    text("rule", cost.rule());
    text("source", cost.source());
    text("note", cost.note());
    json.writeEndObject();
  }

  private void job(ImportedJob job) throws IOException {
    json.writeObjectFieldStart("job");
    number("id", job.id());
    number("runId", job.runId());
    number("attempt", job.attempt());
    text("repository", job.repository());
    text("workflow", job.workflow());
    text("workflowPath", job.workflowPath());
    text("name", job.name());
    text("branch", job.branch());
    flag("defaultBranch", job.defaultBranch());
    json.writeFieldName("labels");
    json.writeArray(job.labels().toArray(String[]::new), 0, job.labels().size());
    text("runConclusion", job.runConclusion());
    flag("neverStarted", job.neverStarted() ? true : null);
    json.writeEndObject();
  }

  private void text(String key, @Nullable Object value) throws IOException {
    String text = Objects.toString(value, "");
    if (!text.isEmpty()) {
      json.writeStringField(key, text);
    }
  }

  private void number(String key, long value) throws IOException {
    if (value != 0) {
      json.writeNumberField(key, value);
    }
  }

  private void flag(String key, @Nullable Boolean value) throws IOException {
    if (value != null) {
      json.writeBooleanField(key, value);
    }
  }
}
