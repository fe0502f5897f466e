package furlong.ledger;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes a record's fields by crabbox's rule: an empty text, a 0 and an absent value are left out.
 */
final class LineWriter {
  final JsonGenerator json;

  LineWriter(JsonGenerator json) {
    this.json = json;
  }

  void text(String key, @Nullable Object value) throws IOException {
    String text = Objects.toString(value, "");
    if (!text.isEmpty()) {
      json.writeStringField(key, text);
    }
  }

  void number(String key, @Nullable Number value) throws IOException {
    if (value != null && value.longValue() != 0) {
      json.writeNumberField(key, value.longValue());
    }
  }

  void flag(String key, @Nullable Boolean value) throws IOException {
    if (value != null) {
      json.writeBooleanField(key, value);
    }
  }

  void flagIfSet(String key, boolean value) throws IOException {
    flag(key, value ? true : null);
  }
}
