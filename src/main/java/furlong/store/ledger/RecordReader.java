package furlong.store.ledger;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import furlong.support.time.Rfc3339;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads and checks one record. */
final class RecordReader {
  /** What Go writes for a time that was never set. */
  private static final Instant NEVER = Instant.ofEpochSecond(-62_135_596_800L);

  private static final Timing NO_TIMING = Timing.builder("").build();

  private RecordReader() {}

  static TimingRecord read(byte[] bytes, int from, int to, StringPool texts) throws IOException {
    try (JsonParser json = Cursor.FACTORY.createParser(bytes, from, to - from)) {
      Cursor in = new Cursor(json, texts);
      JsonToken first = json.nextToken();
      if (first != JsonToken.START_OBJECT) {
        throw first == null
            ? new InvalidRecordException("there is no record")
            : in.wrong("an object");
      }
      TimingRecord record = record(in);
      if (json.nextToken() != null) {
        throw new InvalidRecordException("the line goes on after the record's end");
      }
      return record;
    }
  }

  static TimingRecord record(Cursor in) throws IOException {
    long version = 0;
    Instant recordedAt = null;
    String source = "";
    Subject benchmark = Subject.NONE;
    Timing timing = NO_TIMING;
    Extension furlong = Extension.NONE;
    while (in.nextKey(Shape.RECORD)) {
      switch (in.key()) {
        case "schemaVersion" -> version = in.integer();
        case "recordedAt" -> recordedAt = time(in);
        case "source" -> source = in.text();
        case "benchmark" -> benchmark = in.isObject() ? benchmark(in) : Subject.NONE;
        case "timing" -> timing = in.isObject() ? timing(in) : NO_TIMING;
        case "furlong" -> furlong = in.isObject() ? ExtensionReader.read(in) : Extension.NONE;
        default -> in.pass();
      }
    }
    if (version != TimingRecord.SCHEMA_VERSION) {
      throw new InvalidRecordException(
          "schemaVersion is " + (version == 0 ? "missing or 0" : version) + ", but must be 1");
    }
    return new TimingRecord(recordedAt, source, benchmark, timing, furlong);
  }

  private static @Nullable Instant time(Cursor in) throws IOException {
    if (in.isNull()) {
      return null;
    }
    Instant time = Rfc3339.parse(in.id());
    if (time == null) {
      throw in.wrong("an RFC 3339 time such as 2026-03-01T10:00:00Z");
    }
    return time.equals(NEVER) ? null : time;
  }

  private static Subject benchmark(Cursor in) throws IOException {
    String fingerprint = "";
    String display = "";
    String repoFingerprint = "";
    String repoName = "";
    String repoHead = "";
    String family = "";
    String kind = "";
    String category = "";
    Boolean cold = null;
    long repeatIndex = 0;
    while (in.nextKey(Shape.BENCHMARK)) {
      switch (in.key()) {
        case "commandFingerprint" -> fingerprint = in.text();
        case "commandDisplay" -> display = in.text();
        case "repoFingerprint" -> repoFingerprint = in.text();
        case "repoName" -> repoName = in.text();
        case "repoHead" -> repoHead = in.text();
        case "providerFamily" -> family = in.text();
        case "providerKind" -> kind = in.text();
        case "providerCategory" -> category = in.text();
        case "coldRun" -> cold = in.optionalFlag();
        case "repeatIndex" -> repeatIndex = in.integer();
        default -> in.pass();
      }
    }
    return new Subject(
        new CommandId(fingerprint, display),
        new RepositoryId(repoFingerprint, repoName, repoHead),
        new ProviderClass(family, kind, category),
        cold,
        repeatIndex);
  }

  static Timing timing(Cursor in) throws IOException {
    Timing.Builder timing = Timing.builder("");
    while (in.nextKey(Shape.TIMING)) {
      switch (in.key()) {
        case "provider" -> timing.provider = in.text();
        case "machineType" -> timing.machineType = in.text();
        case "leaseId" -> timing.leaseId = in.id();
        case "runnerTotalMs" -> timing.runnerTotalMs = in.integer();
        case "runnerPhases" -> timing.runnerPhases = spans(in, Shape.RUNNER_PHASE);
        case "syncMs" -> timing.syncMs = in.integer();
        case "syncPhases" -> timing.syncPhases = spans(in, Shape.PHASE);
        case "syncSkipped" -> timing.syncSkipped = in.flag();
        case "commandMs" -> timing.commandMs = in.integer();
        case "commandPhases" -> timing.commandPhases = spans(in, Shape.PHASE);
        case "totalMs" -> timing.totalMs = in.integer();
        case "endToEndMs" -> timing.endToEndMs = in.integer();
        case "exitCode" -> timing.exitCode = in.integer();
        case "runStatus" -> timing.runStatus = in.text();
        case "errorKind" -> timing.errorKind = in.text();
        case "actionsRunUrl" -> timing.actionsRunUrl = in.text();
        case "runId" -> timing.runId = in.id();
        default -> in.pass();
      }
    }
    return timing.build();
  }

  private static List<StoredPhase> spans(Cursor in, Shape shape) throws IOException {
    List<StoredPhase> spans = new ArrayList<>();
    if (in.isList()) {
      while (in.nextItem()) {
        if (in.isObject()) {
          spans.add(span(in, shape));
        }
      }
    }
    return spans;
  }

  private static StoredPhase span(Cursor in, Shape shape) throws IOException {
    String name = "";
    long ms = 0;
    boolean opaque = false;
    boolean skipped = false;
    while (in.nextKey(shape)) {
      switch (in.key()) {
        case "name" -> name = in.text();
        case "ms" -> ms = in.integer();
        case "opaque" -> opaque = in.flag();
        case "skipped" -> skipped = in.flag();
        default -> in.pass();
      }
    }
    return new StoredPhase(name, ms, opaque, skipped);
  }
}
