package furlong.machines.cloud;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furlong.model.Machine;
import furlong.model.Price;
import furlong.model.Rounding;
import furlong.support.input.Json;
import furlong.support.input.Names;
import furlong.support.process.Environment;
import furlong.support.time.Backoff;
import furlong.support.time.Pacer;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hetzner Cloud. One token reaches one project, in every location. */
final class Hetzner implements Provider {
  /** The locations that the bundled prices are for. The others cost more. */
  static final Set<String> AT_BUNDLED_PRICES = Set.of("fsn1", "nbg1", "hel1");

  private static final String DEFAULT_LOCATION = "fsn1";
  private static final String DEFAULT_IMAGE = "ubuntu-24.04";

  private final HetznerApi api;
  private final Pacer pacer;

  private Hetzner(HetznerApi api, Pacer pacer) {
    this.api = api;
    this.pacer = pacer;
  }

  static Provider connect(Environment environment) throws IOException {
    return new Hetzner(new HetznerApi(environment), environment.pacer());
  }

  static String location(Machine.Cloud kind) {
    return requireNonNullElse(kind.region(), DEFAULT_LOCATION).toLowerCase(Locale.ROOT);
  }

  @Override
  public String region() {
    return "all";
  }

  /**
   * A digest of the token stands for the account, because Hetzner does not say which project a
   * token is for.
   */
  @Override
  public String account() {
    return api.tokenDigest();
  }

  @Override
  public Launcher launcher(Machine.Cloud kind) throws IOException, InterruptedException {
    ObjectNode server = Json.MAPPER.createObjectNode();
    server.put("server_type", named("server_types", "type", kind.type()).path("name").asText());
    server.put("location", named("locations", "region", location(kind)).path("name").asText());
    server.put("image", requireNonNullElse(kind.image(), DEFAULT_IMAGE));
    if (kind.network() != null) {
      server.putArray("networks").add(named("networks", "network", kind.network()).path("id"));
    }
    return order -> prepare(order, server.deepCopy(), kind.sshFrom());
  }

  @Override
  public List<Resource> find(String tag, @Nullable String value)
      throws IOException, InterruptedException {
    List<Resource> found = new ArrayList<>();
    for (Resource.Kind kind : Resource.Kind.values()) {
      for (JsonNode item :
          api.list(collection(kind), "label_selector", value == null ? tag : tag + "=" + value)) {
        Map<String, String> labels = new HashMap<>();
        item.path("labels")
            .properties()
            .forEach(label -> labels.put(label.getKey(), label.getValue().asText()));
        found.add(new Resource(kind, item.path("id").asText(), labels, rental(item)));
      }
    }
    return found.stream()
        .filter(resource -> value == null || resource.tag(tag).equals(value))
        .toList();
  }

  @Override
  public Optional<Price> price(String type, String location)
      throws IOException, InterruptedException {
    JsonNode pricing = api.call("GET", "pricing", null).path("pricing");
    Optional<BigDecimal> server = hourly(pricing.path("server_types"), "name", type, location);
    if (server.isEmpty()) {
      return Optional.empty();
    }
    JsonNode size = named("server_types", "type", type);
    return Optional.of(
        new Price(
            size.path("name").asText(),
            "hetzner",
            size.path("architecture").asText().equals("arm") ? "aarch64" : "x86_64",
            size.path("cores").asInt(),
            server
                .get()
                .add(
                    hourly(pricing.path("primary_ips"), "type", "ipv4", location)
                        .orElse(BigDecimal.ZERO))
                .stripTrailingZeros(),
            pricing.path("currency").asText(),
            Rounding.HOUR,
            Duration.ZERO,
            LocalDate.ofInstant(pacer.now(), ZoneOffset.UTC),
            "https://api.hetzner.cloud/v1/pricing",
            "In "
                + location
                + ", with its IPv4 address and without VAT. Billed until deleted; the monthly cap is not applied."));
  }

  @Override
  public boolean remove(Resource resource) throws IOException, InterruptedException {
    try {
      await(
          api.call("DELETE", collection(resource.kind()) + "/" + resource.id(), null)
              .path("action"));
      return true;
    } catch (Refusal refused) {
      return switch (refused.code()) {
        case "not_found" -> true;
        case "resource_in_use", "action_failed" -> false;
        default -> throw refused;
      };
    }
  }

