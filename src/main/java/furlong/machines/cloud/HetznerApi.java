package furlong.machines.cloud;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import furlong.support.http.Http;
import furlong.support.input.Json;
import furlong.support.process.Environment;
import furlong.support.process.Secrets;
import furlong.support.time.Backoff;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Requests to Hetzner Cloud: the token, paging, the rate limit, retries and errors in words. */
final class HetznerApi {
  static final String TOKEN = "HCLOUD_TOKEN";
  static final String NO_TOKEN =
      "HCLOUD_TOKEN is not set; make a Read & Write API token in your Hetzner project, and export it";

  private static final String ENDPOINT = "HCLOUD_ENDPOINT";
  private static final Duration TIMEOUT = Duration.ofSeconds(30);
  private static final Set<String> PASSING = Set.of("rate_limit_exceeded", "conflict", "locked");

  private final Environment environment;
  private final String endpoint;
  private final String token;
  private final Http http = new Http(TIMEOUT);

  HetznerApi(Environment environment) throws IOException {
    this.environment = environment;
    this.token = environment.variable(TOKEN).orElseThrow(() -> new IOException(NO_TOKEN)).strip();
    this.endpoint =
        environment.variable(ENDPOINT).orElse("https://api.hetzner.cloud/v1").replaceAll("/+$", "");
    if (!token.matches("\\p{Graph}+")) {
      throw new IOException("HCLOUD_TOKEN holds characters that no token has; copy it again");
    }
    if (!endpoint.matches(
        "(https://[\\w.-]+|http://(localhost|127\\.0\\.0\\.1))(:\\d+)?(/[\\w./-]*)?")) {
      throw new IOException(
          ENDPOINT + " must be an https address, since it is sent the token; correct or unset it");
    }
  }

  /**
   * A short digest of the token. A token is 64 random characters, so the digest gives nothing of it
   * away.
   */
  String tokenDigest() {
    return DigestUtils.sha256Hex(token).substring(0, 16);
  }

  /** Every item of a collection; {@code filter} is empty, or a parameter and its value. */
  List<JsonNode> list(String collection, String... filter)
      throws IOException, InterruptedException {
    String query =
        filter.length == 0 ? "" : "&" + filter[0] + "=" + URLEncoder.encode(filter[1], UTF_8);
    List<JsonNode> items = new ArrayList<>();
    for (int page = 1; page > 0; ) {
      JsonNode answer = call("GET", collection + "?per_page=50&page=" + page + query, null);
      if (!answer.path(collection).isArray()) {
        throw new IOException("Hetzner's list of " + collection + " is not one; check " + ENDPOINT);
      }
      answer.path(collection).forEach(items::add);
      int next = answer.at("/meta/pagination/next_page").asInt(0);
      page = next > page ? next : 0;
    }
    return items;
  }

  /**
   * Sends a request, and sends it again after a fault that may pass. That is safe for a POST too,
   * because everything that Furlong makes has a unique name.
   */
  JsonNode call(String method, String path, @Nullable JsonNode body)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(endpoint + "/" + path))
            .header("Authorization", "Bearer " + token);
    List<String> faults = new ArrayList<>();
    // Hetzner's rate limit allows one more request each second, so short pauses are enough.
    return Backoff.minutes(environment.pacer(), 1)
        .until(() -> send(method, request, body, faults))
        .orElseThrow(
            () ->
                new IOException(
                    "Hetzner gave no answer for a minute ("
                        + faults.get(faults.size() - 1)
                        + "); check your network and Hetzner's status page"));
  }

  /** The refusal that an error object of a response or of an action stands for. */
  Provider.Refusal refusal(JsonNode error) {
    String code = error.path("code").asText("unknown");
    String remedy =
        switch (code) {
          case "unauthorized" ->
              "HCLOUD_TOKEN is not valid; make a new one in your Hetzner project";
          case "forbidden", "token_readonly" -> "HCLOUD_TOKEN needs Read & Write permission";
          case "resource_limit_exceeded" ->
              "the project's quota is used up; run furlong clean, or ask Hetzner to raise the limit";
          case "resource_unavailable", "placement_error" ->
              "there is no capacity for this type here; try later, or set another region or type in arms.toml";
          default -> "check the arm's type, region, image and network in arms.toml";
        };
    String said = Secrets.redact(error.path("message").asText(), environment);
    return new Provider.Refusal(code, "Hetzner refused (" + code + ": " + said + "): " + remedy);
  }

  private Optional<JsonNode> send(
      String method, HttpRequest.Builder request, @Nullable JsonNode body, List<String> faults)
      throws IOException, InterruptedException {
    HttpResponse<byte[]> response;
    JsonNode answer;
    try {
      response = http.send(method, request, body);
      answer =
          response.statusCode() >= 500
              ? MissingNode.getInstance()
              : Json.MAPPER.readTree(response.body());
    } catch (IOException e) {
      faults.add(e.getClass().getSimpleName());
      return Optional.empty();
    }
    String code = answer.at("/error/code").asText();
    if (response.statusCode() < 300) {
      return Optional.of(answer);
    }
    if (response.statusCode() >= 500 || response.statusCode() == 429 || PASSING.contains(code)) {
      faults.add(("HTTP " + response.statusCode() + " " + code).strip());
      return Optional.empty();
    }
    throw refusal(answer.path("error"));
  }
}
