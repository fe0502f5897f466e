package furlong.ledger;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import furlong.model.WorkflowRun;
import furlong.support.time.Rfc3339;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Walks through JSON and holds each value to its type. As in crabbox, {@code null} is a type's
 * zero.
 */
final class Cursor {
  static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(200).build())
          .build();

  /** What Go writes for a time that was never set. */
  private static final Instant NEVER = Instant.ofEpochSecond(-62_135_596_800L);

  private final JsonParser json;

  private @Nullable WorkflowRun lastRun;
  private Shape.Key key = Shape.Key.unknown("");

  /** The parser must stand on the value to be read. */
  Cursor(JsonParser json) {

    this.json = json;
  }

  /** Moves to the value of the next key of one of crabbox's objects; false at the object's end. */
  boolean nextKey(Shape shape) throws IOException {
    String name = json.nextFieldName();
    if (name == null) {
      return false;
    }
    key = shape.key(name);
    json.nextToken();
    return true;
  }

  /**
   * Moves to the value of the next key of one of Furlong's own objects, whose reader checks each
   * value.
   */
  boolean nextKey() throws IOException {
    return nextKey(Shape.OPEN);
  }

  String key() {
    return key.name();
  }

  /** Moves to the list's next item; false at its end. */
  boolean nextItem() throws IOException {
    return json.nextToken() != JsonToken.END_ARRAY;
  }

  boolean isNull() {
    return json.hasToken(JsonToken.VALUE_NULL);
  }

  boolean isObject() throws IOException {
    return is(JsonToken.START_OBJECT, "an object");
  }

  boolean isList() throws IOException {
    return is(JsonToken.START_ARRAY, "a list");
  }

  String text() throws IOException {
    return is(JsonToken.VALUE_STRING, "a string") ? json.getText() : "";
  }

  @Nullable String optionalText() throws IOException {
    return isNull() ? null : text();
  }

  @Nullable Instant time() throws IOException {
    if (isNull()) {
      return null;
    }
    Instant time = Rfc3339.parse(text());
    if (time == null) {
      throw wrong("an RFC 3339 time such as 2026-03-01T10:00:00Z");
    }
    return time.equals(NEVER) ? null : time;
  }

  LocalDate day() throws IOException {
    Instant start = Rfc3339.parse(text() + "T00:00:00Z");
    if (start == null) {
      throw wrong("a date such as 2026-10-26");
    }
    return LocalDate.ofInstant(start, ZoneOffset.UTC);
  }

  List<String> texts() throws IOException {
    List<String> items = new ArrayList<>(2);
    if (isList()) {
      while (nextItem()) {
        items.add(text());
      }
    }
    return items;
  }

  long integer() throws IOException {
    if (!is(JsonToken.VALUE_NUMBER_INT, "a whole number")) {
      return 0;
    }
    if (json.getNumberType() == JsonParser.NumberType.BIG_INTEGER) {
      throw wrong("a whole number of at most 64 bits");
    }
    return json.getLongValue();
  }

  /** A whole number from 0 to {@code most}. */
  long count(long most) throws IOException {
    long value = integer();
    if (value < 0 || value > most) {
      throw wrong("a number from 0 to " + most);
    }
    return value;
  }

  int count() throws IOException {
    return (int) count(Integer.MAX_VALUE);
  }

  /**
   * An exact number that is not negative, and not so far from 1 that sums with it take for ever.
   */
  BigDecimal decimal() throws IOException {
    BigDecimal value;
    try {
      value = json.currentToken().isNumeric() ? json.getDecimalValue() : null;
    } catch (NumberFormatException exponentOverflows) {
      value = null;
    }
    if (value == null || value.signum() < 0 || Math.abs((long) value.scale()) > 40) {
      throw wrong("a decimal number of 0 or more");
    }
    return value;
  }

  boolean flag() throws IOException {
    return json.hasToken(JsonToken.VALUE_TRUE)
        || (is(JsonToken.VALUE_FALSE, "true or false") && json.getBooleanValue());
  }

  @Nullable Boolean optionalFlag() throws IOException {
    return isNull() ? null : flag();
  }

  /**
   * Gives the last run again if this one equals it. A run's jobs stand together in a ledger, so
   * they then share one object.
   */
  WorkflowRun shared(WorkflowRun run) {
    if (lastRun == null || !lastRun.equals(run)) {
      lastRun = run;
    }
    return lastRun;
  }

  /** Checks the value of a key that is not kept, and passes it. */
  void pass() throws IOException {
    switch (key.type()) {
      case TEXT -> is(JsonToken.VALUE_STRING, "a string");
      case TEXTS -> texts();
      case INTEGER -> integer();
      case FLAG -> flag();
      case OBJECT -> isObject();
      case OBJECTS -> passObjects(requireNonNull(key.items()));
      case KEPT, ANY -> {}
    }
    json.skipChildren();
  }

  /** The error for the current value, with the path that leads to it. */
  InvalidRecordException wrong(String wanted) throws IOException {
    String path = json.getParsingContext().pathAsPointer().toString().replace('/', '.');
    String whole = json.getText();
    String shown =
        (whole.length() > 40 ? whole.substring(0, 40) + "..." : whole).replaceAll("\\p{Cc}", "?");
    String found =
        switch (json.currentToken()) {
          case START_OBJECT -> "an object";
          case START_ARRAY -> "a list";
          case VALUE_STRING -> "\"" + shown + "\"";
          default -> shown;
        };
    return new InvalidRecordException(
        (path.isEmpty() ? "the value" : path.substring(1))
            + " is "
            + found
            + ", but must be "
            + wanted);
  }

  private void passObjects(Shape items) throws IOException {
    if (isList()) {
      while (nextItem()) {
        if (isObject()) {
          while (nextKey(items)) {
            pass();
          }
        }
      }
    }
  }

  private boolean is(JsonToken wanted, String inWords) throws IOException {
    JsonToken token = json.currentToken();
    if (token != wanted && token != JsonToken.VALUE_NULL) {
      throw wrong(inWords);
    }
    return token == wanted;
  }
}