  private Request prepare(Order order, ObjectNode server, List<String> sshFrom)
      throws IOException, InterruptedException {
    // Given no key, Hetzner would set a root password and send it by email.
    ObjectNode key = Json.MAPPER.createObjectNode().put("public_key", order.publicKey());
    server.putArray("ssh_keys").add(create("ssh_key", key, order).at("/ssh_key/id"));
    ObjectNode firewall = Json.MAPPER.createObjectNode();
    ObjectNode rule = firewall.putArray("rules").addObject();
    rule.put("direction", "in").put("protocol", "tcp").put("port", "22");
    sshFrom.forEach(rule.putArray("source_ips")::add);
    JsonNode firewallId = create("firewall", firewall, order).at("/firewall/id");
    server.putArray("firewalls").addObject().set("firewall", firewallId);
    server.put("user_data", order.bootScript());
    return () -> {
      JsonNode created = create("server", server, order);
      return () -> address(created);
    };
  }

  private String address(JsonNode created) throws IOException, InterruptedException {
    await(created.path("action"));
    for (JsonNode action : created.path("next_actions")) {
      await(action);
    }
    String path = "servers/" + created.at("/server/id").asText();
    return Backoff.minutes(pacer, 5)
        .until(
            () ->
                Optional.of(api.call("GET", path, null).path("server"))
                    .filter(server -> server.path("status").asText().equals("running"))
                    .map(server -> server.at("/public_net/ipv4/ip").asText()))
        .orElseThrow(
            () ->
                new IOException(
                    "the server did not start in 5 minutes; try later, or another region"));
  }

  /** Makes a resource. If its name is taken, an earlier try worked although its answer was lost. */
  private JsonNode create(String what, ObjectNode body, Order order)
      throws IOException, InterruptedException {
    order.tags().forEach(body.put("name", order.name()).putObject("labels")::put);
    try {
      return api.call("POST", what + "s", body);
    } catch (Refusal refused) {
      if (refused.code().equals("uniqueness_error")) {
        for (JsonNode made :
            api.list(what + "s", "label_selector", Resource.LEASE + "=" + order.name())) {
          if (made.path("name").asText().equals(order.name())) {
            return Json.MAPPER.createObjectNode().set(what, made);
          }
        }
      }
      throw refused;
    }
  }

  private void await(JsonNode action) throws IOException, InterruptedException {
    if (action.has("id")) {
      String path = "actions/" + action.path("id").asText();
      JsonNode ended =
          Backoff.minutes(pacer, 5)
              .until(
                  () ->
                      Optional.of(api.call("GET", path, null).path("action"))
                          .filter(now -> !now.path("status").asText().equals("running")))
              .orElseThrow(
                  () ->
                      new IOException(
                          "Hetzner's "
                              + action.path("command").asText()
                              + " did not end in 5 minutes; try later"));
      if (ended.path("status").asText().equals("error")) {
        throw api.refusal(ended.path("error"));
      }
    }
  }

  private JsonNode named(String collection, String setting, String name)
      throws IOException, InterruptedException {
    List<JsonNode> all = api.list(collection);
    List<String> names = all.stream().map(item -> item.path("name").asText()).toList();
    return all.stream()
        .filter(
            item ->
                item.path("name").asText().equalsIgnoreCase(name)
                    || item.path("id").asText().equals(name))
        .findFirst()
        .orElseThrow(() -> new IOException(Names.unknown("Hetzner " + setting, name, names)));
  }

  private static Optional<BigDecimal> hourly(
      JsonNode offers, String key, String name, String location) {
    return offers
        .valueStream()
        .filter(offer -> offer.path(key).asText().equalsIgnoreCase(name))
        .flatMap(offer -> offer.path("prices").valueStream())
        .filter(price -> price.path("location").asText().equals(location))
        .map(price -> price.at("/price_hourly/net").asText())
        .filter(net -> net.matches("\\d+(\\.\\d+)?"))
        .map(BigDecimal::new)
        .findFirst();
  }

  private static Resource.@Nullable Rental rental(JsonNode server) {
    if (!server.has("server_type") || !server.hasNonNull("created")) {
      return null;
    }
    JsonNode place = server.hasNonNull("location") ? server : server.path("datacenter");
    return new Resource.Rental(
        server.at("/server_type/name").asText(),
        place.at("/location/name").asText(),
        Instant.parse(server.path("created").asText()));
  }

  private static String collection(Resource.Kind kind) {
    return switch (kind) {
      case MACHINE -> "servers";
      case FIREWALL -> "firewalls";
      case KEY -> "ssh_keys";
    };
  }
}
