package furlong.ledger;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Any JSON, by Jackson, which has the last word on what is valid. */
record ParsedTokens(JsonParser json) implements Tokens {
  @Override
  public @Nullable JsonToken current() {
    return json.currentToken();
  }

  @Override
  public Shape.@Nullable Key nextKey(Shape shape) throws IOException {
    String key = json.nextFieldName();
    if (key == null) {
      return null;
    }
    json.nextToken();
    return shape.key(key);
  }

  @Override
  public boolean nextItem() throws IOException {
    return json.nextToken() != JsonToken.END_ARRAY;
  }

  @Override
  public String text(boolean repeats) throws IOException {
    return json.getText();
  }

  @Override
  public boolean fitsLong() throws IOException {
    return json.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
  }

  @Override
  public long integer() throws IOException {
    return json.getLongValue();
  }

  @Override
  public void skip() throws IOException {
    json.skipChildren();
  }

  @Override
  public String path() {
    return json.getParsingContext()
        .pathAsPointer()
        .toString()
        .replace('/', '.')
        .replaceFirst("^\\.", "");
  }
}
