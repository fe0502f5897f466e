package furlong.workflow;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.node.TextNode;
import furlong.support.input.BadInputException;
import furlong.support.input.Json;
import furlong.support.input.Names;
import furlong.support.input.Problems;
import furlong.workflow.expression.PartialValue;
import furlong.workflow.yaml.Yaml;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The {@code inputs} context of a workflow. */
public final class WorkflowInputs {
  private WorkflowInputs() {}

  /**
   * Those of the workflow that a race starts. A push has none, so they are settled.
   *
   * @param trigger the event that is acted out; only a start by hand or by a call has defaults
   */
  public static Scope atStart(WorkflowFile file, String trigger, Map<String, String> given) {
    Map<String, Yaml> declared = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String event : List.of("workflow_dispatch", "workflow_call")) {
      declared.putAll(file.root().get("on").get(event).get("inputs").entries());
    }
    Map<String, String> chosen = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    chosen.putAll(given);
    Problems problems = new Problems();
    chosen.keySet().stream()
        .filter(name -> !declared.containsKey(name))
        .forEach(
            name -> problems.add(file.path(), Names.unknown("input", name, declared.keySet())));
    ObjectNode typed = Json.MAPPER.createObjectNode();
    ObjectNode texts = Json.MAPPER.createObjectNode();
    declared.forEach(
        (name, input) -> {
          String text = chosen.get(name);
          if (text == null && !trigger.startsWith("workflow_")) {
            return;
          }
          if (text == null
              && !input.has("default")
              && input.get("required").text().equalsIgnoreCase("true")
              && !input.has("options")) {
            problems.add(
                file.where(input),
                "the input \""
                    + name
                    + "\" has no default; give it with --input "
                    + name
                    + "=VALUE");
            return;
          }
          String fallback =
              input.has("default")
                  ? input.get("default").text()
                  : input.get("options").texts().stream().findFirst().orElse("");
          problems.check(
              () -> typed.set(name, typed(file, name, input, requireNonNullElse(text, fallback))));
          texts.set(name, PartialValue.of(typed.path(name)).asText().json());
        });
    problems.throwIfAny();
    return Scope.EMPTY
        .with("inputs", PartialValue.of(typed).settled(true))
        .with(
            "github.event.inputs",
            (texts.isEmpty() ? PartialValue.NULL : PartialValue.of(texts)).settled(true));
  }

  private static JsonNode typed(WorkflowFile file, String name, Yaml input, String text) {
    String type = input.get("type").text();
    List<String> options =
        type.equals("boolean") ? List.of("true", "false") : input.get("options").texts();
    String wanted = type.equals("number") ? "a number" : "one of " + String.join(", ", options);
    boolean fits =
        type.equals("number")
            ? text.matches("-?\\d+(\\.\\d+)?")
            : options.isEmpty() || options.stream().anyMatch(text::equalsIgnoreCase);
    if (!fits && !text.isEmpty()) {
      throw new BadInputException(
          file.where(input)
              + ": the input \""
              + name
              + "\" cannot be \""
              + text
              + "\"; give --input "
              + wanted);
    }
    return switch (type) {
      case "boolean" -> BooleanNode.valueOf(Boolean.parseBoolean(text));
      case "number" -> new DoubleNode(text.isEmpty() ? 0 : Double.parseDouble(text));
      default ->
          new TextNode(options.stream().filter(text::equalsIgnoreCase).findFirst().orElse(text));
    };
  }

  /** Those of a called workflow. The call passes them at run time, so they need no settling. */
  public static JsonNode ofCall(Yaml declared, Yaml given, Scope caller) {
    ObjectNode values = Json.MAPPER.createObjectNode();
    declared
        .entries()
        .forEach(
            (name, input) ->
                values.set(
                    name.toLowerCase(Locale.ROOT),
                    input.has("default")
                        ? caller.partly(input.get("default"))
                        : switch (input.get("type").text()) {
                          case "boolean" -> BooleanNode.FALSE;
                          case "number" -> new DoubleNode(0);
                          default -> new TextNode("");
                        }));
    given
        .entries()
        .forEach((name, value) -> values.set(name.toLowerCase(Locale.ROOT), caller.partly(value)));
    return values;
  }

  /** A call's {@code with}, where each constant that was settled has its input's type. */
  public static Yaml.Mapping typedFor(Yaml declared, Yaml original, Yaml settled) {
    Map<String, Yaml> values = new LinkedHashMap<>(settled.entries());
    values.replaceAll(
        (name, value) -> {
          String type = declared.get(name).get("type").text();
          if (value.equals(original.get(name))) {
            return value;
          } else if (value.text().isEmpty() && type.matches("boolean|number")) {
            return Scope.toYaml(type.equals("boolean") ? BooleanNode.FALSE : new DoubleNode(0));
          }
          return type.equals("string") && value.text().matches("true|false|null")
              ? Yaml.of("${{ '" + value.text() + "' }}")
              : value;
        });
    return new Yaml.Mapping(values, settled.line());
  }

  /** What the calls of a matrix have in common. The inputs that differ are unknown. */
  public static JsonNode shared(List<JsonNode> calls) {
    ObjectNode shared = Json.MAPPER.createObjectNode();
    calls
        .get(0)
        .properties()
        .forEach(
            input -> {
              boolean same =
                  calls.stream()
                      .allMatch(call -> call.path(input.getKey()).equals(input.getValue()));
              shared.set(
                  input.getKey(), same ? input.getValue() : new POJONode(Yaml.Mapping.EMPTY));
            });
    return shared;
  }
}
