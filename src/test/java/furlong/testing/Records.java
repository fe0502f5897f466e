package furlong.testing;

import com.fasterxml.jackson.databind.JsonNode;
import furlong.support.input.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Lines of a ledger, written out by hand. Single quotes stand for double ones. */
public final class Records {
  private Records() {}

  /** A record whose timing has these fields. */
  public static String timing(String fields) {
    return line("'recordedAt':'2026-03-01T10:00:00Z','source':'run','timing':{" + fields + "}");
  }

  /** A record with these fields after its schema version. */
  public static String line(String fields) {
    return json("{'schemaVersion':1," + fields + "}\n");
  }

  public static String json(String text) {
    return text.replace('\'', '"');
  }

  /** Every line of a store, as JSON. */
  public static List<JsonNode> read(Path store) throws IOException {
    List<JsonNode> records = new ArrayList<>();
    for (String line : Files.readAllLines(store)) {
      records.add(Json.MAPPER.readTree(line));
    }
    return records;
  }
}
