package furlong.github.workflow;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.github.workflow.expression.Contexts;
import furlong.github.workflow.expression.PartialValue;
import furlong.github.workflow.expression.Template;
import furlong.github.workflow.yaml.Yaml;
import furlong.support.input.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the expressions of one leg of one job will see when the race pushes. Whatever a script or an
 * action computes can depend on the event, since it is told the event.
 *
 * @param inputs by lower-case name; absent in the workflow that the push starts, which is given
 *     none
 */
record Scope(
    Push push,
    @Nullable Map<String, PartialValue> inputs,
    PartialValue matrix,
    Map<String, PartialValue> env)
    implements Contexts {
  private static final PartialValue COMPUTED = PartialValue.UNKNOWN.fromEvent(true);

  static Scope of(Push push) {
    return new Scope(push, null, PartialValue.NULL, Map.of());
  }

  @Override
  public PartialValue lookUp(String context, List<String> keys) {
    String first = keys.isEmpty() ? "" : keys.get(0);
    return switch (context) {
      case "github" -> push.lookUp(keys);
      case "matrix" -> matrix.at(keys);
      case "inputs" ->
          inputs == null
              ? PartialValue.NULL.fromEvent(true)
              : (keys.size() == 1 && !first.equals("*"))
                  ? inputs.getOrDefault(first, PartialValue.NULL)
                  : COMPUTED;
      case "env" -> env.getOrDefault(first, COMPUTED);
      case "steps", "needs" -> isStatus(keys) ? PartialValue.UNKNOWN : COMPUTED;
      case "job", "runner", "secrets", "strategy", "vars" -> PartialValue.UNKNOWN;
      default -> COMPUTED;
    };
  }

  /** Whether an earlier step or job went well, or found its cache. */
  private static boolean isStatus(List<String> keys) {
    return keys.size() > 1
        && Set.of("result", "outcome", "conclusion", "cache-hit")
            .contains(keys.get(keys.size() - 1))
        && (keys.size() == 2 || keys.get(2).equals("cache-hit"));
  }

  Scope inLeg(PartialValue leg) {
    return new Scope(push, inputs, leg, env);
  }

  /** With the variables of an {@code env} key. One that is itself an expression may set any. */
  Scope withEnv(Yaml variables) {
    Map<String, PartialValue> all =
        new HashMap<>(variables instanceof Yaml.Mapping ? env : Map.of());
    variables
        .entries()
        .forEach((name, value) -> all.put(name.toLowerCase(Locale.ROOT), evaluate(value).asText()));
    return new Scope(push, inputs, matrix, all);
  }

  /** After a script, which may have set the variables that it names. */
  Scope after(String script) {
    String lower = script.toLowerCase(Locale.ROOT);
    Map<String, PartialValue> left = new HashMap<>(env);
    left.keySet().removeIf(name -> lower.contains("github_env") && lower.contains(name));
    return new Scope(push, inputs, matrix, left);
  }

  /** Inside a workflow that is called from here with these inputs. */
  Scope inWorkflow(Yaml declared, Yaml given) {
    return new Scope(push, inputs(declared, given), PartialValue.NULL, Map.of());
  }

  /** Inside a composite action, whose inputs are all strings. */
  Scope inAction(Yaml declared, Yaml given) {
    Map<String, PartialValue> values = inputs(declared, given);
    values.replaceAll((name, value) -> value.asText());
    return new Scope(push, values, matrix, env);
  }

  private Map<String, PartialValue> inputs(Yaml declared, Yaml given) {
    Map<String, PartialValue> values = new HashMap<>();
    declared
        .entries()
        .forEach(
            (name, input) ->
                values.put(
                    name.toLowerCase(Locale.ROOT),
                    input.has("default") ? evaluate(input.get("default")) : PartialValue.NULL));
    given
        .entries()
        .forEach((name, value) -> values.put(name.toLowerCase(Locale.ROOT), evaluate(value)));
    return values;
  }

  /** The value of a job's or a step's {@code if}; having none is true. */
  PartialValue condition(Yaml owner) {
    String text = owner.get("if").text();
    return text.isBlank() ? PartialValue.UNKNOWN : Template.parse("if", text).evaluate(this);
  }

  /** A value with its expressions evaluated. It is certain only if all its parts are. */
  PartialValue evaluate(Yaml yaml) {
    if (yaml instanceof Yaml.Scalar scalar) {
      return evaluateScalar(scalar);
    }
    boolean list = yaml instanceof Yaml.Sequence;
    List<PartialValue> parts =
        (list ? yaml.items() : yaml.entries().values()).stream().map(this::evaluate).toList();
    boolean fromEvent = parts.stream().anyMatch(PartialValue::fromEvent);
    if (parts.stream().anyMatch(part -> part.json() == null)) {
      return PartialValue.UNKNOWN.fromEvent(fromEvent);
    }
    ArrayNode array = Json.MAPPER.createArrayNode();
    parts.forEach(part -> array.add(part.json()));
    ObjectNode object = Json.MAPPER.createObjectNode();
    yaml.entries().keySet().forEach(key -> object.set(key, array.get(object.size())));
    return PartialValue.of(list ? array : object).fromEvent(fromEvent);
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
}
