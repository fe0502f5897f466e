package furlong.ledger;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import furlong.model.CommandId;
import furlong.model.Measurement;
import furlong.model.MeasurementBuilder;
import furlong.model.ProviderClass;
import furlong.model.RepositoryId;
import furlong.model.RunListing;
import furlong.model.Subject;
import furlong.support.input.BadInputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes one line of a ledger as a measurement. Lines are compact, with crabbox's order
 * of fields. Values that crabbox has no field for go in the object {@code furlong}, which crabbox
 * ignores.
 */
final class RecordCodec {
  static final int SCHEMA_VERSION = 1;

  private long version;
  private @Nullable Instant recordedAt;
  private String source = "";
  private CommandId command = CommandId.NONE;
  private RepositoryId repository = RepositoryId.NONE;
  private ProviderClass providerClass = ProviderClass.NONE;
  private @Nullable Boolean cold;
  private long repeatIndex;
  private TimingCodec timing = TimingCodec.NONE;
  private @Nullable AttemptCodec attempt;
  private @Nullable JobCodec job;

  private RecordCodec() {}

  /** Reads and checks a line that must hold one record and nothing else. */
  static Measurement read(byte[] bytes, int from, int to) throws IOException {
    try (JsonParser json = Cursor.FACTORY.createParser(bytes, from, to - from)) {
      Cursor in = new Cursor(json);
      JsonToken first = json.nextToken();
      if (first != JsonToken.START_OBJECT) {
        throw first == null
            ? new InvalidRecordException("there is no record")
            : in.wrong("an object");
      }
      Measurement record = read(in);
      if (json.nextToken() != null) {
        throw new InvalidRecordException("the line goes on after the record's end");
      }
      return record;
    }
  }

  static Measurement read(Cursor in) throws IOException {
    RecordCodec record = new RecordCodec();
    while (in.nextKey(Shape.RECORD)) {
      switch (in.key()) {
        case "schemaVersion" -> record.version = in.integer();
        case "recordedAt" -> record.recordedAt = in.time();
        case "source" -> record.source = in.text();
        case "benchmark" -> record.readBenchmark(in);
        case "timing" -> record.timing = in.isObject() ? TimingCodec.read(in) : TimingCodec.NONE;
        case "furlong" -> record.readOurs(in);
        default -> in.pass();
      }
    }
    if (record.version != SCHEMA_VERSION) {
      throw new InvalidRecordException(
          "schemaVersion is "
              + (record.version == 0 ? "missing or 0" : record.version)
              + ", but must be 1");
    }
    return record.measurement(in);
  }

  /**
   * The measurement's line, with its line feed.
   *
   * @param verbatim JSON to stand for the record's timing, where another tool wrote that
   */
  static byte[] line(Measurement run, @Nullable String verbatim) throws IOException {
    return line(run, verbatim, List.of());
  }

  /** The line of listings, and of the measurement that they ride on if there is one. */
  static byte[] line(
      @Nullable Measurement run, @Nullable String verbatim, List<RunListing> listings)
      throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream(1024);
    try (JsonGenerator json = Cursor.FACTORY.createGenerator(line)) {
      write(run, verbatim, listings, new LineWriter(json));
    }
    if (line.size() > Blocks.LONGEST_LINE) {
      throw new BadInputException(
          "the record would be over 10 MiB, which no reader of a ledger accepts; make it smaller");
    }
    line.write('\n');
    return line.toByteArray();
  }

  private static void write(
      @Nullable Measurement run,
      @Nullable String verbatim,
      List<RunListing> listings,
      LineWriter out)
      throws IOException {
    out.json.writeStartObject();
    out.number("schemaVersion", SCHEMA_VERSION);
    if (run == null) {
      out.text("source", ListingCodec.OWN_SOURCE);
    } else {
      out.text("recordedAt", run.endedAt());
      out.text("source", run.subject().source());
      writeBenchmark(run.subject(), out);
      out.json.writeFieldName("timing");
      if (verbatim == null) {
        TimingCodec.write(run, out);
      } else {
        out.json.writeRawValue(verbatim);
      }
    }
    if (run == null || run.attempt() != null || run.job() != null || !listings.isEmpty()) {
      out.json.writeObjectFieldStart("furlong");
      if (run != null && run.attempt() != null) {
        AttemptCodec.write(run, run.attempt(), out);
      }
      if (run != null && run.job() != null) {
        JobCodec.write(run.job(), out);
      }
      if (!listings.isEmpty()) {
        ListingCodec.write(listings, out);
      }
      out.json.writeEndObject();
    }
    out.json.writeEndObject();
  }

  /** Whether a record is a timing, and not a line that holds only listings. */
  static boolean isTiming(Measurement record) {
    return !record.subject().source().equals(ListingCodec.OWN_SOURCE);
  }

  private Measurement measurement(Cursor in) {
    MeasurementBuilder run =
        new Subject(
                source.isBlank() ? Measurement.UNKNOWN : source.strip(),
                timing.provider,
                providerClass,
                timing.machineType,
                command,
                repository,
                cold,
                repeatIndex)
            .measurement(0)
            .endedAt(recordedAt);
    timing.fill(run);
    if (attempt != null) {
      attempt.fill(run, timing.runnerTotalMs);
    } else {
      timing.fillTimes(run, job != null);
    }
    if (job != null) {
      run.job(job.job(repository.head(), timing.actionsRunUrl, in));
    }
    return run.build();
  }

  private void readBenchmark(Cursor in) throws IOException {
    String fingerprint = "";
    String display = "";
    String repoFingerprint = "";
    String repoName = "";
    String repoHead = "";
    String family = "";
    String kind = "";
    String category = "";
    boolean given = in.isObject();
    while (given && in.nextKey(Shape.BENCHMARK)) {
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
    command = new CommandId(fingerprint, display);
    repository = new RepositoryId(repoFingerprint, repoName, repoHead);
    providerClass = new ProviderClass(family, kind, category);
  }

  private static void writeBenchmark(Subject subject, LineWriter out) throws IOException {
    out.json.writeObjectFieldStart("benchmark");
    out.text("commandFingerprint", subject.command().fingerprint());
    out.text("commandDisplay", subject.command().display());
    out.text("repoFingerprint", subject.repository().fingerprint());
    out.text("repoName", subject.repository().name());
    out.text("repoHead", subject.repository().head());
    out.text("providerFamily", subject.providerClass().family());
    out.text("providerKind", subject.providerClass().kind());
    out.text("providerCategory", subject.providerClass().category());
    out.flag("coldRun", subject.coldRun());
    out.number("repeatIndex", subject.repeatIndex());
    out.json.writeEndObject();
  }

  /** Reads the object {@code furlong}, and passes over any key that a later version added. */
  private void readOurs(Cursor in) throws IOException {
    boolean given = in.isObject();
    while (given && in.nextKey()) {
      switch (in.key()) {
        case "attempt" -> attempt = in.isObject() ? AttemptCodec.read(in) : null;
        case "job" -> job = in.isObject() ? JobCodec.read(in) : null;
        // Listings are only checked here, since StoredListings reads them.
        case ListingCodec.KEY -> ListingCodec.read(in);
        default -> in.pass();
      }
    }
  }
}
