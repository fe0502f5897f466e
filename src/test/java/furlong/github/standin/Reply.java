package furlong.github.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.support.input.Json;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One answer of the stand-in. */
public record Reply(int status, @Nullable JsonNode body, Map<String, String> headers) {
  /** The connection is closed with no answer. */
  public static final Reply DROPPED = of(0, null);

  public static Reply of(int status, @Nullable JsonNode body) {
    return new Reply(status, body, Map.of());
  }

  public static Reply error(int status, String message) {
    return of(status, object().put("message", message));
  }

  public static ObjectNode object() {
    return Json.MAPPER.createObjectNode();
  }

  public Reply with(String header, Object value) {
    Map<String, String> more = new HashMap<>(headers);
    more.put(header, value.toString());
    return new Reply(status, body, more);
  }
}
