package furlong.workflow;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import furlong.support.input.Json;
import furlong.workflow.expression.Contexts;
import furlong.workflow.expression.PartialValue;
import furlong.workflow.expression.Template;
import furlong.workflow.yaml.Yaml;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.snakeyaml.engine.v2.common.ScalarStyle;

/**
 * What is known of the values that expressions will see.
 *
 * @param facts by their paths in lower case, such as {@code needs.plan.outputs.go}
 */
public record Scope(Map<String, PartialValue> facts) implements Contexts {
  public static final Scope EMPTY = new Scope(Map.of());

  /** A settled object with no keys. */
  public static final PartialValue NOTHING =
      PartialValue.of(Json.MAPPER.createObjectNode()).settled(true);

  @Override
  public PartialValue lookUp(String context, List<String> keys) {
    for (int known = keys.size(); known >= 0; known--) {
      PartialValue fact =
          facts.get(
              known == 0 ? context : context + "." + String.join(".", keys.subList(0, known)));
      if (fact != null) {
        return fact.at(keys.subList(known, keys.size()));
      }
    }
    return PartialValue.UNKNOWN;
  }

  /** With a fact in place of all that was known at and below its path. */
  public Scope with(String path, PartialValue value) {
    String key = path.toLowerCase(Locale.ROOT);
    Map<String, PartialValue> more = new HashMap<>(facts);
    more.keySet().removeIf(known -> known.startsWith(key) && known.startsWith(".", key.length()));
    more.put(key, value);
    return new Scope(more);
  }

  /** With a value that the copies must state. */
  public Scope settling(String path, String text) {
    return with(path, PartialValue.of(text).settled(true));
  }

  public Scope with(Scope other) {
    Map<String, PartialValue> more = new HashMap<>(facts);
    more.putAll(other.facts);
    return new Scope(more);
  }

  /** The value of a job's or a step's {@code if}; having none is true. */
  public PartialValue condition(Yaml owner) {
    String text = owner.get("if").text();
    return text.isBlank() ? PartialValue.UNKNOWN : Template.parse("if", text).evaluate(this);
  }

  /** A value with its expressions evaluated. It is certain only if all its parts are. */
  public PartialValue evaluate(Yaml yaml) {
    return PartialValue.of(partly(yaml)).at(List.of());
  }

  /** The same, where each scalar that only the run can tell stays as it is, in a POJO node. */
  public JsonNode partly(Yaml yaml) {
    if (yaml instanceof Yaml.Scalar scalar) {
      JsonNode value = evaluateScalar(scalar).json();
      return value == null ? new POJONode(scalar) : value;
    } else if (yaml instanceof Yaml.Sequence) {
      return Json.MAPPER.createArrayNode().addAll(yaml.items().stream().map(this::partly).toList());
    }
    ObjectNode object = Json.MAPPER.createObjectNode();
    yaml.entries().forEach((key, value) -> object.set(key, partly(value)));
    return object;
  }

  private PartialValue evaluateScalar(Yaml.Scalar scalar) {
    String text = scalar.text();
    if (scalar.isPlain() && text.matches("|~|null|Null|NULL")) {
      return PartialValue.NULL;
    } else if (scalar.isPlain() && text.matches("true|True|TRUE|false|False|FALSE")) {
      return PartialValue.of(BooleanNode.valueOf(Boolean.parseBoolean(text)));
    } else if (scalar.isPlain() && text.matches("[-+]?\\d+(\\.\\d*)?")) {
      return PartialValue.of(new DoubleNode(Double.parseDouble(text)));
    }
    return Template.parse("", text).evaluate(this);
  }

  /** The YAML that a workflow reads as this value. A POJO node holds its own. */
  public static Yaml toYaml(JsonNode value) {
    if (value instanceof POJONode unknown) {
      return (Yaml) unknown.getPojo();
    } else if (value.isArray()) {
      return new Yaml.Sequence(value.valueStream().map(Scope::toYaml).toList(), 0);
    } else if (value.isObject()) {
      Map<String, Yaml> entries = new LinkedHashMap<>();
      value
          .properties()
          .forEach(entry -> entries.put(Template.escape(entry.getKey()), toYaml(entry.getValue())));
      return new Yaml.Mapping(entries, 0);
    }
    String text = requireNonNull(PartialValue.of(value).asText().json()).asText();
    return value.isTextual()
        ? Yaml.of(Template.escape(text))
        : new Yaml.Scalar(value.isNull() ? "null" : text, ScalarStyle.PLAIN, 0);
  }

  /** The same facts, all of which {@link Template#settle} will write out. */
  public Contexts settled() {
    return (context, keys) -> lookUp(context, keys).settled(true);
  }
}
