package furlong.github.standin;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.Map;

/**
 * One request to the stand-in.
 *
 * @param path decoded, from the API's root
 * @param headers by their names in lower case
 */
public record Request(
    Instant at,
    String method,
    String path,
    Map<String, String> query,
    Map<String, String> headers,
    JsonNode body) {
  public boolean is(String wantedMethod, String pathEnd) {
    return method.equals(wantedMethod) && path.endsWith(pathEnd);
  }

  public boolean isDispatch() {
    return is("POST", "/dispatches");
  }

  /** GitHub does not say which calls count, so every one that makes or moves something does. */
  public boolean createsContent() {
    return method.equals("PATCH") || (method.equals("POST") && !path.endsWith("cancel"));
  }
}
