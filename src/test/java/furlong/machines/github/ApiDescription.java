package furlong.machines.github;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import furlong.github.standin.GitHubStandIn.Exchange;
import furlong.github.standin.Request;
import furlong.support.input.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * GitHub's own OpenAPI description, as a judge of exchanges. It is stricter than the description in
 * that no field may be unknown to it, and laxer in that an answer may leave fields out.
 */
final class ApiDescription {
  private static final JsonSchemaFactory SCHEMAS =
      JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7);

  private final JsonNode api;

  ApiDescription(Path file) throws IOException {
    this.api = Json.MAPPER.readTree(file.toFile());
  }

  /** The operation that a request calls, as a method and a path template. */
  Optional<String> operation(Request request) {
    return api.get("paths")
        .propertyStream()
        .filter(path -> path.getValue().has(request.method().toLowerCase(Locale.ROOT)))
        .map(Map.Entry::getKey)
        .filter(
            template ->
                request
                    .path()
                    .matches(
                        template
                            .replaceAll("\\{(ref|branch|path)}$", ".+")
                            .replaceAll("\\{[^}]+}", "[^/]+")))
        .max(Comparator.comparingInt(template -> template.replaceAll("\\{[^}]+}", "").length()))
        .map(template -> request.method() + " " + template);
  }

  List<String> problems(Exchange exchange) {
    Request request = exchange.request();
    String[] name = operation(request).orElse("unknown operation").split(" ");
    JsonNode operation = api.get("paths").path(name[1]).path(name[0].toLowerCase(Locale.ROOT));
    if (operation.isMissingNode()) {
      return List.of("no operation for " + request.method() + " " + request.path());
    }
    List<String> problems = new ArrayList<>();
    request
        .query()
        .forEach((key, value) -> problems.addAll(parameterProblems(operation, key, value)));
    problems.addAll(bodyProblems(operation.path("requestBody"), request.body(), true));
    int status = exchange.reply().status();
    JsonNode answer = resolve(operation.path("responses").path(String.valueOf(status)));
    if (answer.isMissingNode() && status != 304) {
      problems.add("status " + status + " is not described");
    } else if (exchange.reply().body() != null && (status < 400 || answer.has("content"))) {
      problems.addAll(bodyProblems(answer, exchange.reply().body(), false));
    }
    return problems.stream().map(problem -> String.join(" ", name) + ": " + problem).toList();
  }

  private List<String> parameterProblems(JsonNode operation, String key, String value) {
    JsonNode parameter =
        operation
            .path("parameters")
            .valueStream()
            .map(this::resolve)
            .filter(
                one ->
                    one.path("name").asText().equals(key)
                        && one.path("in").asText().equals("query"))
            .findFirst()
            .orElse(null);
    if (parameter == null) {
      return List.of("unknown parameter " + key);
    }
    JsonNode allowed = parameter.at("/schema/enum");
    return allowed.isMissingNode()
            || allowed.valueStream().anyMatch(one -> one.asText().equals(value))
        ? List.of()
        : List.of(key + " may not be " + value);
  }

  private List<String> bodyProblems(JsonNode owner, JsonNode body, boolean whole) {
    JsonNode schema = owner.at("/content/application~1json/schema");
    if (body.isMissingNode()) {
      return owner.path("required").asBoolean() ? List.of("a body is required") : List.of();
    }
    if (schema.isMissingNode()) {
      return List.of("no body is described");
    }
    return SCHEMAS.getSchema(plain(schema, whole)).validate(body).stream()
        .map(Object::toString)
        .toList();
  }

  /** An OpenAPI 3.0 schema as a closed JSON Schema with no references. */
  private JsonNode plain(JsonNode reference, boolean keepRequired) {
    JsonNode source = resolve(reference);
    ObjectNode schema = Json.MAPPER.createObjectNode();
    for (String keyword : List.of("type", "enum", "maxProperties", "format")) {
      if (source.has(keyword)) {
        schema.set(keyword, source.get(keyword).deepCopy());
      }
    }
    if (source.path("nullable").asBoolean() && source.has("type")) {
      schema.putArray("type").add(source.get("type")).add("null");
      if (schema.has("enum")) {
        schema.withArray("enum").addNull();
      }
    }
    if (keepRequired && source.has("required")) {
      schema.set("required", source.get("required"));
    }
    if (source.has("items")) {
      schema.set("items", plain(source.get("items"), keepRequired));
    }
    if (source.has("properties")) {
      ObjectNode properties = schema.put("additionalProperties", false).putObject("properties");
      source
          .get("properties")
          .forEachEntry((key, value) -> properties.set(key, plain(value, keepRequired)));
    }
    return schema;
  }

  private JsonNode resolve(JsonNode node) {
    return node.has("$ref") ? resolve(api.at(node.get("$ref").asText().substring(1))) : node;
  }
}
