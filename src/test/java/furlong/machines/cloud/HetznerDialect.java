package furlong.machines.cloud;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.machines.cloud.CloudStandIn.Answer;
import furlong.machines.cloud.CloudStandIn.Call;
import furlong.support.input.Json;
import furlong.testing.Cli;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Hetzner Cloud's API, after its reference: unique names, labels, pages of two, actions that end a
 * few requests later, and a rate limit that bites on every seventh request.
 */
final class HetznerDialect implements CloudStandIn.Api {
  static final String TOKEN = "hetzner-token-marked-7f3a9c";

  static final String RENEWED_TOKEN = "hetzner-token-renewed-1b20e4";
  static final String OTHER_PROJECT = "hetzner-token-elsewhere-c85d11";
  private static final int PAGE = 2;
  private static final Pattern LABEL = Pattern.compile("([A-Za-z0-9]([\\w.-]{0,61}[A-Za-z0-9])?)?");
  private static final List<String> MADE = List.of("servers", "firewalls", "ssh_keys");

  private final Map<String, List<ObjectNode>> things = new HashMap<>();
  private final Map<String, Pending> actions = new HashMap<>();
  private int ids = 100;
  private int requests;

  private record Pending(ObjectNode action, int endsAtRequest, Runnable effect) {}

  HetznerDialect() {
    MADE.forEach(collection -> things.put(collection, new ArrayList<>()));
    catalogue("server_types", "cx23", "cax11", "ccx13", "ccx23");
    catalogue("locations", "nbg1", "hel1", "fsn1", "sin");
    catalogue("networks", "backstage");
  }

  @Override
  public String step(String method, URI uri, String body) {
    return method + " " + uri.getPath().split("/")[2];
  }

  @Override
  public synchronized Answer serve(Call call, CloudStandIn cloud) throws Exception {
    requests++;
    for (Pending pending : actions.values()) {
      if (pending.endsAtRequest() <= requests
          && pending.action().path("status").asText().equals("running")) {
        pending.action().put("status", "success");
        pending.effect().run();
      }
    }
    String token = call.authorization().replace("Bearer ", "");
    if (!List.of(TOKEN, RENEWED_TOKEN, OTHER_PROJECT).contains(token)) {
      return refusal(401, "unauthorized");
    }
    if (requests % 7 == 0 && call.method().equals("GET")) {
      return refusal(429, "rate_limit_exceeded");
    }
    String[] path = call.uri().getPath().split("/");
    String collection = path[2];
    if (token.equals(OTHER_PROJECT) && MADE.contains(collection)) {
      return answer(200, object().set(collection, Json.MAPPER.createArrayNode()));
    }
    if (collection.equals("pricing")) {
      return answer(200, object().set("pricing", pricing()));
    }
    if (collection.equals("actions")) {
      return answer(200, object().set("action", actions.get(path[3]).action()));
    }
    if (path.length == 3) {
      return call.method().equals("GET")
          ? list(collection, MotoApi.parameters(call.uri().getRawQuery()))
          : create(collection, (ObjectNode) Json.MAPPER.readTree(call.body()), cloud);
    }
    Optional<ObjectNode> thing = find(collection, "id", path[3]);
    if (thing.isEmpty()) {
      return refusal(404, "not_found");
    }
    return call.method().equals("GET")
        ? answer(200, object().set(singular(collection), thing.get()))
        : delete(collection, thing.get(), cloud);
  }

  @Override
  public Answer refusal(int status, String code) {
    ObjectNode body = object();
    body.putObject("error").put("code", code).put("message", code.replace('_', ' '));
    return answer(status, body);
  }

  @Override
  public synchronized List<String> inventory() {
    return MADE.stream()
        .flatMap(
            collection ->
                things.get(collection).stream()
                    .map(thing -> collection + " " + thing.path("name").asText()))
        .toList();
  }

  @Override
  public void introduce(Cli user, String endpoint) {
    user.env("HCLOUD_TOKEN", TOKEN).env("HCLOUD_ENDPOINT", endpoint + "/v1");
  }

  @Override
  public List<String> life() {
    return List.of(
        "POST ssh_keys",
        "POST firewalls",
        "POST servers",
        "DELETE servers",
        "DELETE firewalls",
        "DELETE ssh_keys");
  }

  private Answer list(String collection, Map<String, String> query) {
    String[] label = query.getOrDefault("label_selector", "").split("=");
    List<ObjectNode> all =
        things.get(collection).stream()
            .filter(
                thing ->
                    label[0].isEmpty()
                        || (label.length < 2
                            ? thing.path("labels").has(label[0])
                            : thing.path("labels").path(label[0]).asText().equals(label[1])))
            .toList();
    int page = Integer.parseInt(query.getOrDefault("page", "1"));
    ObjectNode body = object();
    body.putArray(collection).addAll(all.stream().skip((page - 1L) * PAGE).limit(PAGE).toList());
    body.putObject("meta")
        .putObject("pagination")
        .put("page", page)
        .put("next_page", page * PAGE < all.size() ? Integer.valueOf(page + 1) : null);
    return answer(200, body);
  }

