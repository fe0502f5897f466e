package furlong.ledger;

import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The plain JSON that nearly every record is: ASCII without escapes, whole numbers, and no unknown
 * objects or lists. At anything else, valid or not, it gives up, and Jackson reads the line.
 * Jackson alone is too slow for a million records: on two cores, compiling it takes the JVM about
 * as long as the whole report may.
 */
final class PlainTokens implements Tokens {
  private static final int MOST_DIGITS = 18;
  private static final int LONGEST_KEY = 1000;

  private final Texts texts = new Texts();
  private final Bytes line;

  /** For each key, the one that came after it last time, and so very likely does again. */
  private final Shape.@Nullable Key[] followers = new Shape.Key[Shape.knownKeys() + 1];

  private int lastKey;
  private JsonToken current = JsonToken.NOT_AVAILABLE;
  private int at;
  private int end;
  private int valueStart;
  private long number;

  /** Not an error, so it has no stack trace. */
  static final class GivenUp extends IOException {
    private static final long serialVersionUID = 1L;

    @Override
    public synchronized Throwable fillInStackTrace() {
      return this;
    }
  }

  PlainTokens(Bytes buffer) {
    this.line = buffer;
  }

  /**
   * Moves to the first value of a line. More lines may come before {@code to}; it never reads into
   * them.
   */
  void begin(int from, int to) throws GivenUp {
    at = from;
    end = to;
    value();
  }

  /** Passes a carriage return, and tells whether the line ends there. */
  boolean endsLine() {
    take('\r');
    return at == end || peek() == '\n';
  }

  int position() {
    return at;
  }

  @Override
  public JsonToken current() {
    return current;
  }

  @Override
  public Shape.@Nullable Key nextKey(Shape shape) throws GivenUp {
    if (take('}')) {
      current = JsonToken.END_OBJECT;
      return null;
    }
    if (current != JsonToken.START_OBJECT) {
      comma();
    }
    Shape.Key key = followers[lastKey];
    if (key != null && key.owner == shape && key.written.begins(line, at, end)) {
      at += key.written.length;
    } else {
      key = unexpectedKey(shape);
    }
    lastKey = key.number;
    take(' ');
    value();
    return key;
  }

  @Override
  public boolean nextItem() throws GivenUp {
    if (take(']')) {
      current = JsonToken.END_ARRAY;
      return false;
    }
    if (current != JsonToken.START_ARRAY) {
      comma();
    }
    value();
    return true;
  }

  @Override
  public String text(boolean repeats) throws GivenUp {
    require(current == JsonToken.VALUE_STRING);
    return repeats ? texts.of(line, valueStart + 1, at - 1) : line.latin1(valueStart + 1, at - 1);
  }

  @Override
  public boolean fitsLong() {
    return true;
  }

  @Override
  public long integer() {
    return number;
  }

  @Override
  public void skip() throws GivenUp {
    require(!current.isStructStart());
  }

  @Override
  public String path() {
    return "";
  }

  private Shape.Key unexpectedKey(Shape shape) throws GivenUp {
    int from = at + 1;
    string();
    int to = at - 1;
    require(to - from <= LONGEST_KEY && take(':'));
    Shape.Key key = shape.key(texts.of(line, from, to));
    followers[lastKey] = key.number == 0 ? null : key;
    return key;
  }

  private void value() throws GivenUp {
    valueStart = at;
    current =
        switch (peek()) {
          case '"' -> string();
          case '{' -> word("{", JsonToken.START_OBJECT);
          case '[' -> word("[", JsonToken.START_ARRAY);
          case 't' -> word("true", JsonToken.VALUE_TRUE);
          case 'f' -> word("false", JsonToken.VALUE_FALSE);
          case 'n' -> word("null", JsonToken.VALUE_NULL);
          default -> number();
        };
  }

  private JsonToken string() throws GivenUp {
    require(take('"'));
    at = line.plainTextEnd(at, end);
    require(take('"'));
    return JsonToken.VALUE_STRING;
  }

  private JsonToken word(String word, JsonToken token) throws GivenUp {
    for (int i = 0; i < word.length(); i++) {
      require(take(word.charAt(i)));
    }
    return token;
  }

  /** A fraction or an exponent is left unread, and so is no separator where one must come. */
  private JsonToken number() throws GivenUp {
    boolean negative = take('-');
    int from = at;
    long value = 0;
    for (int digit = peek() - '0'; digit >= 0 && digit <= 9; digit = peek() - '0') {
      value = value * 10 + digit;
      at++;
    }
    require(at - from == 1 || (at > from && at - from <= MOST_DIGITS && line.array()[from] != '0'));
    number = negative ? -value : value;
    return JsonToken.VALUE_NUMBER_INT;
  }

  private void comma() throws GivenUp {
    require(take(','));
    take(' ');
  }

  private boolean take(char wanted) {
    if (peek() != wanted) {
      return false;
    }
    at++;
    return true;
  }

  private int peek() {
    return at < end ? line.array()[at] : -1;
  }

  private static void require(boolean plain) throws GivenUp {
    if (!plain) {
      throw new GivenUp();
    }
  }
}
