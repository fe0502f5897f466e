package furlong.workflow.expression;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a value before the run.
 *
 * @param json the value, if it is certain
 * @param mayBeTrue false only where it is certainly falsy, which can be known of an uncertain value
 * @param settled whether the race's push would give another value, so that a copy must state it
 */
public record PartialValue(@Nullable JsonNode json, boolean mayBeTrue, boolean settled) {
  public static final PartialValue NULL = of(NullNode.getInstance());
  public static final PartialValue UNKNOWN = new PartialValue(null, true, false);

  public static PartialValue of(JsonNode json) {
    return new PartialValue(json, Operations.truthy(json), false);
  }

  public static PartialValue of(String text) {
    return of(new TextNode(text));
  }

  /** The same value, marked as settled if {@code is}. */
  public PartialValue settled(boolean is) {
    return new PartialValue(json, mayBeTrue, settled || is);
  }

  /** As a string, which is how variables and an action's inputs hold it. */
  public PartialValue asText() {
    return (json == null || json.isContainerNode() ? UNKNOWN : of(Operations.text(json)))
        .settled(settled);
  }

  /** What lies under these keys, whose case is ignored. A POJO node stands for an unknown part. */
  public PartialValue at(List<String> keys) {
    if (json == null) {
      return keys.isEmpty() ? this : UNKNOWN.settled(settled);
    }
    JsonNode node = json;
    for (String key : keys) {
      if (node.isPojo()) {
        break;
      }
      node =
          node.isArray() && key.matches("\\d{1,9}")
              ? requireNonNullElse(node.get(Integer.parseInt(key)), NullNode.getInstance())
              : node.propertyStream()
                  .filter(entry -> entry.getKey().equalsIgnoreCase(key))
                  .map(Map.Entry::getValue)
                  .findFirst()
                  .orElse(NullNode.getInstance());
    }
    return (isKnown(node) ? of(node) : UNKNOWN).settled(settled);
  }

  private static boolean isKnown(JsonNode node) {
    return !node.isPojo() && node.valueStream().allMatch(PartialValue::isKnown);
  }
}
