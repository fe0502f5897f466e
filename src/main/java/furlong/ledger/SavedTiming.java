package furlong.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import furlong.model.Subject;
import furlong.support.input.BadInputException;
import furlong.support.input.JsonFault;
import furlong.support.process.Secrets;
import java.io.ByteArrayOutputStream;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;

/**
 * A TimingReport that another tool saved: checked, and kept whole, with the fields that Furlong
 * does not know.
 */
public final class SavedTiming {
  private final String json;
  private final String provider;

  private SavedTiming(String json, String provider) {
    this.json = json;
    this.provider = provider;
  }

  /** Reads the first JSON value of the stream; {@code name} is what messages call it. */
  public static SavedTiming read(InputStream in, String name, Secrets secrets) throws IOException {
    // Unlike a store's lines, a saved file may begin with a byte order mark of any kind.
    JsonFactory files =
        Cursor.FACTORY.rebuild().enable(JsonFactory.Feature.CHARSET_DETECTION).build();
    try (JsonParser source = files.createParser(in)) {
      return checked(compact(source, secrets));
    } catch (JsonProcessingException | InvalidRecordException | CharConversionException e) {
      String line =
          e instanceof JsonProcessingException json && json.getLocation() != null
              ? ":" + json.getLocation().getLineNr()
              : "";
      throw new BadInputException(
          name
              + line
              + ": "
              + JsonFault.of(e)
              + "; nothing was recorded. Give one TimingReport object",
          e);
    }
  }

  public String provider() {
    return provider;
  }

  /** Appends a new record with this timing to a store. */
  public void appendTo(Ledger ledger, Instant now, Subject subject)
      throws IOException, InterruptedException {
    byte[] line = RecordCodec.line(subject.measurement(0).endedAt(now).build(), json);
    try {
      RecordCodec.read(line, 0, line.length);
    } catch (IOException e) {
      throw new BadInputException(
          "the record would make the store unreadable, so nothing was recorded: " + JsonFault.of(e),
          e);
    }
    try (LockedLedger locked = ledger.lock()) {
      locked.write(line);
    }
  }

  private static String compact(JsonParser source, Secrets secrets) throws IOException {
    JsonToken first = source.nextToken();
    if (first != JsonToken.START_OBJECT) {
      throw first == null
          ? new InvalidRecordException("it is empty")
          : new Cursor(source).wrong("an object");
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator copy = Cursor.FACTORY.createGenerator(bytes)) {
      copy.writeStartObject();
      while (!source.getParsingContext().inRoot()) {
        if (source.nextToken().isNumeric()) {
          refuseNegativeTime(source);
          copy.writeNumber(source.getText());
        } else if (source.hasToken(JsonToken.VALUE_STRING)) {
          copy.writeString(secrets.hide(source.getText()));
        } else {
          copy.copyCurrentEvent(source);
        }
        if (bytes.size() > Blocks.LONGEST_LINE) {
          throw new InvalidRecordException("it is over 10 MiB");
        }
      }
    }
    return bytes.toString(UTF_8);
  }

  private static void refuseNegativeTime(JsonParser source) throws IOException {
    if (source.getParsingContext().getNestingDepth() == 1 && source.getDoubleValue() < 0) {
      String key = source.currentName();
      if (key.endsWith("Ms") || Shape.TIMING.key(key).name().endsWith("Ms")) {
        throw new Cursor(source).wrong("0 or more, since no time is negative");
      }
    }
  }

  private static SavedTiming checked(String json) throws IOException {
    try (JsonParser parser = Cursor.FACTORY.createParser(json.getBytes(UTF_8))) {
      parser.nextToken();
      String provider = TimingCodec.read(new Cursor(parser)).provider;
      if (provider.isBlank()) {
        throw new InvalidRecordException("provider is missing or blank");
      }
      return new SavedTiming(json, provider);
    }
  }
}