  private Answer create(String collection, ObjectNode thing, CloudStandIn cloud) throws Exception {
    String name = thing.path("name").asText();
    if (find(collection, "name", name).isPresent()
        || (thing.has("public_key")
            && find(collection, "public_key", thing.path("public_key").asText()).isPresent())) {
      return refusal(409, "uniqueness_error");
    }
    if (!thing
        .path("labels")
        .valueStream()
        .allMatch(label -> LABEL.matcher(label.asText()).matches())) {
      return refusal(422, "invalid_input");
    }
    ObjectNode body = object().set(singular(collection), thing.put("id", ids++));
    if (collection.equals("servers")) {
      if (!name.matches("[a-z0-9-]{1,63}")
          || !thing.path("image").asText().equals("ubuntu-24.04")
          || find("ssh_keys", "id", thing.at("/ssh_keys/0").asText()).isEmpty()
          || find("firewalls", "id", thing.at("/firewalls/0/firewall").asText()).isEmpty()) {
        return refusal(422, "invalid_input");
      }
      for (String part : List.of("server_type", "location")) {
        thing.set(part, find(part + "s", "name", thing.path(part).asText()).orElseThrow());
      }
      thing.put("created", Instant.now().toString());
      String address = cloud.boot(name, thing.remove("user_data").asText());
      thing
          .put("status", "initializing")
          .putObject("public_net")
          .putObject("ipv4")
          .put("ip", address);
      body.set("action", action("create_server", 2, () -> thing.put("status", "off")));
      ObjectNode start = action("start_server", 4, () -> thing.put("status", "running"));
      if (!cloud.starts()) {
        start.put("status", "error").putObject("error").put("code", "action_failed");
      }
      body.putArray("next_actions").add(start);
    }
    things.get(collection).add(thing);
    return answer(201, body);
  }

  private Answer delete(String collection, ObjectNode thing, CloudStandIn cloud) {
    if (collection.equals("servers")) {
      cloud.halt(thing.path("name").asText());
      thing.put("status", "deleting");
      return answer(
          200,
          object()
              .set(
                  "action",
                  action("delete_server", 2, () -> things.get(collection).remove(thing))));
    }
    if (things.get("servers").stream()
        .anyMatch(server -> server.at("/firewalls/0/firewall").equals(thing.path("id")))) {
      return refusal(422, "resource_in_use");
    }
    things.get(collection).remove(thing);
    return new Answer(204, "");
  }

  /** Made-up prices, which differ from the bundled ones, and are higher in Singapore. */
  private ObjectNode pricing() {
    ObjectNode pricing = object().put("currency", "EUR").put("vat_rate", "19.00");
    ArrayNode types = pricing.putArray("server_types");
    offer(types.addObject().put("name", "cx23"), "0.0090", "0.0150");
    offer(types.addObject().put("name", "ccx13"), "0.0700", "0.1100");
    offer(pricing.putArray("primary_ips").addObject().put("type", "ipv4"), "0.0008", "0.0008");
    return pricing;
  }

  private void offer(ObjectNode offer, String inEurope, String inSingapore) {
    ArrayNode prices = offer.putArray("prices");
    for (ObjectNode location : things.get("locations")) {
      String name = location.path("name").asText();
      BigDecimal net = new BigDecimal(name.equals("sin") ? inSingapore : inEurope);
      prices
          .addObject()
          .put("location", name)
          .putObject("price_hourly")
          .put("net", net.toPlainString())
          .put("gross", net.multiply(new BigDecimal("1.19")).toPlainString());
    }
  }

  private ObjectNode action(String command, int takes, Runnable effect) {
    ObjectNode action = object().put("id", ids++).put("command", command).put("status", "running");
    actions.put(action.path("id").asText(), new Pending(action, requests + takes, effect));
    return action;
  }

  private Optional<ObjectNode> find(String collection, String field, String value) {
    return things.get(collection).stream()
        .filter(thing -> thing.path(field).asText().equals(value))
        .findFirst();
  }

  private void catalogue(String collection, String... names) {
    things.put(
        collection,
        Stream.of(names)
            .map(name -> object().put("id", ids++).put("name", name).put("cores", 2))
            .toList());
  }

  private static String singular(String collection) {
    return collection.substring(0, collection.length() - 1);
  }

  private static ObjectNode object() {
    return Json.MAPPER.createObjectNode();
  }

  private static Answer answer(int status, JsonNode body) {
    return new Answer(status, body.toString());
  }
}
