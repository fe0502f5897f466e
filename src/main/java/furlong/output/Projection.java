package furlong.output;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.support.input.Json;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Cuts JSON down to the keys on a list, so that a field added later stays private until listed. */
public final class Projection {
  private Projection() {}

  /**
   * A copy with only the allowed values.
   *
   * @param allowed exact paths of plain values, such as {@code groups.n}; arrays add nothing to a
   *     path, and allowing an object's path allows nothing in it
   */
  public static JsonNode keep(JsonNode json, Set<String> allowed) {
    Set<String> containers = new HashSet<>();
    for (String path : allowed) {
      for (int dot = path.indexOf('.'); dot >= 0; dot = path.indexOf('.', dot + 1)) {
        containers.add(path.substring(0, dot));
      }
    }
    containers.add("");
    return requireNonNullElse(keep(json, "", allowed, containers), Json.MAPPER.createObjectNode());
  }

  private static @Nullable JsonNode keep(
      JsonNode node, String path, Set<String> values, Set<String> containers) {
    if (node.isArray() && (values.contains(path) || containers.contains(path))) {
      ArrayNode kept = Json.MAPPER.createArrayNode();
      node.valueStream()
          .map(item -> keep(item, path, values, containers))
          .filter(Objects::nonNull)
          .forEach(kept::add);
      return kept;
    } else if (node.isObject() && containers.contains(path)) {
      ObjectNode kept = Json.MAPPER.createObjectNode();
      for (Map.Entry<String, JsonNode> field : node.properties()) {
        String inner = path.isEmpty() ? field.getKey() : path + "." + field.getKey();
        JsonNode value = keep(field.getValue(), inner, values, containers);
        if (value != null) {
          kept.set(field.getKey(), value);
        }
      }
      return kept;
    }
    return node.isValueNode() && values.contains(path) ? node : null;
  }
}
