package furlong.bench;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import furlong.bench.analysis.GroupSummary;
import furlong.bench.analysis.GroupSummary.PhaseSummary;
import furlong.bench.analysis.LedgerSummary;
import furlong.bench.analysis.Policy;
import furlong.model.Filter;
import furlong.support.time.Durations;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The JSON of {@code bench report} and {@code bench check}. It must equal crabbox's, so no field
 * may be added.
 */
final class BenchJson {
  private static final JsonFactory FACTORY =
      JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();

  private final JsonGenerator json;

  private BenchJson(OutputStream out) throws IOException {
    json = FACTORY.createGenerator(out);
    json.writeStartObject();
    json.writeNumberField("schemaVersion", 1);
  }

  static void report(
      LedgerSummary summary, int minSamples, String store, Instant now, OutputStream out)
      throws IOException {
    BenchJson writer = new BenchJson(out);
    writer.text("generatedAt", now.toString());
    writer.text("storePath", store);
    writer.reportBody(summary, minSamples);
    writer.finish();
  }

  static void check(LedgerSummary summary, Policy policy, OutputStream out) throws IOException {
    BenchJson writer = new BenchJson(out);
    writer.checkBody(summary, policy);
    writer.finish();
  }

  private void reportBody(LedgerSummary summary, int minSamples) throws IOException {
    Filter filter = summary.filter();
    json.writeObjectFieldStart("filters");
    text("since", filter.since());
    if (filter.sinceTime() != null) {
      text("sinceTime", filter.sinceTime().truncatedTo(ChronoUnit.SECONDS).toString());
    }
    textsIfAny("providers", filter.providers());
    text("commandFingerprint", filter.commandFingerprint());
    json.writeNumberField("minSamples", minSamples);
    json.writeEndObject();
    json.writeNumberField("observationCount", summary.observations());
    json.writeNumberField("matchedCount", summary.matched());
    if (summary.groups().isEmpty()) {
      json.writeNullField("groups");
    } else {
      json.writeArrayFieldStart("groups");
      for (GroupSummary group : summary.groups()) {
        reportGroup(group, minSamples);
      }
      json.writeEndArray();
    }
    textsIfAny("warnings", summary.warnings(minSamples));
  }

  private void reportGroup(GroupSummary group, int minSamples) throws IOException {
    startGroup(group, group.command().fingerprint());
    json.writeNumberField("n", group.successes());
    json.writeNumberField("observationCount", group.observations());
    json.writeNumberField("failureCount", group.failures());
    json.writeNumberField("runnerTotalN", group.runnerTotal().n());
    time("medianTotalMs", group.total().medianMs());
    time("p95TotalMs", group.total().p95Ms());
    time("medianRunnerTotalMs", group.runnerTotal().medianMs());
    time("p95RunnerTotalMs", group.runnerTotal().p95Ms());
    time("medianSyncMs", group.sync().medianMs());
    time("medianCommandMs", group.commandTime().medianMs());
    phases("runnerPhases", group.runnerPhases());
    phases("syncPhases", group.syncPhases());
    countIfAny("syncSkippedCount", group.syncSkipped());
    json.writeBooleanField("insufficientEvidence", group.successes() < minSamples);
    text("evidence", group.evidence(minSamples));
    json.writeEndObject();
  }

  private void phases(String key, List<PhaseSummary> phases) throws IOException {
    if (phases.isEmpty()) {
      return;
    }
    json.writeArrayFieldStart(key);
    for (PhaseSummary phase : phases) {
      json.writeStartObject();
      text("name", phase.name());
      if (phase.opaque()) {
        json.writeBooleanField("opaque", true);
      }
      json.writeNumberField("n", phase.times().n());
      time("medianMs", phase.times().medianMs());
      time("p95Ms", phase.times().p95Ms());
      countIfAny("skippedCount", phase.skipped());
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void checkBody(LedgerSummary summary, Policy policy) throws IOException {
    json.writeObjectFieldStart("filters");
    text("since", summary.filter().since());
    textsIfAny("providers", summary.filter().providers());
    json.writeBooleanField(
        "commandFingerprintSet", !summary.filter().commandFingerprint().isEmpty());
    json.writeEndObject();
    json.writeObjectFieldStart("policy");
    json.writeNumberField("minSamples", policy.minSamples());
    json.writeNumberField("requiredRunnerTotalSamples", policy.requiredRunnerTotalSamples());
    json.writeNumberField("maxFailures", policy.maxFailures());
    text("maxP95RunnerTotal", Durations.format(policy.maxP95RunnerTotal()));
    json.writeEndObject();
    json.writeNumberField("matchedCount", summary.matched());
    json.writeNumberField("groupCount", summary.groups().size());
    json.writeBooleanField("passed", policy.passes(summary));
    texts("reasons", summary.matched() == 0 ? List.of(Policy.NO_MATCH) : List.of());
    json.writeArrayFieldStart("groups");
    for (GroupSummary group : summary.groups()) {
      checkGroup(group, policy.reasons(group));
    }
    json.writeEndArray();
  }

  private void checkGroup(GroupSummary group, List<String> reasons) throws IOException {
    startGroup(group, "");
    json.writeNumberField("observationCount", group.observations());
    json.writeNumberField("successfulSamples", group.successes());
    json.writeNumberField("failureCount", group.failures());
    json.writeNumberField("runnerTotalN", group.runnerTotal().n());
    json.writePOJOField("p95RunnerTotalMs", group.runnerTotal().p95Ms());
    json.writeBooleanField("passed", reasons.isEmpty());
    texts("reasons", reasons);
    json.writeEndObject();
  }

  private void startGroup(GroupSummary group, String fingerprint) throws IOException {
    json.writeStartObject();
    json.writeStringField("source", group.source());
    json.writeStringField("provider", group.provider());
    text("providerFamily", group.providerClass().family());
    text("providerKind", group.providerClass().kind());
    text("providerCategory", group.providerClass().category());
    text("machineType", group.machineType());
    text("commandFingerprint", fingerprint);
    if (group.coldRun() != null) {
      json.writeBooleanField("coldRun", group.coldRun());
    }
  }

  private void text(String key, String text) throws IOException {
    if (!text.isEmpty()) {
      json.writeStringField(key, text);
    }
  }

  private void texts(String key, List<String> texts) throws IOException {
    json.writeFieldName(key);
    json.writeArray(texts.toArray(new String[0]), 0, texts.size());
  }

  private void textsIfAny(String key, List<String> texts) throws IOException {
    if (!texts.isEmpty()) {
      texts(key, texts);
    }
  }

  private void time(String key, @Nullable Long ms) throws IOException {
    if (ms != null) {
      json.writeNumberField(key, ms);
    }
  }

  private void countIfAny(String key, int count) throws IOException {
    if (count > 0) {
      json.writeNumberField(key, count);
    }
  }

  private void finish() throws IOException {
    json.writeEndObject();
    json.writeRaw('\n');
    json.close();
  }
}
